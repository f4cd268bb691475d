from dashboard.builds.state import Builds
from dashboard.shell.view import View
from dashboard.visit.state import uses


class Bar(View):
    mount = "storage-warning"
    template = "builds/bar.html"
    always = True

    builds = uses(Builds)


VIEWS = [Bar]

import sys

from dashboard.session.state import uses
from dashboard.teacher.desktop.state import HostingSwitch
from dashboard.ui.view import BaseView, View


class DesktopView(View):
    mount = "hosting"
    template = "teacher/desktop/desktop.html"
    always = True
    system = sys.platform

    hosting = uses(HostingSwitch)

    async def quit(self) -> None:
        self.page.cue("stopped")
        await self.page.redrawn()
        self.hosting.desktop.stop()


VIEWS: list[type[BaseView]] = [DesktopView]

from dashboard.shell.view import Part

VIEWS: list[type[Part]] = []

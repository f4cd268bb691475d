from dashboard.shell.feature import Feature


class Workbench(Feature):
    folder = "workbench"

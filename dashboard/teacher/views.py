from dashboard.shell.view import Part
from dashboard.teacher.deleting import Deleting

VIEWS: list[type[Part]] = [Deleting]

import param

from dashboard.classroom.register import Pupil
from dashboard.params import held
from dashboard.visit.state import State


class Membership(State):
    pupil: Pupil | None = held(doc="Who is at this page, if they are in the class being taught.")
    asking = param.Boolean(doc="Whether the page is asking who is here. Set it to invite a guest to join.")

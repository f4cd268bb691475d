"""The units in which a page shows its numbers."""

import param

from dashboard.classroom.school import School
from dashboard.params import choice, held
from dashboard.store.people import OWNER
from dashboard.visit.state import State
from dashboard.visit.visit import Visit
from model.units import BY_NAME, PIXELS, Units

CHOICES = {"Pixels and ball masses": "pixels", "Metres, kilograms and joules": "metres"}


class Scale(State):
    chosen: str = choice(CHOICES, doc="The person's own choice.")
    of_class = param.String(doc="The teacher's choice for the class being taught, which comes first; or empty.")
    of_lesson = param.String(doc="That of the lesson on the workbench, which comes next; or empty.")
    units: Units = held(PIXELS)

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.remember("units", "chosen")
        if visit.locker.person.id != OWNER:
            visit.at_close.callback(visit.shared(School).follow(self._follow_class, "classes", "deletion"))
            self._follow_class()

    def _follow_class(self) -> None:
        self.of_class = self.visit.shared(School).taught.units

    @param.depends("chosen", "of_class", "of_lesson", watch=True)
    def _settle(self) -> None:
        if self.units != (units := BY_NAME[self.of_class or self.of_lesson or self.chosen]):
            self.units = units

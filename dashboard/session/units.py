"""The units in which a page shows its numbers."""

from dataclasses import replace

import param

from dashboard.params import choice, held
from dashboard.session.session import Session
from dashboard.session.state import State
from dashboard.storage.people import OWNER
from dashboard.storage.school import School
from model.language.messages import Message
from model.units import BY_NAME, METRES, Units

CHOICES = {Message("Metres, kilograms and joules"): "metres", Message("Pixels and ball masses"): "pixels"}


class UnitsSetting(State):
    chosen: str = choice(CHOICES, doc="The person's own choice.")
    of_class = param.String(doc="The teacher's choice for this pupil's class, which comes first; or empty.")
    of_lesson = param.String(doc="That of the lesson on the workbench, which comes next; or empty.")
    units: Units = held(METRES)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember("units", "chosen")
        if session.locker.person.id != OWNER:
            session.at_close.callback(session.shared(School).follow(self._follow_class, "classes", "deletion"))
            session.watch(session, self._follow_class, "identified")
            self._follow_class()
        self._settle()

    def _follow_class(self) -> None:
        own = self.session.shared(School).classes.get(self.session.locker.person.class_id or 0)
        self.of_class = own.units if own else ""

    @param.depends("chosen", "of_class", "of_lesson", watch=True)
    def _settle(self) -> None:
        units = BY_NAME[self.of_class or self.of_lesson or self.chosen]
        if self.session.reader.units != units:
            self.session.reader = replace(self.session.reader, units=units)
        if self.units != units:
            self.units = units

"""Whether this page may try many runs at once."""

import param

from dashboard.classroom.school import School
from dashboard.store.people import OWNER
from dashboard.visit.state import State
from dashboard.visit.visit import Visit
from model.errors import Refusal

SWITCHED_OFF = "Your teacher has switched this off for now. Predict first!"


class Permission(State):
    why_not = param.String(doc="Empty while maps and table tests are allowed.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        # Joined or not, or staying out of the class would be a way round it.
        if visit.locker.person.id != OWNER:
            visit.at_close.callback(visit.shared(School).follow(self._look, "classes", "deletion"))
            self._look()

    def check(self) -> None:
        if self.why_not:
            raise Refusal(self.why_not)

    def _look(self) -> None:
        self.why_not = "" if self.visit.shared(School).taught.what_if else SWITCHED_OFF

"""Whether this page may try many runs at once."""

import param

from dashboard.builder.workbench.state import Workbench
from dashboard.session.lessons import Progress
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage.people import OWNER
from dashboard.storage.school import School
from model.errors import Refusal

SWITCHED_OFF = "Your teacher has switched this off for now. Predict first!"
PREDICT_FIRST = "Make your prediction and run it first. Then you can ask what if."
SECRET = "This step hides a value, and many runs at once would give it away."


class Permission(State):
    bench = uses(Workbench)
    progress = uses(Progress)

    why_not = param.String(doc="Empty while maps and table tests are allowed.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # Joined or not, or staying out of the class would be a way round it.
        if session.locker.person.id != OWNER:
            session.at_close.callback(session.shared(School).follow(self._look, "classes", "deletion"))
        self._look()

    def check(self) -> None:
        if self.why_not:
            raise Refusal(self.why_not)

    @param.depends("bench.place", "progress.changed", watch=True)
    def _look(self) -> None:
        place = self.bench.place
        is_early_allowed = place and (place.step.what_if or (place.set_as and place.set_as.what_if))
        if self.session.locker.person.id != OWNER and not self.session.shared(School).taught.what_if:
            self.why_not = SWITCHED_OFF
        elif self.bench.has_secret:
            self.why_not = SECRET
        else:
            self.why_not = PREDICT_FIRST if self.progress.awaits_prediction(place) and not is_early_allowed else ""

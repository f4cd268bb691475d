"""Whether this page may try many runs at once."""

import param

from dashboard.builder.workbench.state import Workbench
from dashboard.session.lessons import classes_over
from dashboard.session.notebooks import NotebookList
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage.school import School
from model.errors import Refusal
from model.language.messages import Message

SWITCHED_OFF = Message("Your teacher has switched this off for now. Predict first!")
PREDICT_FIRST = Message("Make your prediction and run it first. Then you can ask what if.")
SECRET = Message("This step hides a value, and many runs at once would give it away.")


class Permission(State):
    bench = uses(Workbench)
    notebook_list = uses(NotebookList)

    why_not = param.String(doc="Empty while maps and table tests are allowed.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.at_close.callback(session.shared(School).follow(self._look, "classes", "deletion"))
        session.watch(session, self._look, "identified")
        self._look()

    def check(self) -> None:
        if self.why_not:
            raise Refusal(self.why_not)

    @param.depends("bench.place", "notebook_list.revision", watch=True)
    def _look(self) -> None:
        place = self.bench.place
        is_early_allowed = place and (place.step.what_if or (place.assignment and place.assignment.what_if))
        if not all(it.what_if for it in classes_over(self.session)):
            self.why_not = SWITCHED_OFF
        else:
            self.why_not = self.bench.why_withheld(secret=SECRET, unpredicted="" if is_early_allowed else PREDICT_FIRST)

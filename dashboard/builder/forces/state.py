"""The forces of the workbench's run, or of its start."""

import param

from dashboard.builder.forces.playback import MOST_THINGS, moving_ids, work_out
from dashboard.builder.workbench.history import setup_of
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.session.jobs import Jobs
from dashboard.session.notebooks import NotebookList
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from model.designs.design import Design
from model.errors import Refusal
from model.language.messages import Message

SECRET = Message("This step hides a value, and the forces would give it away.")
PREDICT_FIRST = Message("Make your prediction and press Run. Then you can see the forces.")
NOTHING_MOVES = Message("Add something that can move, such as a ball, to see the forces on it.")


class ForceArrows(State):
    bench = uses(Workbench)
    notebook_list = uses(NotebookList)

    wanted = param.Boolean(doc="They take a second run, so they are worked out only while someone is looking.")
    looked_at: list[str] = held([], doc="The ids of the things that matter most, for when there are too many to show.")
    packed = param.Bytes(b"", doc="Never of another design or run than the workbench's.")
    why_not = param.String()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._jobs = session.jobs.group()
        self._of: tuple[str, ...] | None = None
        """The setup and the attempt that they are of, and any reason why they may not be seen."""
        self._asked: list[str] = []
        self._given: list[str] = []

    @param.depends(
        "wanted",
        "looked_at",
        "bench.history",
        "bench.run",
        "bench.attempts",
        "bench.attempt",
        "bench.place",
        "notebook_list.revision",
        watch=True,
    )
    def _follow(self) -> None:
        bench = self.bench
        # The run itself may have been let go of.
        attempt = bench.attempt.id if bench.attempt and (bench.run or bench.attempt in bench.attempts) else ""
        moving, setup = moving_ids(bench.design), setup_of(bench.history.present)
        withheld = bench.why_withheld(secret=SECRET, unpredicted="" if attempt else PREDICT_FIRST)
        forbidden = withheld or ("" if moving else NOTHING_MOVES)
        if self._of != (of := (setup, attempt, forbidden, *bench.design.labels)):
            self._of, self._asked, self._given = of, [], []
            self._jobs = self._jobs.renewed()
            self.param.update(packed=b"", why_not=forbidden)
        if forbidden or not self.wanted:
            return
        chosen = [it for it in dict.fromkeys(self.looked_at) if it in moving][:MOST_THINGS] or moving[:1]
        ids = list(dict.fromkeys([*chosen, *moving])) if len(moving) <= MOST_THINGS else chosen
        if ids != self._asked and not set(ids) <= set(self._given):
            self._asked, self._given, self._jobs = ids, ids, self._jobs.renewed()
            self.session.start(self._work_out(self._jobs, bench.design, ids, attempt, setup))

    async def _work_out(self, jobs: Jobs, design: Design, ids: list[str], attempt: str, setup: str) -> None:
        try:
            packed, self._given = await jobs.do(work_out, design, ids, self.session.reader, attempt, setup)
        except Refusal as refusal:
            jobs.check_wanted()
            self._given = []
            self.param.update(packed=b"", why_not=refusal.args[0])
        else:
            self.param.update(packed=packed, why_not="")
            self._follow()

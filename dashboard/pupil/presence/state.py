"""Pupils' open pages, where the wall can look at them. A page tells it nothing, so an edit costs the wall nothing."""

import asyncio
import time
from collections import defaultdict

import param

from dashboard.builder.workbench.state import Workbench
from dashboard.pupil.sign_in.membership import Membership
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import help_requests, run_counts
from dashboard.storage.school import School
from model.designs import buildfile
from model.errors import Refusal

BRIEF_ABSENCE_SECONDS = 120
"""A reload or a lost connection does not start a pupil's lesson afresh."""


class PupilPage(State):
    """One page. It is among the `PupilPages` while it is connected and has a pupil."""

    membership = uses(Membership)
    in_cart_lab = param.Boolean()
    out_of_sight = param.Boolean(doc="Whether another tab or app is in front of the page, or the screen is off.")
    hand_is_up = param.Boolean()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.used_at = time.time()
        self._pupil_pages, self._school = session.shared(PupilPages), session.shared(School)
        self._pupil_id: int | None = None
        self._bench: Workbench | None = None
        self._counted = ""
        self._lapse: asyncio.TimerHandle | None = None
        self.membership.param.watch(lambda _: self._follow_pupil(), "pupil")
        session.param.watch(lambda _: self._follow_pupil(), "present")
        self._follow_pupil()

    @property
    def bench(self) -> Workbench:
        assert self._bench is not None
        return self._bench

    async def set_hand(self, is_raised: bool) -> None:
        if self._pupil_id is None:
            raise Refusal("Join your class first.")
        await self._pupil_pages.set_hand(self._school, self._pupil_id, is_raised)

    async def look_at_hand(self) -> None:
        left = (await self._school.read(help_requests.raised)).get(self._pupil_id or 0, 0)
        self._lower_hand()
        if left:
            self.hand_is_up = True
            self._lapse = asyncio.get_running_loop().call_later(left, self._lower_hand)

    def _lower_hand(self) -> None:
        if self._lapse:
            self._lapse.cancel()
        self.hand_is_up = False

    def _follow_pupil(self) -> None:
        pupil = self.membership.pupil
        pupil_id = pupil.id if pupil and self.session.present else None
        if pupil_id == self._pupil_id:
            return
        if self._pupil_id:
            self._pupil_pages.remove(self._pupil_id, self)
            self._lower_hand()
        self._pupil_id = pupil_id
        if pupil_id:
            self._follow_bench()
            self._pupil_pages.add(pupil_id, self)
            self.session.start(self.look_at_hand())

    def _follow_bench(self) -> None:
        if self._bench is None:
            self._bench = bench = self.session.state(Workbench)
            self._counted = bench.attempts[0].id if bench.attempts else ""  # A reload works that run out again.
            bench.param.watch(lambda _: self._count_run(), "attempts")
            bench.param.watch(lambda *_: self._note_use(), ["history", "attempt"])

    @param.depends("in_cart_lab", "out_of_sight", watch=True)
    def _note_use(self) -> None:
        self.used_at = time.time()

    def _count_run(self) -> None:
        attempt, run = self.bench.attempt, self.bench.run
        if self._pupil_id and attempt and run and attempt.id != self._counted:
            self._counted = attempt.id
            build = buildfile.dumps(self.bench.true_design, indent=None) if attempt.has_secret else attempt.step.build
            run_counts.count(self._school.store, self._pupil_id, attempt.id, attempt.ran_at, run, build)


class PupilPages:
    """Of the whole server, by pupil."""

    def __init__(self) -> None:
        self._open: defaultdict[int, list[PupilPage]] = defaultdict(list)
        self.came_at: dict[int, float] = {}
        self.left_at: dict[int, float] = {}

    def add(self, pupil_id: int, pupil_page: PupilPage) -> None:
        if not self._open[pupil_id] and time.time() - self.left_at.get(pupil_id, 0) > BRIEF_ABSENCE_SECONDS:
            self.came_at[pupil_id] = time.time()
        self._open[pupil_id].append(pupil_page)

    def remove(self, pupil_id: int, pupil_page: PupilPage) -> None:
        self._open[pupil_id].remove(pupil_page)
        self.left_at[pupil_id] = time.time()

    def of(self, pupil_id: int) -> PupilPage | None:
        """The page that they are most likely at."""
        return max(self._open.get(pupil_id, ()), key=lambda it: (not it.out_of_sight, it.used_at), default=None)

    async def set_hand(self, school: School, pupil_id: int, is_raised: bool) -> None:
        await school.write("help", help_requests.set_raised, pupil_id, is_raised)
        for pupil_page in list(self._open.get(pupil_id, ())):
            await pupil_page.look_at_hand()

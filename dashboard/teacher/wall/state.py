"""The class that is shown, looked over once a second for as long as the wall is shown."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from sqlite3 import Connection
from typing import Literal, NamedTuple

import param

from dashboard.carts.state import CartLab
from dashboard.params import held
from dashboard.pupil.presence.state import PupilPage, PupilPages
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import help_requests, notebooks, run_counts
from dashboard.storage.roster import Pupil
from dashboard.storage.run_counts import RunCount
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.wall import boards
from dashboard.teacher.wall.boards import BoardPicture
from learning.words import wording
from model.language.messages import Message
from model.pausing import paced

LOOK_EVERY_SECONDS = 1.0
IDLE_MINUTES = 5


class Tile(NamedTuple):
    run_count: RunCount
    place: Literal["board", "carts", "away"]
    idle_minutes: int
    """How long they have been here without a run, or 0 while that is not long."""

    @property
    def outcome(self) -> str:
        if self.run_count.goal_time is not None:
            return Message("Goal in {time}", time=wording.seconds(self.run_count.goal_time))
        return wording.ENDINGS.get(self.run_count.outcome, "")


class Wall(State):
    classroom = uses(Classroom)
    watching = param.Boolean()
    tiles: dict[int, Tile] = held({}, doc="By pupil.")
    boards: dict[int, BoardPicture] = held({}, doc="By pupil. One that has not changed is the same object.")
    asking: list[int] = held([], doc="The pupils who want help, in the order of asking.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pupil_pages = session.shared(PupilPages)
        self._drawn_from: dict[int, object] = {}
        self._looking = asyncio.Lock()
        self._next_look: asyncio.TimerHandle | None = None

    @property
    def pupils(self) -> dict[int, Pupil]:
        """In the order of joining, which no newcomer, new name or hiding of names disturbs."""
        class_id = self.classroom.shown.id
        return {pupil_id: it for pupil_id, it in sorted(self.classroom.everyone.items()) if it.class_id == class_id}

    async def clear_hand(self, pupil_id: int) -> None:
        await self._pupil_pages.set_hand(self.classroom.school, pupil_id, False)
        await self.look()

    async def look(self) -> None:
        async with self._looking:
            if not self.watching:
                return
            pupils = self.pupils
            counts, raised = await self.classroom.school.read(_progress, self.classroom.shown.id)
            pupil_pages = {pupil_id: self._pupil_pages.of(pupil_id) for pupil_id in pupils}
            tiles = {
                it: self._tile(it, pupil_page, counts.get(it, RunCount())) for it, pupil_page in pupil_pages.items()
            }
            news = {"tiles": tiles, "asking": [it for it in raised if it in pupils]}
            news["boards"] = await self._boards(pupil_pages, tiles)
            self.param.update({name: it for name, it in news.items() if it != getattr(self, name)})

    @param.depends("watching", watch=True)
    def _keep_looking(self) -> None:
        if self._next_look:
            self._next_look.cancel()
        if self.watching and self.session.present:
            self._next_look = asyncio.get_running_loop().call_later(LOOK_EVERY_SECONDS, self._keep_looking)
            if not self._looking.locked():
                self.session.start(self.look())

    @param.depends("classroom.everyone", "classroom.shown", watch=True)
    def _look_at_new_class(self) -> None:
        if self.watching and self.tiles.keys().isdisjoint(self.pupils):
            self.session.start(self.look())

    def _tile(self, pupil_id: int, pupil_page: PupilPage | None, run_count: RunCount) -> Tile:
        if pupil_page is None or pupil_page.out_of_sight:
            return Tile(run_count, "away", 0)
        if pupil_page.in_cart_lab:
            return Tile(run_count, "carts", 0)
        minutes = int(time.time() - max(run_count.ran_at, self._pupil_pages.came_at[pupil_id])) // 60
        return Tile(run_count, "board", minutes if minutes >= IDLE_MINUTES else 0)

    async def _boards(
        self, pupil_pages: dict[int, PupilPage | None], tiles: dict[int, Tile]
    ) -> dict[int, BoardPicture]:
        """Only those that have changed are drawn."""
        sources: dict[int, object] = {}
        draws: dict[int, Callable[[], BoardPicture]] = {}
        for pupil_id, pupil_page in pupil_pages.items():
            if pupil_page is None or not pupil_page.session.present:
                sources[pupil_id] = self._pupil_pages.left_at.get(pupil_id, 0), tiles[pupil_id].run_count
            elif pupil_page.in_cart_lab:
                sources[pupil_id] = inputs = pupil_page.session.state(CartLab).inputs
                draws[pupil_id] = partial(boards.of_carts, inputs)
            else:
                bench = pupil_page.bench
                sources[pupil_id] = bench.history.present.id, bench.run is not None
                draws[pupil_id] = partial(boards.of_design, bench.true_design, bench.run)
        changed = [it for it, source in sources.items() if source != self._drawn_from.get(it)]
        if absent := [it for it in changed if it not in draws]:
            left = await self.classroom.school.read(lambda db: {it: notebooks.left_by(db, it) for it in absent})
            draws |= {it: partial(boards.of_step, self.classroom.school, *step) for it, step in left.items()}
        drawn = await self.session.jobs.do(lambda: {it: draws[it]() for it in paced(changed)}) if changed else {}
        self._drawn_from = sources
        return {it: drawn.get(it) or self.boards[it] for it in pupil_pages}


def _progress(db: Connection, class_id: int) -> tuple[dict[int, RunCount], dict[int, float]]:
    return run_counts.of_class(db, class_id), help_requests.raised(db)

"""The class being taught, looked over once a second for as long as the wall is shown."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from sqlite3 import Connection
from typing import Literal, NamedTuple

import param

from dashboard.carts.state import CartLab
from dashboard.classroom.register import Pupil
from dashboard.params import held
from dashboard.teacher.room import Room
from dashboard.visit.state import State, uses
from dashboard.visit.visit import Visit
from dashboard.wall import boards
from dashboard.wall.boards import Board
from dashboard.watched import hands, tallies
from dashboard.watched.desks import Desk, Desks
from dashboard.watched.tallies import Tally
from learning.words import wording
from model.pausing import paced

LOOK_EVERY_SECONDS = 1.0
IDLE_MINUTES = 5


class Tile(NamedTuple):
    tally: Tally
    place: Literal["board", "carts", "away"]
    idle_minutes: int
    """How long they have been here without a run, or 0 while that is not long."""

    @property
    def outcome(self) -> str:
        if self.tally.goal_time is not None:
            return f"Goal in {wording.seconds(self.tally.goal_time)}"
        return wording.ENDINGS.get(self.tally.outcome, "")


class Wall(State):
    room = uses(Room)
    watching = param.Boolean()
    tiles: dict[int, Tile] = held({}, doc="By pupil.")
    boards: dict[int, Board] = held({}, doc="By pupil. One that has not changed is the same object.")
    asking: list[int] = held([], doc="The pupils who want help, in the order of asking.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._desks = visit.shared(Desks)
        self._drawn_from: dict[int, object] = {}
        self._looking = asyncio.Lock()
        self._next_look: asyncio.TimerHandle | None = None

    @property
    def pupils(self) -> dict[int, Pupil]:
        """In the order of joining, which no newcomer, new name or hiding of names disturbs."""
        class_id = self.room.taught.id
        return {pupil_id: it for pupil_id, it in sorted(self.room.everyone.items()) if it.class_id == class_id}

    async def clear_hand(self, pupil_id: int) -> None:
        await self._desks.set_hand(self.room.school, pupil_id, False)
        await self.look()

    async def look(self) -> None:
        async with self._looking:
            if not self.watching:
                return
            pupils = self.pupils
            counts, raised = await self.room.school.read(_progress, self.room.taught.id)
            desks = {pupil_id: self._desks.of(pupil_id) for pupil_id in pupils}
            tiles = {it: self._tile(it, desk, counts.get(it, Tally())) for it, desk in desks.items()}
            news = {"tiles": tiles, "asking": [it for it in raised if it in pupils]}
            news["boards"] = await self._boards(desks, tiles)
            self.param.update({name: it for name, it in news.items() if it != getattr(self, name)})

    @param.depends("watching", watch=True)
    def _keep_looking(self) -> None:
        if self._next_look:
            self._next_look.cancel()
        if self.watching and self.visit.present:
            self._next_look = asyncio.get_running_loop().call_later(LOOK_EVERY_SECONDS, self._keep_looking)
            if not self._looking.locked():
                self.visit.start(self.look())

    @param.depends("room.everyone", "room.taught", watch=True)
    def _look_at_new_class(self) -> None:
        if self.watching and self.tiles.keys().isdisjoint(self.pupils):
            self.visit.start(self.look())

    def _tile(self, pupil_id: int, desk: Desk | None, tally: Tally) -> Tile:
        if desk is None or desk.out_of_sight:
            return Tile(tally, "away", 0)
        if desk.in_cart_lab:
            return Tile(tally, "carts", 0)
        minutes = int(time.time() - max(tally.ran_at, self._desks.came_at[pupil_id])) // 60
        return Tile(tally, "board", minutes if minutes >= IDLE_MINUTES else 0)

    async def _boards(self, desks: dict[int, Desk | None], tiles: dict[int, Tile]) -> dict[int, Board]:
        """Only those that have changed are drawn."""
        sources: dict[int, object] = {}
        draws: dict[int, Callable[[], Board]] = {}
        for pupil_id, desk in desks.items():
            if desk is None or not desk.visit.present:
                sources[pupil_id] = self._desks.left_at.get(pupil_id, 0), tiles[pupil_id].tally
            elif desk.in_cart_lab:
                sources[pupil_id] = inputs = desk.visit.state(CartLab).inputs
                draws[pupil_id] = partial(boards.of_carts, inputs)
            else:
                bench = desk.bench
                sources[pupil_id] = bench.history.present.id, bench.run is not None
                draws[pupil_id] = partial(boards.of_design, bench.true_design, bench.run)
        changed = [it for it, source in sources.items() if source != self._drawn_from.get(it)]
        if absent := [it for it in changed if it not in draws]:
            left = await self.room.school.read(lambda db: {it: boards.left_by(db, it) for it in absent})
            draws |= {it: partial(boards.of_step, self.room.school, *step) for it, step in left.items()}
        drawn = await self.visit.errands.do(lambda: {it: draws[it]() for it in paced(changed)}) if changed else {}
        self._drawn_from = sources
        return {it: drawn.get(it) or self.boards[it] for it in desks}


def _progress(db: Connection, class_id: int) -> tuple[dict[int, Tally], dict[int, float]]:
    return tallies.of_class(db, class_id), hands.raised(db)

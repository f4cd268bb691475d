import asyncio
from contextvars import Context
from typing import Any

import param

from dashboard.params import held
from dashboard.pupil.presence.eyes_front import EyesFront
from dashboard.session.state import uses
from dashboard.storage import help_requests
from dashboard.storage.roster import Pupil
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.following import follow_gathered
from dashboard.teacher.wall.boards import BoardPicture
from dashboard.teacher.wall.opened import OpenedBoard
from dashboard.teacher.wall.state import Wall
from dashboard.ui.component import Component
from dashboard.ui.page import Page
from dashboard.ui.templates import templates
from dashboard.ui.view import BaseView, View, follows


class LiveWall(View):
    """Its template is only the head. The tiles go by a cue, so that those which have not changed are not sent."""

    mount = "live-wall"
    template = "teacher/wall/head.html"

    classroom = uses(Classroom)
    wall = uses(Wall)

    def __init__(self, page: Page) -> None:
        self._order: list[int] | None = None
        self._captions: dict[int, object] = {}
        self._boards: dict[int, BoardPicture] = {}
        super().__init__(page)

    def open(self, pupil_id: int) -> None:
        self.page.view(OpenedTile).opened.open(pupil_id)

    @param.depends("shown", watch=True)
    def _watch(self) -> None:
        self.wall.watching = self.shown

    @follows(
        "wall.tiles", "wall.boards", "wall.asking", "classroom.everyone", "classroom.wanted", "classroom.hide_names"
    )
    def _send_tiles(self) -> None:
        wall, macros = self.wall, _macros()
        pupils = [pupil for pupil in wall.pupils.values() if pupil.id in wall.tiles]
        if self._order is None and not wall.tiles and (wall.pupils or not self.classroom.is_read):
            return  # After a lost connection the old tiles stay until there are new ones.
        turns = {pupil_id: turn for turn, pupil_id in enumerate(wall.asking, 1)}
        is_named = not self.classroom.hide_names
        captions = {it.id: (self.classroom.name_of(it), is_named, wall.tiles[it.id], turns.get(it.id)) for it in pupils}
        order = list(captions)
        news: dict[str, Any] = {"captions": {}, "boards": {}, "order": None if order == self._order else order}
        for pupil_id, caption in captions.items():
            if caption != self._captions.get(pupil_id):
                press = self.controls(f"tile-{pupil_id}").press
                news["captions"][pupil_id] = macros.caption(
                    *caption, press(self.open, pupil_id), press(wall.clear_hand, pupil_id)
                )
            if wall.boards[pupil_id] is not self._boards.get(pupil_id):
                news["boards"][pupil_id] = macros.board(wall.boards[pupil_id])
        if news["captions"] or news["boards"] or order != self._order:
            self.page.cue("tiles", **news)
        self._order, self._captions, self._boards = order, dict(captions), {it: wall.boards[it] for it in order}


def _macros() -> Any:
    return templates.get_template("teacher/wall/macros.html").module


class TilePlayer(Component):
    playback = param.Bytes(b"")


class OpenedTile(View):
    mount = "opened-tile"
    template = "teacher/wall/opened.html"

    classroom = uses(Classroom)
    wall = uses(Wall)
    opened = uses(OpenedBoard)

    def __init__(self, page: Page) -> None:
        self._player = TilePlayer(role="wall-player")
        super().__init__(page)
        page.redraw(lambda: page.add(self._player))

    def keep_open(self, is_open: str) -> None:
        if is_open != "true":
            self.opened.open(None)

    @follows("opened.playback")
    def _send_run(self) -> None:
        self._player.playback = self.opened.playback


class EyesFrontView(View):
    """Built at once: the teacher is reminded of it on every tab."""

    mount = "call-eyes-front"
    template = "teacher/wall/eyes-front.html"
    always = True

    classroom = uses(Classroom)
    until: dict[int, float] = held({}, doc="By each class that is paused.")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.eyes_front = self.session.shared(EyesFront)
        self.eyes_front.follow_teacher(self.session)
        self.session.watch(self.eyes_front, self._follow, "until")
        self._follow()

    def _follow(self) -> None:
        self.until = self.eyes_front.until


class HelpCalls(View):
    """Whoever wants help, of any class and over every tab."""

    mount = "help-calls"
    template = "teacher/wall/help.html"
    always = True

    classroom = uses(Classroom)
    raised: list[int] = held([], doc="Pupils, in the order of asking.")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._lapse: asyncio.TimerHandle | None = None
        self.session.at_close.callback(self._stop)
        follow_gathered(self.session, self.refresh, "help", "deletion")

    @property
    def asking(self) -> list[Pupil]:
        """Those of the shown class first."""
        everyone, shown = self.classroom.everyone, self.classroom.shown.id
        return sorted((everyone[it] for it in self.raised if it in everyone), key=lambda it: it.class_id != shown)

    async def go_to(self, class_id: int) -> None:
        await self.classroom.show(class_id)
        self.reveal("#live-wall")
        self.focus("#live-wall-tab")

    async def refresh(self) -> None:
        left = await self.classroom.school.read(help_requests.raised)
        self.raised = list(left)
        self._stop()
        if left:
            later = asyncio.get_running_loop().call_later
            self._lapse = later(min(left.values()), lambda: self.session.start(self.refresh()), context=Context())

    def _stop(self) -> None:
        if self._lapse:
            self._lapse.cancel()


VIEWS: list[type[BaseView]] = [LiveWall, OpenedTile, EyesFrontView, HelpCalls]

from typing import Any

import param

from dashboard.classroom.school import School
from dashboard.shell.component import Component
from dashboard.shell.page import Page
from dashboard.shell.templates import templates
from dashboard.shell.view import Part, View, follows
from dashboard.teacher.room import Room
from dashboard.visit.state import uses
from dashboard.wall.boards import Board
from dashboard.wall.opened import Opened
from dashboard.wall.state import Wall
from dashboard.watched.attention import Attention


class LiveWall(View):
    """Its template is only the head. The tiles go by a cue, so that those which have not changed are not sent."""

    mount = "live-wall"
    template = "wall/head.html"

    room = uses(Room)
    wall = uses(Wall)

    def __init__(self, page: Page) -> None:
        self._order: list[int] | None = None
        self._captions: dict[int, object] = {}
        self._boards: dict[int, Board] = {}
        super().__init__(page)

    def open(self, pupil_id: int) -> None:
        self.page.view(OpenedTile).opened.open(pupil_id)

    @param.depends("shown", watch=True)
    def _watch(self) -> None:
        self.wall.watching = self.shown

    @follows("wall.tiles", "wall.boards", "wall.asking", "room.everyone", "room.taught", "room.hide_names")
    def _send_tiles(self) -> None:
        wall, macros = self.wall, _macros()
        pupils = [pupil for pupil in wall.pupils.values() if pupil.id in wall.tiles]
        if self._order is None and not wall.tiles and (wall.pupils or not self.room.tasks):
            return  # After a lost connection the old tiles stay until there are new ones.
        turns = {pupil_id: turn for turn, pupil_id in enumerate(wall.asking, 1)}
        is_named = not self.room.hide_names
        captions = {it.id: (self.room.name_of(it), is_named, wall.tiles[it.id], turns.get(it.id)) for it in pupils}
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
    return templates.get_template("wall/macros.html").module


class Player(Component):
    playback = param.Bytes(b"")


class OpenedTile(View):
    mount = "opened-tile"
    template = "wall/opened.html"

    room = uses(Room)
    wall = uses(Wall)
    opened = uses(Opened)

    def __init__(self, page: Page) -> None:
        self._player = Player(role="wall-player")
        super().__init__(page)
        page.redraw(lambda: page.add(self._player))

    def keep_open(self, is_open: str) -> None:
        if is_open != "true":
            self.opened.open(None)

    @follows("opened.playback")
    def _send_run(self) -> None:
        self._player.playback = self.opened.playback


class EyesFront(View):
    """Built at once: the teacher is reminded of it on every tab."""

    mount = "call-eyes-front"
    template = "wall/eyes-front.html"
    always = True

    until = param.Number(0)

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.attention = self.visit.shared(Attention)
        self.attention.follow_teacher(self.visit)
        self.visit.watch(self.attention, self._follow, "until")
        self._follow()

    def call(self) -> None:
        self.attention.call(self.visit.shared(School))

    def _follow(self) -> None:
        self.until = self.attention.until


VIEWS: list[type[Part]] = [LiveWall, OpenedTile, EyesFront]

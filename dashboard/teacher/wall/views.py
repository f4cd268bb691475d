from typing import Any

import param

from dashboard.pupil.presence.eyes_front import EyesFront
from dashboard.session.state import uses
from dashboard.storage.school import School
from dashboard.teacher.classroom import Classroom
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
        "wall.tiles", "wall.boards", "wall.asking", "classroom.everyone", "classroom.taught", "classroom.hide_names"
    )
    def _send_tiles(self) -> None:
        wall, macros = self.wall, _macros()
        pupils = [pupil for pupil in wall.pupils.values() if pupil.id in wall.tiles]
        if self._order is None and not wall.tiles and (wall.pupils or not self.classroom.tasks):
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

    until = param.Number(0)

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.eyes_front = self.session.shared(EyesFront)
        self.eyes_front.follow_teacher(self.session)
        self.session.watch(self.eyes_front, self._follow, "until")
        self._follow()

    def call(self) -> None:
        self.eyes_front.call(self.session.shared(School))

    def _follow(self) -> None:
        self.until = self.eyes_front.until


VIEWS: list[type[BaseView]] = [LiveWall, OpenedTile, EyesFrontView]

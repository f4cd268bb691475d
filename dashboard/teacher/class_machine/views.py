from typing import Literal

import param
from pydantic import Field

from dashboard.session.message import FromBrowser
from dashboard.session.state import uses
from dashboard.storage.roster import Pupil
from dashboard.teacher.assignments.progress import ClassProgress
from dashboard.teacher.assignments.state import Assignments
from dashboard.teacher.class_machine.state import ClassMachine, TriedSection
from dashboard.teacher.classroom import Classroom
from dashboard.ui.component import Component
from dashboard.ui.page import Page
from dashboard.ui.view import BaseView, View, follows
from learning.classroom.limits import MOST_PUPILS
from model.language.reader import Reader

_LARGEST_ID = 2**53


class WantRun(FromBrowser):
    do: Literal["run"]
    assignment: int = Field(ge=0, le=_LARGEST_ID)
    hand_in: int = Field(ge=0, le=_LARGEST_ID)


class DropSection(FromBrowser):
    do: Literal["drop"]
    assignment: int = Field(ge=0, le=_LARGEST_ID)
    pupil: int = Field(ge=0, le=_LARGEST_ID)
    by: int = Field(ge=-MOST_PUPILS, le=MOST_PUPILS)


class SectionList(View):
    """Each section's things go once, by a cue, so that a new order sends only words."""

    mount = "class-machine"
    template = "teacher/class_machine/sections.html"

    classroom = uses(Classroom)
    assignments = uses(Assignments)
    progress = uses(ClassProgress)
    machine = uses(ClassMachine)

    def __init__(self, page: Page) -> None:
        self._sent: dict[int, tuple[TriedSection, Reader]] = {}
        super().__init__(page)
        player = Component(role="machine-player")
        page.listen(player, WantRun | DropSection, self._hear)
        page.redraw(lambda: page.add(player))

    @property
    def still_building(self) -> list[Pupil]:
        """Not all who have yet to hand in: most of a team work on another's device."""
        assignment, done = self.machine.assignment, {it.pupil.id for it in self.machine.rows}
        begun = self.progress.found.get(assignment.id, {}) if assignment else {}
        return [it for it in self.classroom.pupils if it.id in begun and it.id not in done]

    @param.depends("shown", "assignments.wanted", "classroom.shown", watch=True)
    def _watch(self) -> None:
        self.machine.watching, assignment = self.shown, self.machine.assignment
        self.progress.watch(self.mount, [assignment] if assignment and self.shown else [])

    @follows("machine.tried", "reader")
    def _send_sections(self) -> None:
        now = {hand_in: (it, self.reader) for hand_in, it in self.machine.tried.items() if it.section}
        fresh = [_for_player(hand_in, it[0]) for hand_in, it in now.items() if it != self._sent.get(hand_in)]
        if fresh:
            kept = [it.hand_in_id for listed in self.machine.listed.values() for it in listed]
            self.page.cue("sections", fresh=fresh, kept=kept)
        self._sent = now

    async def _hear(self, message: WantRun | DropSection) -> None:
        if isinstance(message, DropSection):
            await self.machine.move(message.assignment, message.pupil, message.by)
        else:
            played = await self.machine.playback(message.assignment, message.hand_in)
            await self.page.send_bytes(played, "section-run", handIn=message.hand_in)


def _for_player(hand_in: int, tried: TriedSection) -> dict[str, object]:
    """The `SentSection` of types.d.ts. It has no name in it, so that Hide names need only change the list."""
    section = tried.section
    assert section
    places = {name: dict(zip("xy", getattr(section, name), strict=True)) for name in ("start", "goal", "end")}
    return places | {
        "handIn": hand_in,
        "shows": tried.picture,
        "stepTimes": section.step_times,
        "reached": section.goal_time is not None,
        "carried": section.carried,
        "pace": section.pace,
        "marks": [{"text": it.text, "points": it.points} for it in section.marks],
    }


VIEWS: list[type[BaseView]] = [SectionList]

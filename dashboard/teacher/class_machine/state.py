"""The sections of the assignment that the teacher is watching. Each is run once, and only while they are shown."""

from dataclasses import dataclass
from typing import NamedTuple

import param

from dashboard.builder.chain.diagram import diagram
from dashboard.builder.workbench.packing import pack
from dashboard.builder.workbench.playback import light_playback
from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import sections
from dashboard.storage.assignments import Assignment
from dashboard.storage.roster import Pupil
from dashboard.storage.sections import ListedSection
from dashboard.teacher.assignments.state import Assignments
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.following import follow_gathered
from dashboard.teacher.wall import boards
from learning.classroom.sections import TeamSection, built, does_without_ball, run_of, section_of
from learning.lessons.lesson import LessonStep
from model.errors import Refusal


@dataclass(frozen=True, eq=False)
class TriedSection:
    section: TeamSection | None = None
    picture: str = ""
    """What a `<design-picture>` shows."""
    does_without_ball: bool = False
    problem: str = ""
    """Why there is no section."""


class SectionRow(NamedTuple):
    pupil: Pupil
    hand_in_id: int
    is_left_out: bool
    tried: TriedSection | None
    """None until it has been run."""

    @property
    def played(self) -> TeamSection | None:
        return self.tried.section if self.tried and not self.is_left_out else None


class ClassMachine(State):
    classroom = uses(Classroom)
    assignments = uses(Assignments)
    watching = param.Boolean()
    listed: dict[int, list[ListedSection]] = held({}, doc="By the id of the assignment that was last read.")
    tried: dict[int, TriedSection] = held({}, doc="By hand-in.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._is_trying = False
        follow_gathered(session, self.refresh, "sections", "hand-ins", "pupils", "deletion")

    @property
    def assignment(self) -> Assignment | None:
        """The one that is watched, if it is a class machine."""
        watched = self.assignments.watched
        return watched if watched and watched.lesson and watched.lesson.section_step is not None else None

    @property
    def rows(self) -> list[SectionRow]:
        everyone, listed = self.classroom.everyone, self.listed.get(self.assignment.id, []) if self.assignment else []
        return [
            SectionRow(everyone[it.pupil_id], it.hand_in_id, it.is_left_out, self.tried.get(it.hand_in_id))
            for it in listed
            if it.pupil_id in everyone
        ]

    async def move(self, assignment_id: int, pupil_id: int, by: int) -> None:
        await self.classroom.school.write("sections", sections.move, assignment_id, pupil_id, by)
        await self.refresh()

    async def leave_out(self, assignment_id: int, pupil_id: int, is_left_out: bool) -> None:
        await self.classroom.school.write("sections", sections.leave_out, assignment_id, pupil_id, is_left_out)
        await self.refresh()

    async def playback(self, assignment_id: int, hand_in_id: int) -> bytes:
        """Runs are not kept: the page asks for each shortly before its turn, even if it has been handed in again."""
        step, builds = await self._handed_in(assignment_id, hand_in_id)
        return await self.session.jobs.do(_played, step, builds)

    async def refresh(self) -> None:
        if not (self.watching and (assignment := self.assignment)):
            return
        listed = await self.classroom.school.read(sections.listed, assignment.id)
        if self.assignment and self.assignment.id == assignment.id and self.listed != {assignment.id: listed}:
            latest = {it.hand_in_id for it in listed} if assignment.id in self.listed else set()
            tried = {hand_in: it for hand_in, it in self.tried.items() if hand_in in latest}
            self.param.update(listed={assignment.id: listed}, tried=tried)
        if not self._is_trying:
            self._is_trying = True
            self.session.start(self._try_each())

    @param.depends("watching", "assignments.wanted", "classroom.shown", watch=True)
    def _look(self) -> None:
        self.session.start(self.refresh())

    async def _try_each(self) -> None:
        """One at a time, so that a whole class's take no more of the server than one pupil's run."""
        try:
            while self.watching and (untried := self._untried()):
                try:
                    tried = await self.session.jobs.do(_tried, *await self._handed_in(*untried[0]))
                except Refusal as refusal:
                    tried = TriedSection(problem=str(refusal))
                if untried[0] in self._untried():
                    self.tried = self.tried | {untried[0][1]: tried}
        finally:
            self._is_trying = False

    def _untried(self) -> list[tuple[int, int]]:
        """The ids of assignment and hand-in. Those that are left out can wait."""
        return [
            (assignment_id, it.hand_in_id)
            for assignment_id, listed in self.listed.items()
            for it in sorted(listed, key=lambda it: it.is_left_out)
            if it.hand_in_id not in self.tried
        ]

    async def _handed_in(self, assignment_id: int, hand_in_id: int) -> tuple[LessonStep, tuple[str, str]]:
        assignment = self.classroom.school.assignment(assignment_id)
        if not (assignment and assignment.lesson) or (number := assignment.lesson.section_step) is None:
            raise Refusal(sections.GONE)
        builds = await self.classroom.school.read(sections.builds, assignment_id, hand_in_id, number)
        return assignment.lesson.steps[number], builds


def _tried(step: LessonStep, builds: tuple[str, str]) -> TriedSection:
    run = run_of(step, design := built(step, *builds))
    picture = str(boards.of_design(run.design, run).picture["shows"])
    return TriedSection(section_of(step, run), picture, does_without_ball(step, design, run))


def _played(step: LessonStep, builds: tuple[str, str]) -> bytes:
    run = run_of(step, built(step, *builds), knocks=True)
    return pack({"run": light_playback(run), "chain": diagram(run)})

"""What an export is of, read from the store at one moment. It holds no hand-in's record."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from sqlite3 import Connection
from typing import NamedTuple

from dashboard.storage import assignments, classes, hand_in_list, roster
from dashboard.storage.assignments import Assignment
from dashboard.storage.classes import Class
from dashboard.storage.hand_in_list import HandIn, HandInStep
from dashboard.storage.roster import Pupil
from dashboard.teacher.hidden_names import masking, shown_name
from learning.lessons.progress import Record


class Selection(NamedTuple):
    """None stands for all."""

    class_id: int | None = None
    assignment_ids: frozenset[int] | None = None
    hand_ins: frozenset[int] | None = None
    """With these, nothing that was not handed in."""


@dataclass(frozen=True)
class ClassWork:
    classes: list[Class]
    assignments: list[Assignment]
    pupils: dict[int, Pupil]
    hand_ins: list[HandIn]
    """Oldest first."""
    steps: dict[int, list[HandInStep]]
    """By hand-in."""
    progress: dict[int, dict[int, dict[int, Record]]]
    """By assignment, pupil and step: what is in their notebooks now."""
    masked: Callable[[str], str]
    """For free text. It takes the names out, unless `named`."""
    named: bool

    @cached_property
    def id_headings(self) -> list[str]:
        """Of the columns of ids that its class lists had. An id tells as much as a name."""
        return list(dict.fromkeys(it.school_id_heading for it in self.classes if it.school_id_heading and self.named))

    def name_of(self, pupil_id: int) -> str:
        return shown_name(self.pupils[pupil_id], hidden=not self.named)

    def class_of(self, pupil_id: int) -> Class:
        return next(it for it in self.classes if it.id == self.pupils[pupil_id].class_id)

    def assignment_of(self, hand_in: HandIn) -> Assignment | None:
        return self.class_of(hand_in.pupil_id).assignment(hand_in.assignment_id)


def read(db: Connection, selection: Selection, *, named: bool = True) -> ClassWork:
    wanted, ids, everyone = selection.assignment_ids, selection.hand_ins, roster.pupils(db)
    found = [it for it in classes.with_assignments(db) if selection.class_id in (None, it.id)]
    if wanted is not None:
        found = [it for it in found if any(own.id in wanted for own in it.assignments)]
    pupils = {it.id: it for it in everyone if it.class_id in {own.id for own in found}}
    listed = sorted(it for own in hand_in_list.of_pupils(db, pupils).values() for it in own)
    listed = [it for it in listed if (wanted is None or it.assignment_id in wanted) and (ids is None or it.id in ids)]
    wanted = wanted if ids is None else frozenset(it.assignment_id or 0 for it in listed)
    set_work = [it for own in found for it in own.assignments if wanted is None or it.id in wanted]
    progress = {it.id: assignments.progress_of(db, it.id) for it in set_work if ids is None}
    steps = hand_in_list.steps_of(db, [it.id for it in listed])
    masked = masking(it.name for it in everyone if not named)
    return ClassWork(found, set_work, pupils, listed, steps, progress, masked, named)

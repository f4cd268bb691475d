"""A hand-in in words, as a teacher's page may show it just now."""

from dataclasses import dataclass
from functools import cache

from dashboard.storage.hand_in_list import HandIn, HandInItem
from dashboard.teacher.classroom import Classroom
from learning.classroom import work
from learning.lessons import library
from learning.words.wording import ABSENT, counted
from model.units import Units

_KINDS = {"run": "run", "trial": "cart trial", "table": "table"}


@dataclass(frozen=True)
class DescribedItem:
    item: HandInItem
    label: str
    verdict: str
    changes: list[str]
    prediction: str
    ending: str

    @property
    def is_fair(self) -> bool:
        return len(self.item.changes) == 1


@dataclass(frozen=True)
class DescribedHandIn:
    """Templates take every name and every piece of free text from here, and none from `hand_in`."""

    hand_in: HandIn
    who: str
    work: str
    """Its assignment, or else its lesson or lab."""
    label: str
    """The same, or what the pupil called their own work."""
    contents: str
    main: DescribedItem | None
    conclusion: str
    comment: str
    mark: str
    is_late: bool

    @property
    def id(self) -> int:
        return self.hand_in.id


def described(hand_in: HandIn, classroom: Classroom) -> DescribedHandIn:
    assignment, main = classroom.school.assignment(hand_in.assignment_id), hand_in.main_item
    title = classroom.masked(assignment.title) if assignment else own_work_title(hand_in)
    counts = {"answer": hand_in.answers} | {
        name: sum(it.kind == kind for it in hand_in.items) for kind, name in _KINDS.items()
    }
    return DescribedHandIn(
        hand_in,
        who=classroom.name_of(classroom.everyone[hand_in.pupil_id]),
        work=title,
        label=title if assignment or classroom.hide_names else hand_in.title,  # pupils put their names in titles
        contents=" · ".join(counted(count, name) for name, count in counts.items() if count),
        main=main and described_item(main, classroom, classroom.units_setting.units),
        conclusion=classroom.masked(hand_in.conclusion),
        comment=classroom.masked(hand_in.comment),
        mark=classroom.masked(hand_in.mark),
        is_late=bool(assignment and hand_in.sent_at and assignment.is_late(hand_in.sent_at)),
    )


def described_item(item: HandInItem, classroom: Classroom, units: Units) -> DescribedItem:
    changes = len(item.changes)
    return DescribedItem(
        item,
        label=_KINDS.get(item.kind, "").capitalize() if classroom.hide_names else item.label,
        verdict={0: "No change", 1: "One change"}.get(changes, f"{changes} changes")
        if item.against
        else {"table": ABSENT}.get(item.kind, "First try"),
        changes=list(map(units.restated, item.changes)),
        prediction=classroom.masked(item.prediction),
        ending=work.OUTCOMES.get(item.outcome, item.outcome),
    )


def own_work_title(hand_in: HandIn) -> str:
    """What work that was not set is filed under."""
    return _title(hand_in.library, hand_in.items[-1].experiment if hand_in.items else "")


@cache
def _title(lesson: str, experiment: str) -> str:
    return library.load(lesson).title if lesson in library.NAMES else work.experiment_title(experiment)

"""A hand-in in words, as a teacher's page may show it just now."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

from dashboard.storage.hand_in_list import HandIn, HandInItem
from dashboard.teacher.classroom import Classroom
from learning.classroom import work
from learning.lessons import library
from learning.words.wording import ABSENT
from model.language.messages import Message, Plural, joined

_KINDS = {"run": Message("Run", context="noun"), "trial": Message("Cart trial"), "table": Message("Table")}
_COUNTS = {
    "answer": Plural("{count} answer", "{count} answers"),
    "run": Plural("{count} run", "{count} runs"),
    "trial": Plural("{count} cart trial", "{count} cart trials"),
    "table": Plural("{count} table", "{count} tables"),
}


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
    counts = Counter(it.kind for it in hand_in.items) + Counter(answer=hand_in.answers)
    return DescribedHandIn(
        hand_in,
        who=classroom.name_of(classroom.everyone[hand_in.pupil_id]),
        work=title,
        label=title if assignment or classroom.hide_names else hand_in.title,  # pupils put their names in titles
        contents=joined((it.format(count=counts[kind]) for kind, it in _COUNTS.items() if counts[kind]), " · "),
        main=main and described_item(main, classroom),
        conclusion=classroom.masked(hand_in.conclusion),
        comment=classroom.masked(hand_in.comment),
        mark=classroom.masked(hand_in.mark),
        is_late=bool(assignment and hand_in.sent_at and assignment.is_late(hand_in.sent_at)),
    )


def described_item(item: HandInItem, classroom: Classroom) -> DescribedItem:
    return DescribedItem(
        item,
        label=_KINDS.get(item.kind, "") if classroom.hide_names else item.label,
        verdict=_verdict(item),
        changes=list(map(classroom.about_parts, item.changes)),
        prediction=classroom.masked(item.prediction),
        ending=work.OUTCOMES.get(item.outcome, item.outcome),
    )


def _verdict(item: HandInItem) -> str:
    if not item.against:
        return ABSENT if item.kind == "table" else Message("First try")
    return Plural("One change", "{count} changes", count=len(item.changes)) if item.changes else Message("No change")


def own_work_title(hand_in: HandIn) -> str:
    """What work that was not set is filed under."""
    return _title(hand_in.library, hand_in.items[-1].experiment if hand_in.items else "")


@cache
def _title(lesson: str, experiment: str) -> str:
    return library.load(lesson).title if lesson in library.NAMES else work.experiment_title(experiment)

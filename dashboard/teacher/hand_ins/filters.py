"""The list of hand-ins: filters, order, pages and ticks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from typing import Any

import param

from dashboard.params import choice, held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage.hand_in_list import HandIn, HandInItem
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.grades import mark_value
from dashboard.teacher.hand_ins.state import ClassHandIns
from dashboard.teacher.marking.words import DescribedHandIn, described, own_work_title
from dashboard.teacher.ordering import in_order
from learning.classroom.work import OUTCOMES
from model.language.messages import Message, Plural, joined
from model.language.reader import ENGLISH

PAGE = 48
COLUMNS = {
    "Pupil": Message("Pupil"),
    "Work": Message("Work", context="of a pupil"),
    "What changed": Message("What changed"),
    "Prediction": Message("Prediction"),
    "Outcome": Message("Outcome"),
    "Conclusion": Message("Conclusion"),
    "Mark": Message("Mark", context="grade"),
    "Sent": Message("Sent"),
}
"""Each heading by its column's name, which is the same in every language."""
FILTERS: dict[str, Callable[[HandIn], object]] = {
    "work": lambda it: it.assignment_id or own_work_title(it),
    "pupil": attrgetter("pupil_id"),
    "outcome": lambda it: _main(it).outcome,
    "marking": lambda it: "marked" if it.is_marked else "replaced" if it.is_superseded else "to mark",
}
_NO_ITEM = HandInItem(0, 0, None, "", "", "", "", "", "", "", 0, "", None, [], None)
EVERY = "every"


@dataclass(frozen=True, eq=False)
class Filtered:
    hand_ins: list[HandIn] = field(default_factory=list)
    """Those that pass the filters, in order."""
    among: int = 0
    choices: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each filter, its labels by value."""
    tally: str = ""


class HandInFilter(State):
    classroom = uses(Classroom)
    class_hand_ins = uses(ClassHandIns)
    filters: dict[str, str] = held({}, doc="By the name of each that is set, its value as text.")
    column: str = choice([*reversed(COLUMNS)])
    falling = param.Boolean(True)
    page = param.Integer(0)
    layout: str = choice(["table", "pictures"])
    ticks: list[int] = held([], doc="In the order of ticking.")
    filtered: Filtered = held(Filtered())

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember_for_page("filters", "column", "falling", "page", "layout", "ticks")
        self._sift()

    @property
    def on_page(self) -> list[DescribedHandIn]:
        return [described(it, self.classroom) for it in self.filtered.hand_ins[self.page * PAGE :][:PAGE]]

    @property
    def ticked(self) -> list[HandIn]:
        """Of those that pass the filters."""
        passing = {it.id: it for it in self.filtered.hand_ins} if self.ticks else {}
        return [passing[number] for number in self.ticks if number in passing]

    def set_filter(self, name: str, value: str) -> None:
        others = {other: it for other, it in self.filters.items() if other != name}
        self.param.update(filters=others if value == EVERY else others | {name: value}, page=0)

    def sort_by(self, column: str) -> None:
        self.param.update(column=column, falling=column == self.column and not self.falling, page=0)

    def turn_to(self, page: int) -> None:
        self.page = max(0, min(page, (len(self.filtered.hand_ins) - 1) // PAGE))

    def lay_out(self, layout: str) -> None:
        self.layout = layout

    def tick(self, hand_in: int, ticked: str) -> None:
        self.ticks = [number for number in self.ticks if number != hand_in] + [hand_in] * (ticked == "true")

    def tick_all(self, ticked: str) -> None:
        self.ticks = [*dict.fromkeys([*self.ticks, *(it.id for it in self.filtered.hand_ins)])] * (ticked == "true")

    @param.depends("class_hand_ins.by_pupil", "filters", "column", "falling", watch=True)
    def _sift(self) -> None:
        classroom, by_pupil = self.classroom, self.class_hand_ins.by_pupil
        if by_pupil is None or not classroom.is_read:
            return
        pupils = classroom.pupils
        found = every = [it for pupil in pupils for it in by_pupil.get(pupil.id, ())]
        choices = self._choices(every, [pupil.id for pupil in pupils])
        for name, value in self.filters.items():
            if value in choices[name]:
                found = [it for it in found if str(FILTERS[name](it)) == value]
        in_turn = sorted(found, key=self._key(), reverse=self.falling)
        self.filtered = Filtered(in_turn, len(every), choices, _tally(found, len(pupils)) if found else "")
        self.turn_to(self.page)

    @param.depends("classroom.pupils", "classroom.shown", "classroom.is_read", "classroom.hide_names", watch=True)
    def _follow_room(self) -> None:
        self._sift()

    def _choices(self, every: list[HandIn], pupils: list[int]) -> dict[str, dict[str, str]]:
        classroom = self.classroom
        works, outcomes = ({*map(FILTERS[name], every)} for name in ("work", "outcome"))
        set_work = {str(it.id): classroom.masked(it.title) for it in reversed(classroom.shown.assignments)}
        titles = sorted((it for it in works if isinstance(it, str)), key=self._said_in_order)
        own_work = {ENGLISH.say(it): Message("Own work: {title}", title=it) for it in titles}
        return {
            "work": {EVERY: Message("All work")} | set_work | own_work,
            "pupil": {EVERY: Message("All pupils")}
            | {str(it): classroom.name_of(classroom.everyone[it]) for it in pupils},
            "outcome": {EVERY: Message("All outcomes")}
            | {it: title for it, title in OUTCOMES.items() if it in outcomes},
            "marking": {EVERY: Message("Marked or not"), "to mark": Message("To mark"), "marked": Message("Marked")},
        }

    def _key(self) -> Callable[[HandIn], Any]:
        """Ties stay by pupil, oldest first."""
        rank = {pupil_id: place for place, pupil_id in enumerate(self.classroom.everyone)}
        endings, mark_order = {name: place for place, name in enumerate(OUTCOMES)}, cache(_mark_order)
        said = cache(self._said_in_order)  # Equal phrases of one column are said alike.
        keys: dict[str, Callable[[HandIn], Any]] = {
            "Pupil": lambda it: (rank[it.pupil_id], it.id),
            "Work": lambda it: (it.assignment_id or 0, [] if it.assignment_id else said(own_work_title(it))),
            "What changed": lambda it: (
                not (changes := _main(it).changes),
                len(changes),
                [*map(said, changes[:1])],
                changes,
            ),
            "Prediction": lambda it: _main(it).prediction.casefold(),
            "Outcome": lambda it: (endings.get((item := _main(it)).outcome, 0), item.goal_time or 0, item.result),
            "Conclusion": lambda it: it.conclusion.casefold(),
            "Mark": lambda it: (it.is_marked, mark_order(it.mark)),
            "Sent": attrgetter("id"),
        }
        return keys[self.column]

    def _said_in_order(self, text: str) -> list[str | int]:
        return in_order(self.session.reader.say(text))


def _mark_order(mark: str) -> tuple[bool, bool, float, list[str | int]]:
    """Numbers by their size, and then the rest."""
    value = mark_value(mark)
    return bool(mark), value is None, value or 0, in_order(mark)


def _main(hand_in: HandIn) -> HandInItem:
    return hand_in.main_item or _NO_ITEM


def _tally(found: list[HandIn], pupils: int) -> str:
    hasty = {it.pupil_id for it in found for item in it.items if len(item.changes) > 1}
    fair = {it.pupil_id for it in found for item in it.items if len(item.changes) == 1} - hasty
    goals = sum(any(item.outcome == "goal" for item in it.items) for it in found)
    sent = Plural("{count} hand-in", "{count} hand-ins", count=len(found))
    senders = Plural(
        "{hand_ins} from {number} of {count} pupil",
        "{hand_ins} from {number} of {count} pupils",
        count=pupils,
        hand_ins=sent,
        number=len({it.pupil_id for it in found}),
    )
    reached = Plural("{count} reached the goal", "{count} reached the goal", count=goals)
    careful = Plural(
        "{count} pupil changed one thing at a time", "{count} pupils changed one thing at a time", count=len(fair)
    )
    return joined((senders, reached if goals else "", careful if hasty or fair else ""), " · ")

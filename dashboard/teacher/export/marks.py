"""The tables of answers, of hand-ins and of marks."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import islice

from dashboard.storage.assignments import Assignment, seeds_of
from dashboard.storage.hand_in_list import HandIn, HandInStep, MarkedAnswer
from dashboard.teacher.export.reading import ClassWork
from dashboard.teacher.grades import OWN_WORK, grades, mark_cell
from dashboard.teacher.ordering import in_order
from learning.classroom.copies import AnswerCopy, step_copy
from learning.exports.tables import Cell, IdCell, Table
from learning.lessons import hiding
from learning.lessons.progress import Record, records_of, steps_done
from model.errors import Refusal
from model.language.messages import Message
from model.language.reader import ENGLISH
from model.pausing import paced
from model.typed_numbers import parse_number

_Rows = Iterator[Sequence[Cell]]
_ANSWER_COLUMNS = (
    *("lesson", "step", "step_title", "step_done", "challenge_met", "question", "asked", "answer", "tries", "right"),
    *("mark", "comment", "unit", "prediction", "class", "hand_in", "version", "latest"),
    *("own_value", "true_value", "hidden_values"),
)
_HAND_IN_COLUMNS = (
    *("class", "assignment", "title", "hand_in", "version", "latest", "received_utc", "late", "source"),
    *("conclusion", "mark", "comment"),
)


def answers_table(found: ClassWork) -> Table:
    """A row for each question of each hand-in, or for a step that has none.

    A pupil who has not handed in an assignment has the rows of their notebook as it is, with no `hand_in`.
    """

    def rows_of(pupil_id: int, title: str, steps: Sequence[HandInStep], sent: HandIn | None) -> _Rows:
        masked, receipt = found.masked, (sent.id, sent.version, not sent.is_superseded) if sent else (None, None, True)
        who, class_name = _who(found, pupil_id), found.class_of(pupil_id).name
        for number, (step, answers) in enumerate(steps, 1):
            about = *who, masked(title), number, masked(step.title), step.status == "done", step.met
            ending = masked(step.prediction), class_name, *receipt
            for _, given, comment, mark in answers:
                said = masked(given.ask), given.asked, _answer_cell(given, masked), given.tries, given.is_right
                marked = mark_cell(masked(mark)) if mark else None, masked(comment)
                yield *about, *said, *marked, given.unit, *ending, given.own_value, given.true_value, step.own_values
            if not answers:
                yield *about, *[None] * 8, *ending, None, None, step.own_values

    def rows() -> _Rows:
        sent = defaultdict[tuple[int | None, int], list[HandIn]](list)
        for hand_in in found.hand_ins:
            if hand_in.assignment_id or hand_in.answers:
                sent[hand_in.assignment_id, hand_in.pupil_id].append(hand_in)
        pupils = _in_order(found)
        for assignment in found.assignments:
            own = {
                it: sent.get((assignment.id, it), [])
                for it in pupils
                if found.pupils[it].class_id == assignment.class_id
            }
            with_steps = found.with_steps([it for versions in own.values() for it in versions])
            progress = cache(partial(found.progress_of, assignment))
            seeds = cache(partial(found.fetch, seeds_of, assignment.id))
            for pupil_id, versions in own.items():
                answered = [(hand_in, steps) for hand_in, steps in islice(with_steps, len(versions)) if steps]
                for hand_in, steps in answered:
                    yield from rows_of(pupil_id, assignment.title, steps, hand_in)
                if not answered and pupil_id in progress():
                    unsent = _unsent(assignment, progress()[pupil_id], seeds().get(pupil_id))
                    yield from rows_of(pupil_id, assignment.title, unsent, None)
        for hand_in, steps in found.with_steps([it for pupil_id in pupils for it in sent[None, pupil_id]]):
            yield from rows_of(hand_in.pupil_id, hand_in.title, steps, hand_in)

    return Table("answers", (*_who_columns(found), *_ANSWER_COLUMNS), rows(), has_users_headings=True)


def hand_ins_table(found: ClassWork) -> Table:
    def rows() -> _Rows:
        for it in found.hand_ins:
            assignment, masked = found.assignment_of(it), found.masked
            is_late = assignment.is_late(it.sent_at) if assignment and assignment.due and it.sent_at else None
            yield (
                *(*_who(found, it.pupil_id), found.class_of(it.pupil_id).name),
                *(masked(assignment.title) if assignment else "", it.title if found.named else ""),
                *(it.id, it.version, not it.is_superseded, it.received_at, is_late, it.source, masked(it.conclusion)),
                *(mark_cell(masked(it.mark)) if it.mark else None, masked(it.comment)),
            )

    return Table("hand-ins", (*_who_columns(found), *_HAND_IN_COLUMNS), rows(), has_users_headings=True)


def marks_table(found: ClassWork) -> Table:
    """The gradebook: a column of marks for each assignment, and then a count of steps for each lesson."""
    own = defaultdict[int, list[HandIn]](list)
    for hand_in in found.hand_ins:
        own[hand_in.pupil_id].append(hand_in)
    titles = {None: OWN_WORK} if any(not it.assignment_id for it in found.hand_ins) else dict[int | None, str]()
    titles |= {it.id: found.masked(it.title) for it in found.assignments}
    lessons = [it for it in found.assignments if not it.is_question and found.with_notebooks]
    counts = {it.id: Message("{title}: steps done of {total}", title=titles[it.id], total=it.steps) for it in lessons}
    headings = list(dict.fromkeys([*titles.values(), *counts.values()]))

    def rows() -> _Rows:
        done = defaultdict[int, dict[str, Cell]](dict)
        for it in paced(lessons):
            if lesson := it.lesson:
                for pupil_id, records in paced(found.progress_of(it).items()):
                    done[pupil_id][counts[it.id]] = steps_done(lesson, records_of(lesson, records))
        for pupil_id in _in_order(found):
            given = grades(own[pupil_id]).items()
            cells = {titles[column]: mark_cell(found.masked(it.mark)) for column, it in given} | done[pupil_id]
            yield *_who(found, pupil_id), found.class_of(pupil_id).name, *map(cells.get, headings)

    return Table("marks", [*_who_columns(found), "class", *headings], rows(), has_users_headings=True)


def _answer_cell(given: AnswerCopy, masked: Callable[[str], str]) -> Cell:
    """A number with a point takes the file's decimal mark, or a German spreadsheet would read 1.120 as thousands."""
    with suppress(Refusal):
        if given.shown and "." in given.answer:
            return parse_number(given.answer, ENGLISH)
    is_choice = given.shown == given.answer and not given.unit
    return masked(given.shown if is_choice else given.answer)


def _who_columns(found: ClassWork) -> list[str]:
    return ["pupil", *found.id_headings]


def _who(found: ClassWork, pupil_id: int) -> list[Cell]:
    """With the id or e-mail address that the class list gave, by which a school's system knows them."""
    school_id, heading = found.pupils[pupil_id].school_id, found.class_of(pupil_id).school_id_heading
    return [found.name_of(pupil_id), *(IdCell(school_id or "") if it == heading else None for it in found.id_headings)]


def _in_order(found: ClassWork) -> list[int]:
    return sorted(found.pupils, key=lambda it: (found.pupils[it].class_id, in_order(found.name_of(it))))


def _unsent(assignment: Assignment, records: dict[int, Record], seed: str | None) -> list[HandInStep]:
    """One who has not begun has no seed, and so no hidden values yet."""
    if not (lesson := assignment.lesson):
        return []
    steps = [replace(it, ranges={}) for it in lesson.steps] if seed is None else hiding.drawn(lesson, seed).steps
    copies = map(step_copy, steps, records_of(lesson, records))
    return [HandInStep(it, [MarkedAnswer(0, given, "", "") for given in it.answers]) for it in copies]

"""What is set for a class. Each function works inside its caller's transaction."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time
from functools import cached_property
from itertools import count
from sqlite3 import Connection

import presets
from dashboard.storage.phrases import facts_column, restored
from learning.classroom.limits import MOST_ASSIGNMENTS
from learning.lessons import lessonfile, progress, questions
from learning.lessons.lesson import Lesson, Question
from learning.lessons.library import for_readers
from learning.lessons.progress import Record
from learning.lessons.reference import LessonReference
from learning.lessons.texts import lesson_text
from model.designs.buildfile import parse_json
from model.errors import Refusal
from model.language.messages import Message, joined

DELETED = Message("That assignment has been deleted.")
_NEXT_TURN = "(SELECT coalesce(max(turn), 0) + 1 FROM assignments)"
_LISTING = """
SELECT id, class_id, title, library, question_number, turn, steps, hold, what_if, is_open, due, spread_shown, result,
    revision, facts, CASE WHEN NOT for_all
        THEN (SELECT json_group_array(pupil_id) FROM assigned_pupils WHERE assignment_id = id) END AS pupils
FROM assignments
"""
_PROGRESS = """
SELECT pupil_id, notebooks.id, step, record FROM notebooks
JOIN people ON people.id = person_id JOIN progress ON notebook_id = notebooks.id
WHERE assignment_id = ? AND pupil_id NOT NULL ORDER BY changed_at, notebooks.id, step
"""
_SAME = """
SELECT id FROM assignments WHERE class_id = ?1 AND file = ?2 AND (question_number IS NULL
    OR is_open AND question_number = (SELECT max(question_number) FROM assignments WHERE class_id = ?1))
"""
_ADOPT = """
UPDATE notebooks SET assignment_id = ?1, removed_at = NULL WHERE assignment_id IS NULL AND (library, person_id) IN (
    SELECT library, people.id FROM assignments JOIN pupils USING (class_id) JOIN people ON pupil_id = pupils.id
    WHERE assignments.id = ?1 AND library NOT IN (SELECT value FROM json_each(?2))
        AND (for_all OR pupils.id IN (SELECT pupil_id FROM assigned_pupils WHERE assignment_id = ?1))
)
"""


class LessonCopy:
    """Reading a file takes a while, so it is done once, when it is first wanted."""

    def __init__(self, file: str, shipped: str | None) -> None:
        self._file, self._shipped = file, shipped

    @cached_property
    def lesson(self) -> Lesson | None:
        with suppress(Refusal):  # A damaged one must not stop the class.
            if (lesson := lessonfile.from_data(parse_json(self._file))).steps:
                return for_readers(lesson, self._shipped)
        return None


@dataclass(frozen=True)
class Assignment:
    """Its fields are those of the assignments table."""

    id: int
    class_id: int
    title: str
    library: str | None
    question_number: int | None
    turn: int
    steps: int
    hold: int
    what_if: bool
    is_open: bool
    due: str | None
    spread_shown: bool
    result: float | None
    revision: int
    pupils: frozenset[int] | None
    """None for the whole class, with any who join later."""
    copy: LessonCopy = field(compare=False, repr=False)
    spread: tuple[float, ...] = ()
    """The class's predictions in order of size, while they are shown."""

    @property
    def lesson(self) -> Lesson | None:
        """None if it is damaged."""
        return self.copy.lesson

    @property
    def reference(self) -> LessonReference:
        return LessonReference("set", str(self.id))

    @property
    def is_question(self) -> bool:
        return self.question_number is not None

    @property
    def question(self) -> Question | None:
        """That which was typed on the spot."""
        return next(iter(self.lesson.steps[0].questions), None) if self.is_question and self.lesson else None

    @property
    def predicted(self) -> Question | None:
        """The question that the class predicts together, if it is one."""
        return question if (question := self.question) and question.when == "before" else None

    @property
    def has_design(self) -> bool:
        return not self.is_question or bool(self.lesson and self.lesson.steps[0].design.things)

    @property
    def due_day(self) -> float | None:
        """The start of that day in UTC, for the `day` macro."""
        return datetime.combine(day, time.min, UTC).timestamp() if (day := _day(self.due)) else None

    def is_late(self, seconds: float) -> bool:
        """A day ends at midnight by this computer's clock."""
        return bool((day := _day(self.due)) and date.fromtimestamp(seconds) > day)

    def is_for(self, pupil_id: int | None) -> bool:
        return self.pupils is None or pupil_id in self.pupils

    def stands_for(self, library: str | None) -> bool:
        """Whether work on the shipped lesson of this name is work on this."""
        return bool(library) and self.library == library and self.is_open and not self.is_question


def by_class(db: Connection, known: Mapping[int, Assignment]) -> dict[int, list[Assignment]]:
    """Oldest first. The files of those that are `known` are not read again."""
    found = defaultdict[int, list[Assignment]](list)
    for it in _listed(db, "ORDER BY id", [], known):
        found[it.class_id].append(replace(it, spread=_spread(db, it)) if it.spread_shown and it.is_open else it)
    return found


def find(db: Connection, assignment_id: int) -> Assignment:
    found = _listed(db, "WHERE id = ?", [assignment_id], {})
    if not found:
        raise Refusal(DELETED)
    return found[0]


def assign(
    db: Connection,
    class_id: int,
    title: str,
    file: str,
    steps: int,
    *,
    library: str | None = None,
    is_question: bool = False,
    pupils: Sequence[int] | None = None,
    due: str = "",
) -> int:
    """The same lesson again is set for these pupils too, and nobody's work is lost.

    The same question again is asked afresh, unless it is the last one and is still open.
    """
    if not db.execute("SELECT 1 FROM classes WHERE id = ?", [class_id]).fetchone():
        raise Refusal("That class has been deleted.")
    if same := db.execute(_SAME, [class_id, file]).fetchone():
        earlier = find(db, number := same[0])
        if not earlier.is_open:
            db.execute("DELETE FROM assigned_pupils WHERE assignment_id = ?", [number])
            _set(db, number, due=None)
        _set(db, number, for_all=pupils is None or (earlier.pupils is None and earlier.is_open))
        set_open(db, number, True)
    else:
        number = _add(db, class_id, title, file, steps, is_question)
        _set(db, number, library=library, for_all=pupils is None)
    members = "SELECT ?, id FROM pupils WHERE class_id = ? AND id IN (SELECT value FROM json_each(?))"
    db.execute(f"INSERT OR IGNORE INTO assigned_pupils {members}", [number, class_id, json.dumps(pupils or [])])
    if due:
        set_due(db, number, due)
    _adopt(db, number)
    return int(number)


def correct(db: Connection, assignment_id: int, question: Question) -> Question | None:
    """Change a question's words, so that each answer still means what it did. Returns the question as it was."""
    before = find(db, assignment_id)
    if not (before.lesson and before.is_question):
        raise Refusal(DELETED)
    if before.question and not questions.means_the_same(before.question, question):
        if any(it.answer(0) for own in progress_of(db, assignment_id).values() for it in own.values()):
            raise Refusal("Pupils have answered, so only the words can be corrected. Send it as a new question.")
        _set(db, assignment_id, spread_shown=False, result=None)
    lesson = questions.checked_lesson(question, before.lesson.steps[0].design)
    title = _numbered(before.question_number, lesson.title)
    _set(db, assignment_id, title=title, facts=facts_column({"title": title}))
    _set(db, assignment_id, file=lessonfile.dumps(lesson), revision=before.revision + 1)
    for _, notebook_id, step, stored in db.execute(_PROGRESS, [assignment_id]).fetchall() if before.question else ():
        record = progress.dumps(questions.reworded(progress.loads(stored), before.question or question, question))
        db.execute("UPDATE progress SET record = ? WHERE notebook_id = ? AND step = ?", [record, notebook_id, step])
    return before.question


def hold_at(db: Connection, assignment_id: int, place: int) -> None:
    db.execute("UPDATE assignments SET hold = max(0, min(?, steps - 1)) WHERE id = ?", [place, assignment_id])


def allow_what_if(db: Connection, assignment_id: int, allowed: bool) -> None:
    _set(db, assignment_id, what_if=allowed)


def set_due(db: Connection, assignment_id: int, due: str) -> None:
    """`due` is a day such as 2027-01-31, or empty."""
    if due and not _day(due):
        raise Refusal("That is not a date.", field="due")
    _set(db, assignment_id, due=due or None)


def set_open(db: Connection, assignment_id: int, is_open: bool) -> None:
    _set(db, assignment_id, is_open=is_open)
    if is_open:
        _bring_forward(db, assignment_id)
        _adopt(db, assignment_id)


def show(db: Connection, assignment_id: int, *, spread: bool, result: float | None = None) -> None:
    """What the class is shown of their predictions. While the spread is not, they can change them."""
    question = find(db, assignment_id).predicted
    if question is None or (question.choices and result is not None and result not in range(len(question.choices))):
        raise Refusal("The question has changed meanwhile.")
    _set(db, assignment_id, spread_shown=spread, result=result)
    _bring_forward(db, assignment_id)


def delete(db: Connection, assignment_id: int) -> None:
    """With its notebooks, hand-ins and marks. A notebook that a pupil began from the library is their own again."""
    db.execute(
        "UPDATE notebooks SET assignment_id = NULL WHERE assignment_id = ? AND library NOT NULL", [assignment_id]
    )
    db.execute("DELETE FROM assignments WHERE id = ?", [assignment_id])


def progress_of(db: Connection, assignment_id: int) -> dict[int, dict[int, Record]]:
    """By pupil and step. Of a pupil's several notebooks, it is the one that `progress.fullest` picks."""
    return {pupil_id: records for pupil_id, (_, records) in _fullest(db, assignment_id).items()}


def seeds_of(db: Connection, assignment_id: int) -> dict[int, str]:
    """By pupil, that of the same notebook."""
    seeds = dict(db.execute("SELECT id, seed FROM notebooks WHERE assignment_id = ?", [assignment_id]).fetchall())
    return {pupil_id: seeds[notebook] for pupil_id, (notebook, _) in _fullest(db, assignment_id).items()}


def _fullest(db: Connection, assignment_id: int) -> dict[int, tuple[str, dict[int, Record]]]:
    found = defaultdict[int, defaultdict[str, dict[int, Record]]](lambda: defaultdict(dict))
    for pupil_id, notebook_id, step, record in db.execute(_PROGRESS, [assignment_id]):
        found[pupil_id][notebook_id][step] = progress.loads(record)
    return {pupil_id: (best := progress.fullest(own), own[best]) for pupil_id, own in found.items()}


def predictions(question: Question, by_pupil: Mapping[int, Mapping[int, Record]]) -> dict[int, float]:
    """By pupil, from what `progress_of` gave."""
    values = {it: questions.predicted_value(question, own.get(0, Record()).answer(0)) for it, own in by_pupil.items()}
    return {pupil_id: value for pupil_id, value in values.items() if value is not None}


def _spread(db: Connection, assignment: Assignment) -> tuple[float, ...]:
    question = assignment.predicted
    return tuple(sorted(predictions(question, progress_of(db, assignment.id)).values())) if question else ()


def _listed(db: Connection, clause: str, values: list[int], known: Mapping[int, Assignment]) -> list[Assignment]:
    found = []
    for row in db.execute(f"{_LISTING} {clause}", values).fetchall():
        if (before := known.get(row["id"])) and before.revision == row["revision"]:
            copy = before.copy
        else:
            file = db.execute("SELECT file FROM assignments WHERE id = ?", [row["id"]]).fetchone()[0]
            copy = LessonCopy(file, None if row["question_number"] else row["library"])
        fields = {**row, "pupils": row["pupils"] and frozenset(json.loads(row["pupils"]))}
        fields["title"] = restored(row["title"], fields.pop("facts"), "title")
        found.append(Assignment(**fields, copy=copy))
    return found


def _add(db: Connection, class_id: int, title: str, file: str, steps: int, is_question: bool) -> int:
    others = db.execute("SELECT title, question_number FROM assignments WHERE class_id = ?", [class_id]).fetchall()
    if len(others) >= MOST_ASSIGNMENTS:
        raise Refusal(
            "This class has had {most} assignments, which is the most. Delete an old one.", most=MOST_ASSIGNMENTS
        )
    number = max((it[1] or 0 for it in others), default=0) + 1 if is_question else None
    title = free_title(_numbered(number, title), [it[0] for it in others])
    statement = f"""INSERT INTO assignments (class_id, title, question_number, steps, hold, file, facts, turn)
        VALUES (?, ?, ?, ?, ?, ?, ?, {_NEXT_TURN})"""
    values = [class_id, title, number, steps, steps - 1, file, facts_column({"title": title})]
    return db.execute(statement, values).lastrowid or 0


def _numbered(number: int | None, title: str) -> str:
    return joined((f"{number}." if number else "", lesson_text(title)))


def free_title(title: str, taken: Sequence[str]) -> str:
    """A title heads a column of the gradebook, and chooses what is exported."""
    used = {it.casefold() for it in taken}
    return next(it for n in count(1) if (it := joined((title, f"({n})")) if n > 1 else title).casefold() not in used)


def _adopt(db: Connection, assignment_id: int) -> None:
    """What pupils who are away have done on the library's copy counts at once. Open pages do the same themselves."""
    db.execute(_ADOPT, [assignment_id, json.dumps(presets.NAMES)])


def _bring_forward(db: Connection, assignment_id: int) -> None:
    """Pupils are shown the latest."""
    db.execute(f"UPDATE assignments SET turn = {_NEXT_TURN} WHERE id = ?", [assignment_id])


def _set(db: Connection, assignment_id: int, **columns: object) -> None:
    settings = ", ".join(f"{name} = ?" for name in columns)
    db.execute(f"UPDATE assignments SET {settings} WHERE id = ?", [*columns.values(), assignment_id])


def _day(text: str | None) -> date | None:
    with suppress(ValueError, TypeError):
        return date.fromisoformat(text or "")
    return None

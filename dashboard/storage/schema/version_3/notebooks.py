"""A person's boards, drafts, answers and conclusions go into notebooks. Their notes keep only settings."""

import json
import secrets
import time
import zlib
from collections import defaultdict
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

import presets
from dashboard.storage.schema.version_3 import boards
from dashboard.storage.schema.version_3.assignments import MovedTask
from dashboard.storage.schema.version_3.boards import DAMAGE, ReleasedBoard
from learning.lessons import library, progress, questions
from learning.lessons.progress import Record
from learning.lessons.reference import LessonReference, StepReference

_MOVED = (
    "lesson.",
    "lessons.",
    "board.",
    "report.",
    "handing.",
    "assignment.",
    "receipts.",
    "task.",
    "writing.lineage",
)


def upgrade(db: Connection, person_id: int, tasks: dict[int, MovedTask]) -> None:
    _Move(db, person_id, tasks).run()


class _Move:
    def __init__(self, db: Connection, person_id: int, tasks: dict[int, MovedTask]) -> None:
        self._db, self._person_id, self._tasks = db, person_id, tasks
        self._pupil_id, self._seen_at = db.execute(
            "SELECT pupil_id, seen_at FROM people WHERE id = ?", [person_id]
        ).fetchone()
        stored = db.execute("SELECT name, value FROM notes WHERE person_id = ? AND json_valid(value)", [person_id])
        self._notes: dict[str, Any] = {name: json.loads(value) for name, value in stored}
        self._of_lesson: dict[LessonReference | None, str] = {}
        """The latest notebook of each lesson, and under None that of the cart lab."""
        self._placed: list[tuple[ReleasedBoard, StepReference]] = []

    def run(self) -> None:
        gone = [(self._person_id, name) for name in self._notes if name.startswith(_MOVED)]
        self._db.executemany("DELETE FROM notes WHERE person_id = ? AND name = ?", gone)
        self._move_boards()
        self._db.execute("DELETE FROM items WHERE person_id = ? AND kind = 'drafts'", [self._person_id])
        query = "SELECT id, kind, about FROM items WHERE person_id = ?"
        for item_id, kind, about in self._db.execute(query, [self._person_id]).fetchall():
            with suppress(*DAMAGE):
                self._place_item(item_id, kind, json.loads(about))
        for name, value in self._notes.items():
            with suppress(*DAMAGE):
                subject, _, own_name = name.partition(".")
                self._move_note(subject, own_name, value)
        for task_id, task in self._tasks.items() if self._pupil_id else ():
            with suppress(*DAMAGE):
                self._move_prediction(task_id, task)

    def _move_boards(self) -> None:
        of_steps = defaultdict[StepReference, list[ReleasedBoard]](list)
        for board in boards.released_boards(self._db, self._person_id):
            if board.reference not in presets.NAMES and (at := self._step(board.reference)):
                of_steps[at].append(board)
            else:
                self._put(StepReference(self._for_machine(board)), board)
        chosen: dict[StepReference, ReleasedBoard] = {}
        for name, value in self._notes.items():
            with suppress(*DAMAGE):
                if name.startswith("board.") and value and (at := self._step(name.removeprefix("board."))):
                    alone = ReleasedBoard(str(value[0]), "", [str(value[1])], self._seen_at)
                    chosen[at] = next((it for it in reversed(of_steps[at]) if it.build == alone.build), alone)
        for at, own in of_steps.items():
            self._put(at, board := chosen.get(at) or own[-1])
            self._note_work(at.notebook, board.used_at)
            for other in (it for it in own if it is not board):
                self._placed.append((other, at))
                if other.draft:  # A step has one board, so an earlier try at it becomes a saved build.
                    statement = "UPDATE items SET kind = 'saves' WHERE person_id = ? AND id = ?"
                    self._db.execute(statement, [self._person_id, other.draft["id"]])
        pages = [(self._person_id, page, *at, used_at) for board, at in self._placed for page, used_at in board.pages]
        self._db.executemany("INSERT OR REPLACE INTO pages VALUES (?, ?, ?, ?, ?)", pages)

    def _for_machine(self, board: ReleasedBoard) -> str:
        starter, draft = board.reference if board.reference in presets.NAMES else None, board.draft
        is_untouched = starter and not (board.builds[1:] or board.prediction or board.attempts)
        changed_at = draft["made_at"] if draft else None if is_untouched else board.used_at
        notebook = self._add(library=starter, changed_at=changed_at, removed_at=draft and draft["removed_at"])
        if starter and not (draft and draft["removed_at"]):
            self._of_lesson[LessonReference("library", starter)] = notebook
        return notebook

    def _put(self, at: StepReference, board: ReleasedBoard) -> None:
        boards.write(self._db, *at, board)
        self._db.execute("UPDATE notebooks SET opened_at = ? WHERE id = ?", [board.used_at, at.notebook])
        self._placed.append((board, at))

    def _place_item(self, item_id: str, kind: str, about: dict[str, Any]) -> None:
        at = None
        if kind == "trials":
            at = StepReference(self._notebook(None) or "")
        elif kind == "tables":
            at = self._of_lineage(about.pop("lineage", "")) or self._step(about.get("origin"))
            about.pop("origin", None)
        elif kind == "saves" and about.get("starter") not in presets.NAMES:
            at = self._step(about.pop("starter", None))
        elif kind == "traces" and "attempt" in about:
            reference = about["attempt"].pop(1) or ""
            ran_on = (
                at
                for board, at in reversed(self._placed)
                if board.reference == reference and about["build"] in board.builds
            )
            at = next(ran_on, None) or self._step(reference)
        statement = "UPDATE items SET about = ? WHERE person_id = ? AND id = ?"
        if kind in ("tables", "saves", "traces"):
            self._db.execute(statement, [json.dumps(about), self._person_id, item_id])
        if at:
            self._db.execute("INSERT INTO notebook_items VALUES (?, ?, ?, ?)", [self._person_id, item_id, *at])
            self._note_work(at.notebook)

    def _move_note(self, subject: str, name: str, value: Any) -> None:
        match subject, name:
            case "lesson", _ if value and (notebook := self._notebook_named(name)):
                for step, record in value.items():
                    self._put_record(StepReference(notebook, int(step)), progress.loads(json.dumps(record)))
                if name not in presets.NAMES:
                    self._note_work(notebook)
            case "report", _:
                if value.get("author"):
                    self._set_note("report.author", value["author"])
                if value.get("question") or value.get("conclusion"):
                    notebook = self._notebook(None) if name == "carts" else self._notebook_named(name)
                    self._write(notebook or self._latest(own=True), value.get("question"), value.get("conclusion"))
            case "handing", "conclusion" if value:
                self._write(self._being_handed_in(), "", value)
            case "handing", "ticked" if value:
                ticked = json.dumps(dict.fromkeys(value, True))
                self._db.execute("UPDATE notebooks SET ticked = ? WHERE id = ?", [ticked, self._being_handed_in()])
            case "receipts", "seen":
                self._note_seen(value)
            case "assignment", "put_away":
                for task in self._tasks.values():
                    if task.checksum == value:
                        self._set_note("strip.put_away", task.news)
            case "task", "question" if value not in (it.question and it.question.ask for it in self._tasks.values()):
                for typed in ("question", "kind", "choices", "unit"):
                    if f"task.{typed}" in self._notes:
                        self._set_note(f"question.{typed}", self._notes[f"task.{typed}"])
            case "lessons", "cart_origin" if at := self._step(value):
                self._set_note("carts.step", at)
            case "writing", "lineage" if at := self._of_lineage(value):
                self._set_note("writing.notebook", at.notebook)
            case "map", "work" if at := self._of_lineage(value) or self._shown(value):
                self._set_note("map.work", str(at))

    def _move_prediction(self, task_id: int, task: MovedTask) -> None:
        """As it was typed, if that is what was sent or nothing was."""
        query = "SELECT value FROM predictions WHERE task_id = ? AND pupil_id = ?"
        sent = self._db.execute(query, [task_id, self._pupil_id]).fetchone()
        answer = "" if task.spread_shown and not sent else self._notes.get("assignment.typed", {}).get(str(task_id), "")
        if task.question and sent and questions.predicted_value(task.question, answer) != sent[0]:
            answer = task.question.choices[int(sent[0])] if task.question.choices else f"{sent[0]:.12g}"
        if answer and (notebook := self._notebook(LessonReference("set", str(task.assignment_id)))):
            self._put_record(StepReference(notebook), Record({"0": answer}, opened=True))
            self._note_work(notebook)

    def _note_seen(self, checksums: dict[str, int]) -> None:
        for number, checksum in checksums.items():
            reply = self._db.execute("SELECT comment, mark FROM marks WHERE hand_in_id = ?", [number]).fetchone()
            if reply and zlib.crc32(repr(tuple(reply)).encode()) == checksum:
                self._db.execute("UPDATE marks SET read_revision = revision WHERE hand_in_id = ?", [number])

    def _being_handed_in(self) -> str:
        if task := self._tasks.get(self._notes.get("handing.task_id", 0)):
            return self._notebook(LessonReference("set", str(task.assignment_id))) or ""
        return (self._notes.get("handing.kind") == "trial" and self._notebook(None)) or self._latest(own=False)

    def _write(self, notebook: str, question: str | None, conclusion: str | None) -> None:
        """Two conclusions that meet in one notebook both stay."""
        before = self._db.execute("SELECT question, conclusion FROM notebooks WHERE id = ?", [notebook]).fetchone()
        joined = "\n\n".join(filter(None, dict.fromkeys([before[1], conclusion or ""])))
        statement = "UPDATE notebooks SET question = ?, conclusion = ?, removed_at = NULL WHERE id = ?"
        self._db.execute(statement, [str(question or before[0]), joined, notebook])
        self._note_work(notebook)

    def _latest(self, *, own: bool) -> str:
        """The notebook that was used last; with `own`, of those that are no starter's."""
        used = sorted(self._placed, key=lambda it: (it[0].used_at, bool(it[0].pages)), reverse=True)
        found = (at.notebook for board, at in used if not (own and board.reference in presets.NAMES))
        return next(found, None) or self._add()

    def _of_lineage(self, lineage: object) -> StepReference | None:
        return next((at for board, at in reversed(self._placed) if board.lineage == lineage), None)

    def _shown(self, reference: object) -> StepReference | None:
        return next((at for board, at in reversed(self._placed) if board.reference == reference), None)

    def _step(self, reference: object) -> StepReference | None:
        """None unless it names a step of a lesson that is still there."""
        lesson, _, number = reference.partition(":") if isinstance(reference, str) else ("", "", "")
        notebook = self._notebook_named(lesson)
        return StepReference(notebook, int(number) if number.isdecimal() else 0) if notebook else None

    def _notebook_named(self, lesson: str) -> str | None:
        reference = LessonReference.parse(lesson)
        if reference and reference.kind == "set":  # The id of a deleted one may be a question's now.
            found = self._db.execute("SELECT 1 FROM set_lessons WHERE id = ?", [reference.lesson_id]).fetchone()
            return self._notebook(reference) if found else None
        return self._notebook(reference) if reference else None

    def _notebook(self, lesson: LessonReference | None) -> str | None:
        """None if the lesson is no longer there."""
        if lesson in self._of_lesson:
            return self._of_lesson[lesson]
        values: dict[str, object] = {"is_cart_lab": True}
        match lesson:
            case "library", name:
                values = {"library": name} if name in library.NAMES else {}
            case "set", number:
                found = self._db.execute("SELECT id FROM assignments WHERE id = ?", [number]).fetchone()
                values = {"assignment_id": found[0]} if found else {}
            case "own", item_id:
                query = "SELECT 1 FROM items WHERE person_id = ? AND id = ?"
                values = (
                    {"written_id": item_id} if self._db.execute(query, [self._person_id, item_id]).fetchone() else {}
                )
        return self._of_lesson.setdefault(lesson, self._add(**values)) if values else None

    def _add(self, **values: object) -> str:
        values |= {"id": secrets.token_hex(12), "person_id": self._person_id}
        values |= {"seed": ""}  # Its readings were taken with the lesson's own hidden values.
        statement = f"INSERT INTO notebooks ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
        self._db.execute(statement, list(values.values()))
        return str(values["id"])

    def _note_work(self, notebook: str, at: float | None = None) -> None:
        statement = "UPDATE notebooks SET changed_at = coalesce(changed_at, ?) WHERE id = ?"
        self._db.execute(statement, [at or self._seen_at or time.time(), notebook])

    def _put_record(self, at: StepReference, record: Record) -> None:
        self._db.execute("INSERT OR REPLACE INTO progress VALUES (?, ?, ?)", [*at, progress.dumps(record)])

    def _set_note(self, name: str, value: object) -> None:
        self._db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", [self._person_id, name, json.dumps(value)])

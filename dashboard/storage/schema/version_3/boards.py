"""Version 2 had one undo history for each page, across designs, and a draft of each design. These are cut apart."""

import json
import secrets
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from sqlite3 import Connection, Row

DAMAGE = (ValueError, TypeError, LookupError, AttributeError)


@dataclass(eq=False)
class ReleasedBoard:
    lineage: str
    """The same through a design's edits."""
    reference: str
    """Its starter's name, or its step as in "set-7:2", or empty."""
    builds: list[str]
    used_at: float
    position: int = 0
    draft: Row | None = None
    prediction: str = ""
    attempts: list[list[object]] = field(default_factory=list)
    on_board: str | None = None
    pages: list[tuple[str, float]] = field(default_factory=list)

    @property
    def build(self) -> str:
        return self.builds[self.position]


def released_boards(db: Connection, person_id: int) -> list[ReleasedBoard]:
    """The one that was used last is at the end."""
    steps = {row["id"]: row for row in db.execute("SELECT * FROM steps WHERE person_id = ?", [person_id])}
    found: dict[tuple[str, str], ReleasedBoard] = {}
    for bench in db.execute("SELECT * FROM benches WHERE person_id = ? ORDER BY used_at", [person_id]).fetchall():
        with suppress(*DAMAGE):
            for board in _of_bench(bench, [steps[it] for it in json.loads(bench["steps"]) if it in steps]):
                if same := found.get((board.lineage, board.build)):
                    board.pages, board.attempts = same.pages + board.pages, board.attempts or same.attempts
                    board.prediction = board.prediction or same.prediction
                found[board.lineage, board.build] = board
    for draft in db.execute("SELECT * FROM items WHERE person_id = ? AND kind = 'drafts'", [person_id]).fetchall():
        lineage, reference = draft["id"], ""
        with suppress(*DAMAGE):
            about = json.loads(draft["about"])
            lineage, reference = str(about.get("lineage", lineage)), str(about.get("starter") or "")
        alone = ReleasedBoard(lineage, reference, [draft["content"]], draft["made_at"])
        found.setdefault((lineage, draft["content"]), alone).draft = draft
    return sorted(found.values(), key=lambda it: (it.used_at, bool(it.pages)))


def write(db: Connection, notebook_id: str, step: int, board: ReleasedBoard) -> None:
    ids = [secrets.token_hex(8) for _ in board.builds]
    db.executemany(
        "INSERT INTO undo_steps VALUES (?, ?, ?)", [(notebook_id, *it) for it in zip(ids, board.builds, strict=True)]
    )
    row = board.build, json.dumps(ids), board.position, board.prediction, json.dumps(board.attempts), board.on_board
    db.execute("INSERT INTO boards VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", [notebook_id, step, board.used_at, *row])


def _of_bench(bench: Row, steps: list[Row]) -> list[ReleasedBoard]:
    by_lineage = defaultdict[str, list[Row]](list)
    for step in steps:
        by_lineage[step["lineage"]].append(step)
    boards = {
        lineage: ReleasedBoard(
            lineage, own[-1]["starter"] or "", [it["build"] for it in own], bench["used_at"], len(own) - 1
        )
        for lineage, own in by_lineage.items()
    }
    present = steps[bench["position"] if bench["position"] in range(len(steps)) else -1]
    shown = boards[present["lineage"]]
    shown.position = by_lineage[shown.lineage].index(present)
    shown.pages = [(bench["page"], bench["used_at"])]
    with suppress(*DAMAGE):
        about = json.loads(bench["about"])
        shown.prediction, shown.on_board = str(about["prediction"]), about["on_board"] and str(about["on_board"])
        for attempt_id, (_, lineage, reference, build), prediction, ran_at, _ in about["attempts"]:
            alone = ReleasedBoard(lineage, reference or "", [build], bench["used_at"])
            boards.setdefault(lineage, alone).attempts.append([attempt_id, build, prediction, ran_at])
    return list(boards.values())

"""What a pupil has in front of them, as a picture. It holds no name, not even the design's."""

import json
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from dashboard.classroom import pictures
from dashboard.classroom.school import School
from dashboard.shelf.state import as_it_runs
from dashboard.workbench.playback import drawing
from model import buildfile
from model.carts import Carts
from model.design import Design
from model.errors import Refusal
from model.run import Run

_LEFT_ON_BENCH = """
SELECT build, starter FROM people JOIN benches ON benches.person_id = people.id
JOIN steps ON steps.person_id = people.id
    AND steps.id = CASE WHEN json_valid(benches.steps) THEN json_extract(benches.steps, '$[' || position || ']') END
WHERE pupil_id = ? ORDER BY used_at DESC LIMIT 1
"""


@dataclass(frozen=True, eq=False)
class Board:
    picture: dict[str, Any]
    """For the `picture` macro of teacher/macros.html."""
    design: Design | None = None
    was_run: bool = False


NO_BOARD = Board({})


def of_design(design: Design, run: Run | None = None) -> Board:
    """One that has been run is shown as the run left it."""
    ran = json.loads(pictures.of_run(run)) if run else {}
    shows = {"things": drawing(design)["things"], "poses": ran.get("poses"), "trail": ran.get("trail")}
    return Board({"shows": htmlsafe_json_dumps(shows, separators=(",", ":"))}, design, run is not None)


def of_step(school: School, build: str | None, origin: str | None) -> Board:
    try:
        return of_design(as_it_runs(school, origin, buildfile.loads(build))) if build else NO_BOARD
    except Refusal:
        return NO_BOARD


def of_carts(inputs: dict[str, float]) -> Board:
    collision = Carts(**inputs).collision()
    before, after = ([float(it.a.velocity), float(it.b.velocity)] for it in (collision.before, collision.after))
    return Board({"inputs": inputs, "before": before, "after": after})


def left_by(db: Connection, pupil_id: int) -> tuple[str | None, str | None]:
    """The build file that was on a pupil's workbench last, and its origin."""
    row = db.execute(_LEFT_ON_BENCH, [pupil_id]).fetchone()
    return tuple(row) if row else (None, None)

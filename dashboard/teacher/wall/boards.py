"""What a pupil has in front of them, as a picture. It holds no name, not even the design's."""

import json
from dataclasses import dataclass
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

import presets
from dashboard.builder.workbench.playback import drawing
from dashboard.session.lessons import as_it_runs
from dashboard.storage.school import School
from learning.classroom import pictures
from learning.lessons.reference import LessonReference
from model.carts import Carts
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal
from model.runs.run import Run


@dataclass(frozen=True, eq=False)
class BoardPicture:
    picture: dict[str, Any]
    """For the `picture` macro of teacher/macros.html."""
    design: Design | None = None
    was_run: bool = False

    @property
    def name(self) -> str:
        return presets.shown_name(self.design.name) if self.design else ""


NO_BOARD = BoardPicture({})


def of_design(design: Design, run: Run | None = None) -> BoardPicture:
    """One that has been run is shown as the run left it."""
    ran = json.loads(pictures.of_run(run)) if run else {}
    shows = {"things": drawing(design)["things"], "poses": ran.get("poses"), "trail": ran.get("trail")}
    return BoardPicture({"shows": htmlsafe_json_dumps(shows, separators=(",", ":"))}, design, run is not None)


def of_step(
    school: School, build: str | None, reference: LessonReference | None = None, number: int = 0, seed: str = ""
) -> BoardPicture:
    try:
        return of_design(as_it_runs(school, reference, number, seed, buildfile.loads(build))) if build else NO_BOARD
    except Refusal:
        return NO_BOARD


def of_carts(inputs: dict[str, float]) -> BoardPicture:
    collision = Carts(**inputs).collision()
    before, after = ([float(it.a.velocity), float(it.b.velocity)] for it in (collision.before, collision.after))
    return BoardPicture({"inputs": inputs, "before": before, "after": after})

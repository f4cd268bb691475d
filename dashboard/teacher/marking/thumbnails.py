"""What the `picture` macro draws of a hand-in: a board as the run left it, two carts before and after, or a graph."""

from collections.abc import Iterable
from sqlite3 import Row
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from dashboard.builder.workbench.playback import drawing
from dashboard.session.session import Session
from dashboard.session.units import UnitsSetting
from dashboard.storage import hand_ins
from dashboard.storage.school import School
from learning.classroom import pictures
from learning.results.analysis import analysis_of
from learning.results.picture import picture
from model.errors import Refusal
from model.pausing import paced
from model.units import Units

Thumbnail = dict[str, Any]


async def thumbnails(session: Session, ids: Iterable[int]) -> dict[int, Thumbnail]:
    """Of those that still exist."""
    rows = await session.shared(School).read(hand_ins.pictures, list(ids))
    units = session.state(UnitsSetting).units
    return await session.jobs.do(lambda: {row["id"]: _thumbnail(row, units) for row in paced(rows)})


def _thumbnail(row: Row, units: Units) -> Thumbnail:
    try:
        found = pictures.opened(row["kind"], row["setup"], row["picture"])
    except Refusal:
        return {"damaged": True}
    if results := found.get("results"):
        analysis = analysis_of({"": results}, results.plot, units)
        flagged = sum(point.flagged for point in analysis.graph.points)
        notes = [f"{it.name}: {it.text}" for it in analysis.constants]
        return {"graph": picture(analysis), "notes": notes + [f"Rows with another change: {flagged}"] * bool(flagged)}
    if "design" not in found:
        return found
    shows = {"things": drawing(found["design"])["things"], "poses": found["poses"], "trail": found["trail"]}
    return {"shows": htmlsafe_json_dumps(shows, separators=(",", ":")), "notes": found.get("notes", [])}

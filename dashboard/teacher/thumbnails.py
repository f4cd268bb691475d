"""What the `picture` macro draws of a hand-in: a board as the run left it, or two carts before and after."""

from collections.abc import Iterable
from sqlite3 import Row
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from dashboard.classroom import handins, pictures
from dashboard.classroom.school import School
from dashboard.visit.visit import Visit
from dashboard.workbench.playback import drawing
from model.errors import Refusal
from model.pausing import paced

Thumbnail = dict[str, Any]


async def thumbnails(visit: Visit, ids: Iterable[int]) -> dict[int, Thumbnail]:
    """Of those that still exist."""
    rows = await visit.shared(School).read(handins.pictures, list(ids))
    return await visit.errands.do(lambda: {row["id"]: _thumbnail(row) for row in paced(rows)})


def _thumbnail(row: Row) -> Thumbnail:
    try:
        found = pictures.opened(row["kind"], row["setup"], row["picture"])
    except Refusal:
        return {"damaged": True}
    if "design" not in found:
        return found
    shows = {"things": drawing(found["design"])["things"], "poses": found["poses"], "trail": found["trail"]}
    return {"shows": htmlsafe_json_dumps(shows, separators=(",", ":")), "notes": found.get("notes", [])}

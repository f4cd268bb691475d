"""What the `picture` macro draws of handed-in work: a board as the run left it, two carts, or a graph."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from sqlite3 import Row
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from dashboard.builder.workbench.playback import drawing
from dashboard.session.session import Session
from dashboard.storage import hand_ins
from dashboard.storage.school import School
from learning.classroom import pictures
from learning.lessons.lesson import LessonStep
from learning.results import words
from learning.results.analysis import analysis_of
from learning.results.picture import picture
from learning.results.values import values_of
from model.designs import buildfile
from model.errors import Refusal
from model.language.messages import Message, joined
from model.pausing import paced
from model.units import Units

Thumbnail = dict[str, Any]


async def thumbnails(session: Session, item_ids: Iterable[int]) -> dict[int, Thumbnail]:
    """Of those that still exist. A graph is drawn for the session's reader as it is now."""
    rows = await session.shared(School).read(hand_ins.pictures, list(item_ids))
    reader = session.reader

    def drawn() -> dict[int, Thumbnail]:
        with reader.reading():
            return {row["id"]: _thumbnail(row, reader.units) for row in paced(rows)}

    return await session.jobs.do(drawn)


def board_thumbnails(builds: Sequence[str], of_items: Mapping[int, Thumbnail]) -> dict[int, Thumbnail]:
    """By step, of those boards that no run's picture shows."""
    shown, found = [it["design"].things for it in of_items.values() if "shows" in it], {}
    for step, build in paced(enumerate(builds)):
        with suppress(Refusal):
            if build and (design := buildfile.reopened(build)).things not in shown:
                found[step] = {"shows": _json({"things": drawing(design)["things"]})}
    return found


def framed(found: Thumbnail, step: LessonStep | None) -> Thumbnail:
    """In its step's frame, unless a pupil could have built outside that."""
    if not (step and step.frame and step.has_locks and "shows" in found) or any(step.kit.values()):
        return found
    return found | {"shows": _json(json.loads(found["shows"]) | {"frame": step.frame})}


def _thumbnail(row: Row, units: Units) -> Thumbnail:
    try:
        found = pictures.opened(row["kind"], row["setup"], row["picture"])
    except Refusal:
        return {"damaged": True}
    if results := found.get("results"):
        analysis = analysis_of({"": results}, results.plot, units)
        flagged = sum(point.flagged for point in analysis.graph.points)
        notes = [joined((it.name, it.text), ": ") for it in analysis.constants]
        # It is drawn here, off the server's loop, and again only if a name must go from a title.
        graph, titles = cache(partial(picture, analysis)), (analysis.graph.across.title, analysis.graph.up.title)
        graph(*titles)
        return {
            "graph": graph,
            "titles": titles,
            "notes": notes + [Message("Rows with another change: {number}", number=flagged)] * bool(flagged),
            "headings": [(it.title, words.source(it.column)) for it in values_of(results, units).values()],
            "rows": list(zip(words.cells(results, units), (it.left_out for it in results.rows), strict=True)),
            "has_no_board": not results.needs_board,
        }
    if "design" not in found:
        return found
    shows = {"things": drawing(found["design"])["things"], "poses": found["poses"], "trail": found["trail"]}
    return {"shows": _json(shows), "notes": found.get("notes", []), "design": found["design"]}


def _json(shows: object) -> str:
    return htmlsafe_json_dumps(shows, separators=(",", ":"))

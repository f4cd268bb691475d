"""What a run says of itself."""

import math
from collections.abc import Iterator
from typing import Final

from model.geometry.pieces import Point
from model.language import amounts
from model.language.messages import Message
from model.language.reader import Phrase, Reader
from model.parts import Part
from model.runs.run import Run

AT_LIMIT: Final = Message(
    "This machine is too busy to work out any further, so the run stops here. Try fewer moving parts."
)


class _Coordinate(Phrase, kind="coordinate"):
    """In pixels it has no unit, as trace files hold it."""

    __slots__ = ()

    @staticmethod
    def write(reader: Reader, value: float) -> str:
        amount = amounts.fixed(value, 1, "px")
        return reader.say(amount if reader.units.is_si else amount.number)


def moved_note(part: Part, place: Point) -> str:
    return Message(
        "{thing} was inside something, so it starts at the nearest free place: x {x}, y {y}.",
        thing=part.label,
        x=_Coordinate.of(place[0]),
        y=_Coordinate.of(place[1]),
    )


def skid_note(part: Part) -> str:
    return Message(
        "{thing} has too little friction to roll, so it skids. Give it more friction to make it roll.", thing=part.label
    )


def moved_together_note(part: Part) -> str:
    return Message(
        "{thing} or something fixed to it was inside another thing, so they start at the nearest free place.",
        thing=part.label,
    )


def wheelspin_note(part: Part) -> str:
    return Message("{thing} skids, because its motor turns it harder than it can grip.", thing=part.label)


def lock_note(part: Part) -> str:
    return Message("{thing} cannot turn, because the other joints lock it.", thing=part.label)


def possible_notes(run: Run) -> Iterator[str]:
    """Each that a run of this design and this start can have."""
    yield AT_LIMIT
    yield from (lock_note(thing) for thing in run.design.things if thing.anchors() or thing.pitch_radius)
    for name, track in run.tracks.items():
        part, start = run.design.find(name), (float(track.x[0]), float(track.y[0]))
        yield from (skid_note(part), wheelspin_note(part), moved_together_note(part))
        if math.dist(start, (part.x, part.y)):
            yield moved_note(part, start)

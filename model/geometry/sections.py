"""A line of straight and round sections, each of which starts where the last ended and in the same direction.

It is written as each section's length in px and its clockwise bend in degrees: "60 0; 130 -85". It starts at 0, 0 and
heads along x. Given a `Formula` for that text, these functions leave the work to builder/board/sections.js.
"""

import math
import re
from functools import lru_cache
from typing import NamedTuple, cast

from model.errors import Refusal, quote
from model.geometry.formula import applied, is_formula
from model.geometry.pieces import Look, Piece, offset, rod
from model.language import amounts

MOST_SECTIONS = 60
"""In one track."""
MOST_SECTIONS_IN_ALL = 600
"""In one design. With the most that its other parts can have, they fit the engine's store of shapes."""
LONGEST_IN_ALL = 7000
"""px in one track, which is more than the page lets one stroke have. The cost of its outline grows with its length."""
SHORTEST, LONGEST = 8.0, 3000.0
TIGHTEST = 20.0
"""px. At a quarter of the size, the engine still sees each join, and a bend still has an inside."""
_NUMBER = r"([-+]?[0-9]{1,9}(?:[.,][0-9]{1,20})?)"
_SAMPLES = 16


class Section(NamedTuple):
    length: float
    bend: float


class Station(NamedTuple):
    """A place on the line, and the degrees of its direction there."""

    x: float
    y: float
    heading: float


_START = Station(0.0, 0.0, 0.0)


@lru_cache(maxsize=256)
def sections_in(text: str) -> tuple[Section, ...]:
    """Each number is taken to the nearest tenth, so that no arc is too nearly straight to collide exactly."""
    entries = text.rstrip("; ").split(";")
    if len(entries) > MOST_SECTIONS:
        raise Refusal(
            "There are {number} sections; at most {most} are allowed.", number=len(entries), most=MOST_SECTIONS
        )
    sections = tuple(_section(entry.strip(), number) for number, entry in enumerate(entries, 1))
    if sum(it.length for it in sections) > LONGEST_IN_ALL:
        raise Refusal("The sections' lengths may add up to {most} at most.", most=LONGEST_IN_ALL)
    return sections


def _section(entry: str, number: int) -> Section:
    if not (found := re.fullmatch(rf"{_NUMBER} +{_NUMBER}", entry)):
        raise Refusal(
            "Section {number} is {typed}; it must be a length and a bend, such as 120 -45.",
            number=number,
            typed=quote(entry),
        )
    length, bend = (round(float(it.replace(",", ".")), 1) + 0.0 for it in found.groups())
    if not SHORTEST <= length <= LONGEST:
        raise Refusal(
            "Section {number} is {typed}; its length must be from {low} to {high}.",
            number=number,
            typed=quote(entry),
            low=amounts.exact(SHORTEST, "").number,
            high=amounts.exact(LONGEST, "").number,
        )
    if abs(bend) > (most := min(360.0, math.floor(10 * math.degrees(length / TIGHTEST)) / 10)):
        raise Refusal(
            "Section {number} is {typed}; at that length it may bend up to {angle}.",
            number=number,
            typed=quote(entry),
            angle=amounts.exact(most, "°"),
        )
    return Section(length, bend)


def spelt(sections: tuple[Section, ...]) -> str:
    return "; ".join(f"{length:g} {bend:g}" for length, bend in sections)


def _after(start: Station, length: float, bend: float) -> Station:
    half = math.radians(bend) / 2
    chord = length * math.sin(half) / half if half else length
    return Station(*offset(start[:2], start.heading + bend / 2, chord), start.heading + bend)


def station(text: str, share: float, scale: float = 1, way: float = 1) -> Station:
    """This share of the way along. A `way` of -1 turns every bend the other way."""
    if is_formula(text):
        return Station(*(applied(name, text, share, scale, way) for name in Station._fields))
    here, left = _START, share * sum(it.length for it in sections_in(text))
    for length, bend in sections_in(text):
        taken = min(left / length, 1.0)
        here, left = _after(here, taken * length * scale, taken * bend * way), max(left - length, 0.0)
    return here


def furthest(text: str) -> float:
    """About what share of the way along it is furthest from its start."""
    if is_formula(text):
        return applied("furthest", text)
    # The first section's middle is never the start, even if the line comes round and round to it.
    shares = [sections_in(text)[0].length / 2 / sum(it.length for it in sections_in(text))]
    shares += [(step + 1) / _SAMPLES for step in range(_SAMPLES)]
    return max(shares, key=lambda share: math.hypot(*station(text, share)[:2]))


def laid(look: Look, thickness: float, text: str, scale: float, way: float) -> list[Piece]:
    """A piece for each section."""
    if is_formula(text):
        return cast(list[Piece], applied("laid", look._asdict(), thickness, text, scale, way))
    pieces, here, arc = [], _START, look._replace(form="arc")
    for length, bend in ((it.length * scale, it.bend * way) for it in sections_in(text)):
        if bend:
            radius = length / math.radians(bend)
            first = here.heading - 90 if bend > 0 else here.heading + bend + 90
            centre = offset(here[:2], here.heading, 0, radius)
            pieces.append(Piece(arc, *centre, 2 * abs(radius), thickness, first, thickness / 2, abs(bend)))
        else:
            pieces.append(rod(look, 0, length, thickness, here.heading, here[:2]))
        here = _after(here, length, bend)
    return pieces

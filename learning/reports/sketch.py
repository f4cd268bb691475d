"""The report's drawings of a board, as SVG paths; and how each of several traces is told from the others."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from learning.charts.svg import points
from learning.comparing.changes import Change
from model.designs.design import Design
from model.designs.drawing import TOOTH_HEIGHT, pieces_by_id, teeth
from model.geometry.board import FLOOR
from model.geometry.bodies import Motion
from model.geometry.pieces import BELL_SIDE, Look, Piece, Point, Pose, disc, offset
from model.parts import Part
from model.runs import outlines
from model.runs.run import Run

# Mid tones that show on light and dark. Six colours and five dashes give thirty different pairs.
# The sixth has the dashes of the first, so its colour is far from the first's.
_COLOURS = ("#2f7fe0", "#0f9d6c", "#b25fd6", "#0a9db3", "#7d8799", "#a38700")
_DASHES = ((9, 5), (2, 4), (11, 4, 2, 4), (18, 5), (7, 3, 2, 3, 2, 3))
PALETTE = {
    "ball": "#d81b60",
    "ramp": "#dba25a",
    "domino": "#1478c8",
    "wheel": "#d1a800",
    "pendulum": "#5c3cbd",
    "goal": "#008a66",
    "block": "#c98d55",
    "lever": "#8f4f28",
    "spring": "#55901a",
    "pulley": "#0c9494",
    "gate": "#a445f6",
    "rope": "#8a5a14",
    "gear": "#5c7394",
    "push": "#d12f2f",
    "air": "#2490b8",
    "steel": "#5a6780",
    "bell": "#c98a06",
    "mark": "#fff",
    "paint-red": "#d93232",
    "paint-orange": "#ee7d16",
    "paint-yellow": "#e6b800",
    "paint-green": "#2f9e44",
    "paint-blue": "#1c6fe0",
    "paint-purple": "#8347d6",
    "paint-pink": "#ec5fa8",
}
"""The page's light colours, by a look's token. Any other token is drawn in ink."""
_INK = "#16233a"
_COIL_TURNS = 6
_TOOTH = ((-0.31, -1), (-0.14, 1), (0.14, 1), (0.31, -1))
_PAINT = {"coil": (0.0, 2.5), "zone": (0.14, 2.5), "stream": (0.08, 0.0), "gear": (0.14, 1.5)}
_UNDERFOOT = 1.0
"""px from a base within which something holds it up."""


@dataclass(frozen=True)
class Style:
    colour: str
    dash: tuple[int, ...]


@dataclass(frozen=True)
class Figure:
    path: str
    colour: str
    fill: float
    """Its opacity."""
    line: float
    """The width of its outline."""
    edge: str
    """The colour of that."""


def style(index: int) -> Style:
    """How the trace at this place in a comparison is drawn. None is solid, as the live run is."""
    return Style(_COLOURS[index % len(_COLOURS)], _DASHES[index % len(_DASHES)])


def figures(run: Run, sample: int) -> list[Figure]:
    """The whole machine in one sample, in the order of drawing."""
    things = run.design.things
    fixed = [outlines.outline(it) for it in things if it.body().motion is Motion.FIXED and it.is_solid]
    drawn = pieces_by_id(run.design, run.poses(sample))
    pieces = [piece for part in things for piece in drawn[part.id] if not (piece.prop and _stands_on(part, fixed))]
    return [_figure(piece) for piece in sorted(pieces, key=lambda piece: piece.look.layer)]


def changed_outline(design: Design, changes: Sequence[Change]) -> str:
    """One path around all in the second design that these changes touched, as it starts."""
    differences = (value for change in changes for value in change.differences)
    targets = {value.target for value in differences if value.field != "part" or value.after}
    pieces = (piece for name, own in pieces_by_id(design).items() if name in targets for piece in own)
    return "".join(outline(piece) for piece in pieces if not (piece.prop or piece.backdrop))


def outline(piece: Piece) -> str:
    """Of a piece that is placed on the board."""
    if piece.sweep:
        return _arc(piece)
    along, across, radius = piece.length / 2, piece.width / 2, piece.rounding

    def at(u: float, v: float) -> str:
        return points([offset((piece.x, piece.y), piece.angle, u, v)])

    if piece.look.form == "coil":
        bends = ((along * ((bend + 0.5) / _COIL_TURNS - 1), across * (-1) ** bend) for bend in range(2 * _COIL_TURNS))
        return f"M{at(-along, 0)} {' '.join(at(*bend) for bend in bends)} {at(along, 0)}"
    if corners := _corners(piece):
        return f"M{' '.join(at(*corner) for corner in corners)}Z"
    sides = []
    for u, v in ((1, -1), (1, 1), (-1, 1), (-1, -1)):
        ends = [at(u * (along - radius), v * across), at(u * along, v * (across - radius))][:: -u * v]
        sides.append(f"{ends[0]}A{radius:.1f} {radius:.1f} 0 0 1 {ends[1]}" if radius else ends[0])
    return f"M{'L'.join(sides)}Z"


def _corners(piece: Piece) -> list[Point]:
    """Along and across a piece that is not a rectangle."""
    along, across = piece.length / 2, piece.width / 2
    if piece.look.form == "point":
        return [(along, 0), (-along, across), (-along, -across)]
    if piece.look.form == "bell":
        return [(side * u * along, v * across) for side in (1, -1) for u, v in BELL_SIDE[::side]]
    if piece.look.form == "blades":
        turns = (math.tau * step / 32 for step in range(32))
        return [(1.3 * along * math.sin(2 * turn) * abs(math.sin(turn)), across * math.sin(turn)) for turn in turns]
    count = teeth(along) if piece.look.form == "gear" else 0
    return [
        offset((0, 0), 360 * (tooth + share) / count, along + out * TOOTH_HEIGHT / 2)
        for tooth in range(count)
        for share, out in _TOOTH
    ]


def _arc(piece: Piece) -> str:
    """In halves, since one SVG arc cannot be a whole ring."""
    half = piece.width / 2

    def along(radius: float, forwards: bool) -> list[str]:
        turns = [piece.angle + piece.sweep * share for share in ((0, 0.5, 1) if forwards else (1, 0.5, 0))]
        start, *rest = (points([offset((piece.x, piece.y), turn, radius)]) for turn in turns)
        return [start, "".join(f"A{radius:.1f} {radius:.1f} 0 0 {forwards:d} {place}" for place in rest)]

    (start, outer), (back, inner) = along(piece.length / 2 + half, True), along(piece.length / 2 - half, False)
    cap = f"A{half:.1f} {half:.1f} 0 0 1 "
    return f"M{start}{outer}{cap}{back}{inner}{cap}{start}Z"


def _figure(piece: Piece) -> Figure:
    look = piece.look
    fill, line = _PAINT.get(look.form, (0.14, 2.5) if look.faint else (1.0, 0.0))
    colour = PALETTE.get(look.colour, _INK)
    if piece.solid and not line:  # Pale wood and yellow paint would be lost in print.
        darker = "".join(f"{int(colour[at : at + 2], 16) // 2:02x}" for at in (1, 3, 5))
        return Figure(outline(piece), colour, fill, 1.2, f"#{darker}")
    return Figure(outline(piece), colour, fill, line, colour)


def _stands_on(part: Part, fixed: Sequence[outlines.Outline]) -> bool:
    foot = Pose(part.x, part.y + (part.base() or 0.0))
    point = outlines.outline_of([disc(Look(""), 0)], foot)
    gaps = (outlines.gap_between(point, other).width[0] for other in fixed)
    return FLOOR - foot.y <= _UNDERFOOT or any(gap <= _UNDERFOOT for gap in gaps)

"""What every kind of part declares."""

import math
import re
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from model.errors import Refusal, quote
from model.fields import Declared, OptionalQuantity, Quantity, Reference, Text, Turn, declare, range_slots
from model.formats.schema import Shape
from model.formats.wrong_values import field_name, given, wrong_value
from model.geometry.board import FLOOR, WIDTH
from model.geometry.bodies import Body
from model.geometry.handles import Handles, TrackEnd
from model.geometry.joints import Anchor, Joint
from model.geometry.pieces import Box, Material, Piece, Pose, painted
from model.language.messages import Message, Plural, joined
from model.parts.appearance import Appearance, GivenName
from model.parts.palette import PaletteEntry

LONGEST_ID = 80
_MASS = Message("Mass")
_UNADORNED = Appearance()


def quantity(
    default: float,
    low: float,
    high: float,
    unit: str,
    label: str,
    doc: str,
    step: float = 1,
    *,
    logarithmic: bool = False,
) -> float:
    declared: float = declare(
        Quantity,
        float(default),
        bounds=(low, high),
        unit=unit,
        label=label,
        doc=doc,
        step=step,
        logarithmic=logarithmic,
    )
    return declared


def turn(default: float, label: str, doc: str) -> float:
    declared: float = declare(Turn, float(default), softbounds=(-180, 180), unit="°", label=label, doc=doc, step=1)
    return declared


def mass_field(default: float, doc: str, label: str = _MASS) -> float:
    return quantity(default, 0.01, 10, "balls", label, doc, step=0.1, logarithmic=True)


def bounce_field(default: float) -> float:
    return quantity(
        default, 0, 1, "", Message("Bounce"), Message("0 does not bounce; 1 loses no speed in a bounce."), step=0.05
    )


def friction_field(default: float) -> float:
    return quantity(default, 0, 1, "", Message("Friction"), Message("0 slides freely; more drags more."), step=0.01)


def _optional(most: float, label: str, doc: str, none: str, step: float) -> float | None:
    declared: float | None = declare(OptionalQuantity, bounds=(0, most), label=label, doc=doc, none=none, step=step)
    return declared


def static_friction_field() -> float | None:
    doc = Message("Its friction until it starts to slide. It never counts as less than Friction.")
    return _optional(1.5, Message("Static friction"), doc, Message("Same as Friction"), 0.01)


def damping_field(default: float, most: float, doc: str) -> float:
    return quantity(default, 0, most, "1/s", Message("Damping"), doc, step=0.05)


class Slope(NamedTuple):
    """A straight track whose middle is the part's x, y."""

    length: float
    angle: float
    thickness: float


class Drive(NamedTuple):
    """A motor that turns a part about its x, y. The part's field `speed` sets it."""

    speed: float
    """rad/s, clockwise."""
    radius: float

    @property
    def rpm(self) -> float:
        return self.speed * 60 / math.tau

    @property
    def rim_speed(self) -> float:
        return abs(self.speed) * self.radius


class Part(Declared):
    """Anything on the board. The methods that blueprints.py sends to the page follow geometry/formula.py."""

    kind: ClassVar[str]
    noun = Message("Part")
    counted: ClassVar[Plural]
    """ "2 ramps", once it is given its `count`."""
    about: ClassVar[str]
    """What it does, in a child's words."""
    leaves_out: ClassVar[str]
    palette: ClassVar[tuple[PaletteEntry, ...]]
    measures: ClassVar[tuple[str, ...]] = ()
    """Names from model/runs/measures.py."""
    rare_measures: ClassVar[tuple[str, ...]] = ()
    """More of them, which lists to choose from keep out of the way."""
    rare: ClassVar[tuple[str, ...]] = ()
    """Fields that the editor keeps out of the way. Each other number, but for its place, has a slider there."""
    tracked: ClassVar[int] = 0
    """Above 0, its centre's path and first contacts are recorded. Of two that meet, the higher is the event's `by`."""
    angle_sign: ClassVar[int] = 1
    """-1 where files and runs count its angle anticlockwise."""
    kept_apart: ClassVar[bool] = False
    """A design is refused if two such parts start with their first pieces, which are rectangles, inside each other."""
    overlap_rule: ClassVar[str] = ""
    """The sentence that says so."""
    swings: ClassVar[bool] = False
    """Its `extent` reaches down to the bottom of its swing."""
    labelled: ClassVar[bool] = True
    """Otherwise the board names it only when it is pointed at or selected."""
    opposed_masses: ClassVar[tuple[str, ...]] = ()
    """The fields of a left and a right mass that pull against each other. Their difference can be varied."""
    elevation: ClassVar[str] = ""
    """The name under which its `direction` can be typed and varied as an angle above the level."""
    wheel_friction: ClassVar[float] = 0.0
    """Above 0, the friction that it is given when it is pinned as a wheel, unless it has been given one."""

    x: float = quantity(100, 0, WIDTH, "px", "X", Message("Distance from the left wall."))
    y: float = quantity(100, 0, FLOOR, "px", "Y", Message("Distance down from the ceiling."))
    id: str = declare(
        Text, "", longest=LONGEST_ID, label=Message("Id"), doc=Message("The part's name in logs and files.")
    )

    def __init__(self, **values: Any) -> None:
        """Its design gives it a `number` where neither its id nor its name tells it apart."""
        label, colour, number = values.pop("label", ""), values.pop("colour", ""), values.pop("number", 0)
        appearance = _UNADORNED if label == colour == "" else Appearance(label=label, colour=colour)
        called = self._label_of(values.get("id", ""), appearance.label, number) if appearance.label or number else ""
        super().__init__(called, **values)
        self.appearance, self.number = appearance, number
        for name, (low, high, because) in self.limits().items():
            if not low - 1e-9 <= getattr(self, name) <= high + 1e-9:
                ends = range_slots(float(f"{low:g}"), float(f"{high:g}"), getattr(self.fields()[name], "unit", ""))
                raise self.refusal(name, Message("it must be from {low} to {high}.", **ends), because)

    @classmethod
    def shapes(cls) -> dict[str, Shape]:
        return super().shapes() | Appearance.shapes()

    @classmethod
    def accepted(cls) -> Collection[str]:
        return (*cls.fields(), *Appearance.fields())

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.fields()} | self.appearance.values()

    def replace(self, **changes: Any) -> Self:
        own = {"id": self.id, "label": self.appearance.label}
        is_called_alike = all(changes.get(name, it) == it for name, it in own.items())
        return super().replace(**{"number": self.number * is_called_alike} | changes)

    def stated(self, name: str) -> tuple[str, str]:
        """A field's name and its value, for a message that refuses it."""
        field, value = self.fields()[name], getattr(self, name)
        shown = given(float(f"{value:.12g}"), field.unit) if isinstance(field, Quantity) else quote(value or None)
        return field_name(name, str(field.label)), shown

    def refusal(self, name: str, rule: str, because: str = "") -> Refusal:
        problem = joined((wrong_value(*self.stated(name), rule), because))
        return Refusal(joined((self.label, problem), ": "), field=name)

    def pieces(self) -> list[Piece]:
        raise NotImplementedError

    def handles(self) -> Handles:
        raise NotImplementedError

    def pose(self) -> Pose:
        """At the start."""
        return Pose(self.x, self.y)

    def body(self) -> Body:
        return Body()

    def base(self) -> float | None:
        """For something that is stood on a level surface: how far below its y that surface is."""
        return None

    def counterweight(self) -> Body | None:
        """A second body, made of the pieces that say so."""
        return None

    def anchors(self) -> tuple[Anchor, ...]:
        """Where it is fixed to other things. It is carried by the first."""
        return ()

    def route(self) -> tuple[str, ...] | None:
        """For a rope or coil, whose first piece is drawn from anchor to anchor: the ids of the sheaves on its way."""
        return None

    def winch(self) -> Drive | None:
        """The drum on which a rope that ends on it winds, with its own motor's speed."""
        return None

    def joints(self) -> tuple[Joint, ...]:
        return ()

    @property
    def able_to_turn(self) -> "Part":
        """What is run in its place once it is pinned or glued."""
        return self

    def track_ends(self) -> tuple[TrackEnd, ...]:
        return ()

    @property
    def section_count(self) -> int:
        """For something that is drawn by hand. A design has only so many in all."""
        return 0

    def slope(self) -> Slope | None:
        """For a track that something can be released on, from a chosen height."""
        return None

    def seat(self) -> float | None:
        """For something that can be released on a slope: how far its x, y then is from the surface."""
        return None

    def drive(self) -> Drive | None:
        return None

    def notices(self, part: "Part") -> bool:
        """For a goal: whether this part's arrival counts."""
        return False

    def limits(self) -> Mapping[str, tuple[float, float, str]]:
        """Ranges that depend on its other values, each with its reason."""
        return {}

    def extent(self) -> Box:
        """The box that must lie between the boundaries."""
        pieces = (piece for piece in self.placed() if not (piece.prop or piece.backdrop))
        return Box.around(*(corner for piece in pieces for corner in piece.box().corners()))

    def misplaced(self, across: float, down: float, tilt: float) -> dict[str, float]:
        """Its values when it is put down this many px out. What stands on something keeps its level."""
        return {"x": self.x + across, "y": self.y + (down if self.base() is None else 0.0)}

    def placed(self, pose: Pose | None = None) -> list[Piece]:
        """Its own pieces on the board, at the start or in a pose from a run. designs/drawing.py joins them up."""
        pose = pose or self.pose()
        pieces = painted(self.pieces(), self.appearance.colour)
        return [piece.placed(pose) for piece in pieces if piece.only_if > 0 and not (piece.acts and pose.idle)]

    @property
    def pitch(self) -> float:
        """Above 0, it rings at this many Hz when it is knocked."""
        return 0.0

    @property
    def material(self) -> Material:
        return self.pieces()[0].look.material

    @cached_property
    def box(self) -> Box:
        """Its `extent`, kept, since each design that it is in checks it."""
        return self.extent()

    @cached_property
    def is_tile(self) -> bool:
        """Whether it can be counted as fallen, and be one of a row."""
        return self.body().balance is not None

    @cached_property
    def is_solid(self) -> bool:
        """Whether anything can hit it."""
        return any(piece.solid for piece in self.pieces())

    @cached_property
    def pitch_radius(self) -> float:
        """Above 0, it meshes with others that have one."""
        return self.body().pitch_radius

    @property
    def given_name(self) -> str:
        return self.appearance.label and self.label_with(0)

    @cached_property
    def label(self) -> str:
        """What the page and every sentence call it."""
        return self.label_with(self.number)

    def label_with(self, number: int) -> str:
        return self._label_of(self.id, self.appearance.label, number)

    @classmethod
    def _label_of(cls, part_id: str, name: str, number: int) -> str:
        own = cls._told_apart_by(part_id)
        if not name:
            return joined((cls.noun, str(number) if number else own))
        usual = joined((cls.noun, str(number or "") if own.startswith('"') else own))
        return GivenName.of(name, part_id, number, usual)

    @cached_property
    def has_odd_id(self) -> bool:
        """One that gives it no number, and is not that of the design's own ball."""
        return self._told_apart_by(self.id).startswith('"')

    @property
    def caption(self) -> str:
        """What is written by it on the board. A row of tiles has room only for numbers."""
        return self.short_label if self.is_tile else self.label

    @property
    def short_label(self) -> str:
        """Its number alone, unless it was given a name."""
        return self.label if self.given_name else str(self.number or self._told_apart_by(self.id)) or self.label

    @classmethod
    def owner_label(cls, values: Mapping[str, object]) -> str:
        """A fault in a file is found by the id."""
        return joined((cls.noun, cls._told_apart_by(values.get("id"))))

    @classmethod
    def _told_apart_by(cls, name: object) -> str:
        """The number in an id such as `ramp-2`, or any other id in quotes."""
        if isinstance(name, str) and (numbered := re.fullmatch(rf"{cls.kind}-([0-9]{{1,9}})", name)):
            return numbered[1]
        return quote(name) if name and name != cls.fields()["id"].default else ""


_AS_THE_OTHER = Message("Same as what touches it")


class Surfaced(Part):
    """Its surface may have values of its own. Of two things that touch, the lower counts."""

    friction: float | None = _optional(
        1, Message("Friction"), Message("0 slides freely; more drags more."), _AS_THE_OTHER, 0.01
    )
    static_friction: float | None = static_friction_field()
    bounce: float | None = _optional(
        1, Message("Bounce"), Message("0 does not bounce; 1 loses no speed in a bounce."), _AS_THE_OTHER, 0.05
    )
    rare: ClassVar[tuple[str, ...]] = ("friction", "static_friction", "bounce")

    def body(self) -> Body:
        return Body(bounce=self.bounce, friction=self.friction, static_friction=self.static_friction)


class Moving(Part):
    waits_for: str = declare(
        Reference,
        kinds=("gate",),
        none=Message("Nothing"),
        rule=Message("it must be the id of a gate, or null."),
        label=Message("Waits for"),
        doc=Message("It is held until something crosses this gate."),
    )

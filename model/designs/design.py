"""A design: the whole machine as it stands before a run. It is valid from the moment it exists, and never changes."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import count
from typing import Any, Self, TypeVar

import param

from model.designs.joining import as_joined, check_joints
from model.designs.numbering import told_apart
from model.designs.placement import check_apart, check_on_board
from model.errors import Refusal, quote, refuse_unknown
from model.fields import Declared, Field, Flag, Quantity, Reference, References, Text, declare
from model.geometry.board import BOUNDARIES
from model.geometry.bodies import Body, Sensor
from model.geometry.sections import MOST_SECTIONS_IN_ALL
from model.language import amounts
from model.language.messages import Message
from model.parts import Ball, Part
from model.parts.appearance import Appearance
from model.parts.ball import OWN_BALL
from model.units import EARTH_AIR

MOST_PARTS = 200
DEFAULT_SECONDS = 30.0
LONGEST_SECONDS = 120.0
CONDITIONS = ("gravity", "air")
"""A design's own fields that change how things move."""
TAKEN_IDS = frozenset({OWN_BALL, *BOUNDARIES})

_Kind = TypeVar("_Kind", bound=Part)
# Param lets only a plain String override `name`, so its declaration stands apart.
_NAME: Text = declare(
    Text, Message("My machine"), longest=80, label=Message("Name"), doc=Message("What this machine is called.")
)


class Design(Declared):
    noun = Message("Design")
    name = param.String(_NAME.default, constant=True)
    gravity: float = declare(
        Quantity,
        500.0,
        bounds=(0, 2500),
        step=50,
        unit="px/s²",
        label=Message("Gravity"),
        doc=Message("0 is outer space."),
    )
    air: float = declare(
        Quantity,
        0.0,
        bounds=(0, 20),
        step=0.1,
        logarithmic=True,
        unit="kg/m³",
        label=Message("Air density"),
        doc=Message("0 is no air. Earth's is {value}.", value=amounts.exact(EARTH_AIR, "")),
    )
    seconds: float = declare(
        Quantity,
        DEFAULT_SECONDS,
        bounds=(0, LONGEST_SECONDS),
        inclusive_bounds=(False, True),
        step=10,
        unit="s",
        label=Message("Time limit"),
        doc=Message("The longest that a run lasts."),
    )
    through_goal: bool = declare(
        Flag, False, label=Message("Run past the goal"), doc=Message("Whether a run goes on after the goal.")
    )
    ball: Ball | None = declare(param.ClassSelector, Ball(), class_=Ball, instantiate=False, allow_None=True)
    parts: tuple[Part, ...] = declare(param.ClassSelector, (), class_=tuple, instantiate=False)

    def __init__(self, *, parts: Iterable[Part] = (), **values: Any) -> None:
        parts, ball = tuple(parts), values.pop("ball", Design.ball)
        check_part_count(len(parts))
        assert ball is None or ball.id == OWN_BALL
        _check_ids(parts)
        _check_sections(parts)
        things = told_apart((ball, *parts) if ball else parts)
        ball = ball and things.pop(0)
        super().__init__(ball=ball, parts=tuple(things), **{"name": _NAME.default} | values)
        for thing in self.things:
            check_on_board(thing)
        check_apart(self.things)
        _check_references(self.things)
        check_joints(self.things)

    @classmethod
    def fields(cls) -> Mapping[str, Field]:
        return {"name": _NAME, **super().fields()}

    @classmethod
    def accepted(cls) -> Collection[str]:
        return (*cls.fields(), "ball", "parts")

    @property
    def things(self) -> tuple[Part, ...]:
        """Its own ball, if it has one, and its parts."""
        return (self.ball, *self.parts) if self.ball else self.parts

    @property
    def tiles(self) -> list[Part]:
        """The dominoes, hinged and loose."""
        return [part for part in self.parts if part.is_tile]

    @property
    def goals(self) -> list[Part]:
        return [part for part in self.parts if part.body().sensor is Sensor.ZONE]

    @property
    def plain(self) -> Self:
        """Without the names and colours that its things were given."""
        adorned = [it for it in self.things if it.appearance.label or it.appearance.colour]
        return self.with_things(*(it.replace(label="", colour="") for it in adorned)) if adorned else self

    @property
    def labels(self) -> list[str]:
        return [thing.label for thing in self.things]

    def adorned_as(self, other: "Design") -> Self:
        """With the names and colours that the same things have in another design."""
        alike = (it for it in self.things if it.id in other._by_id and it.appearance != other.find(it.id).appearance)
        changed = [it.replace(**other.find(it.id).appearance.values()) for it in alike]
        return self.with_things(*changed) if changed else self

    @cached_property
    def _by_id(self) -> dict[str, Part]:
        return {thing.id: thing for thing in self.things}

    @cached_property
    def _as_run(self) -> dict[str, Part]:
        return {thing.id: thing for thing in as_joined(self.things)}

    def body_of(self, thing: Part) -> Body:
        """Its body in this design, where a pin or glue may make it turn, or launch it with the rest."""
        return self._as_run[thing.id].body()

    def gate_of(self, thing: Part) -> str | None:
        """That it waits for, by itself or with what it is launched with."""
        return self._as_run[thing.id].references().get("waits_for")

    def parts_of(self, kind: type[_Kind]) -> list[_Kind]:
        return [part for part in self.things if isinstance(part, kind)]

    def find(self, target: str) -> Part:
        """The ball or the part with this id."""
        if target in self._by_id:
            return self._by_id[target]
        known = ", ".join(thing.id for thing in self.things[:21]) + (", …" if self.parts[20:] else "")
        if not known:
            raise Refusal("There is no part {name}. This design has none.", name=quote(target))
        raise Refusal("There is no part {name}. This design has {names}.", name=quote(target), names=known)

    def label_of(self, target: str) -> str:
        """What the page calls a part, the ball or a boundary: "Ramp 2", "Left wall"."""
        return BOUNDARIES.get(target) or self.find(target).label

    def with_things(self, *changed: Part) -> Self:
        """This design with these in place of the things of the same id; those with a new id are added."""
        things = {thing.id: thing for thing in (*self.things, *changed)}
        return self.replace(ball=things.pop(OWN_BALL, None), parts=things.values())

    def with_ending(self, seconds: float | None = None, through_goal: bool | None = None) -> Self:
        """This design with whichever of these are given in place of its own."""
        given = {"seconds": seconds, "through_goal": through_goal}
        changes = {name: value for name, value in given.items() if value is not None}
        return self.replace(**changes) if changes else self

    def locate(self, path: str) -> tuple[Declared, Field]:
        """What a path such as `gravity`, `ball.speed` or `ramp-1.angle` points at."""
        target, _, name = path.rpartition(".")
        owner: Declared = self.find(target) if target else self
        if isinstance(owner, Part) and name in Appearance.fields():
            owner = owner.appearance
        editable = [field for field in owner.fields() if field != "id"]
        refuse_unknown([name], editable, self.label_of(target) if target else self.noun)
        return owner, owner.fields()[name]

    def value_at(self, path: str) -> Any:
        return getattr(self.locate(path)[0], path.rpartition(".")[2])

    def by_target(self, values: Mapping[str, object]) -> dict[str, dict[str, object]]:
        """Values by path, sorted by the id of their owner. The design's own have an empty one."""
        by_target: dict[str, dict[str, object]] = {}
        for path, value in values.items():
            self.locate(path)
            target, _, name = path.rpartition(".")
            by_target.setdefault(target, {})[name] = value
        return by_target

    def with_values(self, values: Mapping[str, object]) -> Self:
        """This design with values set by path, all at once, so that only the result has to be allowed."""
        by_target = self.by_target(values)
        own = by_target.pop("", {})
        changed = self.with_things(*(self.find(target).replace(**fields) for target, fields in by_target.items()))
        return changed.replace(**own) if own else changed


def free_id(kind: str, used: Collection[str]) -> str:
    return next(name for number in count(1) if (name := f"{kind}-{number}") not in used)


def check_part_count(parts: int) -> None:
    if parts > MOST_PARTS:
        raise Refusal("Design: there are {number} parts; at most {most} are allowed.", number=parts, most=MOST_PARTS)


def _check_sections(parts: Iterable[Part]) -> None:
    if (number := sum(part.section_count for part in parts)) > MOST_SECTIONS_IN_ALL:
        raise Refusal(
            "The drawn tracks have {number} sections in all; at most {most} are allowed. Remove a track first.",
            number=number,
            most=MOST_SECTIONS_IN_ALL,
        )


def _check_ids(parts: Iterable[Part]) -> None:
    seen: set[str] = set()
    for part in parts:
        if not part.id.strip():
            raise Refusal("{thing}: id is {value}; it must not be blank.", thing=part.label, value=quote(part.id))
        if part.id in TAKEN_IDS:
            taken = ", ".join(sorted(TAKEN_IDS))
            raise Refusal(
                "{thing}: id is {value}; {names} are taken.", thing=part.label, value=quote(part.id), names=taken
            )
        if part.id in seen:
            raise Refusal(
                "{thing}: id {value} is used twice; each part needs its own.", thing=part.label, value=quote(part.id)
            )
        seen.add(part.id)


def _check_references(things: Collection[Part]) -> None:
    kinds = {thing.id: thing.kind for thing in things}
    for thing in things:
        for name, field in thing.fields().items():
            if isinstance(field, Reference | References):
                _check_targets(thing, name, field, kinds)


def _check_targets(thing: Part, name: str, field: Reference | References, kinds: Mapping[str, str]) -> None:
    value = getattr(thing, name)
    if isinstance(field, Reference):
        if (value or not field.none) and kinds.get(value) not in field.kinds:
            raise thing.refusal(name, field.rule)
        return
    for target in (it for it in value if kinds.get(it) not in field.kinds):
        raise Refusal(
            "{thing}: {name} has {value} in it; {rule}",
            thing=thing.label,
            name=thing.stated(name)[0],
            value=quote(target),
            rule=field.rule,
            field=name,
        )

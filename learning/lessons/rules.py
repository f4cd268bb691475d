"""The kinds of rule: what each asks for in words, and whether a run keeps it."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

import pydantic

from learning.comparing.changes import changes
from learning.lessons.faults import LessonFault
from learning.lessons.hiding import withheld
from learning.lessons.lesson import LessonStep, Rule
from learning.lessons.locks import NO_CHANGE, title_of, with_kit
from learning.words import wording
from model.designs.design import Design
from model.designs.variables import in_effect
from model.errors import Refusal, quote
from model.fields import Declared, Quantity, Text
from model.formats.schema import Shape, Words, record
from model.geometry.board import BOUNDARIES
from model.geometry.bodies import Sensor
from model.language.amounts import setting
from model.language.messages import Message, Plural
from model.parts import Part
from model.parts.ball import OWN_BALL
from model.runs.measures import measures_among
from model.runs.run import Run

ANYTHING = "anything"
KINDS = {
    "measure": ("at_least", "at_most", "minus"),
    "value": ("at_least", "at_most", "minus"),
    "touches": ("by",),
    "avoids": ("by",),
    "most_changes": (),
    "all_tiles_fall": (),
    "comes_to_rest": (),
}
"""By the field that names a kind: the others that it may have."""
_ROUNDING = 1e-9
_DIGITS = {"s": 2, "": 0}
_RANGES = {
    (True, True): Message("{quantity} must be from {low} to {high}."),
    (True, False): Message("{quantity} must be {low} or more."),
    (False, True): Message("{quantity} must be {high} or less."),
    (False, False): Message("{quantity} must have a value."),
}
_ARRIVALS = {
    (True, True): Message("Reach the goal in {low} to {high}."),
    (True, False): Message("Reach the goal in {low} or more."),
    (False, True): Message("Reach the goal in {high} or less."),
    (False, False): Message("Reach the goal."),
}
_MEETINGS = {
    ("touches", Sensor.NONE): Message("{thing} must touch {other}."),
    ("touches", Sensor.BEAM): Message("{thing} must cross {other}."),
    ("touches", Sensor.ZONE): Message("{thing} must enter {other}."),
    ("avoids", Sensor.NONE): Message("{thing} must not touch {other}."),
    ("avoids", Sensor.BEAM): Message("{thing} must not cross {other}."),
    ("avoids", Sensor.ZONE): Message("{thing} must not enter {other}."),
}
_BOUNDARY_MEETINGS = {
    ("touches", "floor"): Message("{thing} must touch the floor."),
    ("touches", "ceiling"): Message("{thing} must touch the ceiling."),
    ("touches", "left-wall"): Message("{thing} must touch the left wall."),
    ("touches", "right-wall"): Message("{thing} must touch the right wall."),
    ("avoids", "floor"): Message("{thing} must not touch the floor."),
    ("avoids", "ceiling"): Message("{thing} must not touch the ceiling."),
    ("avoids", "left-wall"): Message("{thing} must not touch the left wall."),
    ("avoids", "right-wall"): Message("{thing} must not touch the right wall."),
}
_PART_IS_GONE = Message("Its part is not on the board.")


class RuleVerdict(NamedTuple):
    text: str
    holds: bool
    reason: str


class RuleAmount(NamedTuple):
    label: str
    unit: str


def rule_shape() -> Shape:
    name, number = Text(longest=120).shape, Quantity().shape
    count = Annotated[
        int, pydantic.Field(strict=True, ge=0), Words(Message("it must be a whole number that is 0 or more."))
    ]
    shapes = dict.fromkeys(("measure", "value", "touches", "avoids", "by", "minus"), name)
    shapes |= {
        "at_least": number,
        "at_most": number,
        "most_changes": count,
        "all_tiles_fall": bool,
        "comes_to_rest": bool,
    }
    return record(shapes, optional=shapes)


def kind_of(rule: Rule) -> str:
    return next((kind for kind in KINDS if kind in rule), "")


def amounts(step: LessonStep, kind: str) -> dict[str, RuleAmount]:
    """What a rule of the kind `measure` or `value` can be about, by name."""
    things = with_kit(step).values()
    if kind == "measure":
        return {name: RuleAmount(it.label, it.unit) for name, it in measures_among(things).items()}
    owners: dict[str, Declared] = {"": step.design} | {f"{thing.id}.": thing for thing in things}
    found = {
        prefix + name: RuleAmount(title_of(owner, field), field.unit)
        for prefix, owner in owners.items()
        for name, field in owner.fields().items()
        if isinstance(field, Quantity) and prefix + name not in NO_CHANGE
    }
    return {path: it for path, it in found.items() if path not in step.hidden}


def targets(step: LessonStep) -> dict[str, str]:
    """What can be touched, with its label."""
    things = (it for it in with_kit(step).values() if it.body().sensor or any(piece.solid for piece in it.pieces()))
    return {thing.id: thing.label for thing in things} | dict(BOUNDARIES)


def movers(step: LessonStep) -> dict[str, str]:
    """Those whose touches are logged."""
    return {name: thing.label for name, thing in with_kit(step).items() if thing.tracked}


def check(rule: Rule, step: LessonStep) -> None:
    if not (kind := kind_of(rule)):
        raise Refusal("It needs one of the fields {names}.", names=", ".join(KINDS))
    if extra := next((name for name in rule if name not in (kind, *KINDS[kind])), None):
        raise Refusal("{first} does not go with {second}. Give it a rule of its own.", first=extra, second=kind)
    if kind in ("measure", "value"):
        _check_amount(rule, step, kind)
    elif kind in ("touches", "avoids"):
        _check_among(rule, kind, targets(step) | ({ANYTHING: ""} if kind == "avoids" else {}))
        _check_among({"by": OWN_BALL, **rule}, "by", movers(step))
    elif rule[kind] is False:
        raise Refusal("{name} is false; it must be true. Remove the rule instead.", name=kind)


def text_of(rule: Rule, step: LessonStep) -> str:
    match kind := kind_of(rule):
        case "measure" | "value":
            known = amounts(step, kind)
            name, unit = known[rule[kind]]
            low, high = (setting(rule.get(end, 0), unit, 6) for end in ("at_least", "at_most"))
            given = "at_least" in rule, "at_most" in rule
            if "minus" in rule:
                name = Message("{first} minus {second}", first=name, second=known[rule["minus"]].label)
            elif rule[kind] == "goal_time":
                return _ARRIVALS[given].format(low=low, high=high)
            return (
                Message("{quantity} must be {value}.", quantity=name, value=low)
                if all(given) and low == high
                else _RANGES[given].format(quantity=name, low=low, high=high)
            )
        case "touches" | "avoids":
            return _meeting_text(rule, kind, step)
        case "most_changes":
            return Plural("Make at most {count} change.", "Make at most {count} changes.", count=rule[kind])
        case "all_tiles_fall":
            return Message("Every tile must fall, and none be taken away.")
        case _:
            return Message("Everything must come to rest.")


def outcome(rule: Rule, step: LessonStep, design: Design, run: Run | None) -> tuple[bool, str]:
    """Whether it holds, and what was found. There is no run of a design that cannot start."""
    kind = kind_of(rule)
    if (spare := _left_out(rule, kind, step, design)) is not None:
        return True, Message("{thing} was not added.", thing=spare.label)
    if kind == "value":
        return _within(rule, kind, {name: _value(design, name) for name in _names(rule, kind)})
    if kind == "most_changes":
        count = len(changes(step.design, design))
        return count <= rule[kind], Plural("You made {count} change.", "You made {count} changes.", count=count)
    if run is None:
        return False, Message("This design cannot be run.")
    if kind == "measure":
        known = measures_among(design.things)
        found = {
            name: (known[name].read(run), known[name].unit) if name in known else None for name in _names(rule, kind)
        }
        holds, reason = _within(rule, kind, found)
        if any(
            it and it[0] is not None and withheld(step).has_measure(design, name, it[1]) for name, it in found.items()
        ):
            return holds, Message("Its number is hidden in this step.")
        return holds, reason
    if kind == "all_tiles_fall":
        count = max(len(design.tiles), len(step.design.tiles))
        return run.fallen == count, Message("{number} of {total} fell.", number=run.fallen, total=count)
    if kind == "comes_to_rest":
        is_still = run.outcome == "settled"
        return is_still, Message("It all came to rest.") if is_still else Message(
            "The run ended before it all came to rest."
        )
    return _met(rule, kind, step, run)


def _left_out(rule: Rule, kind: str, step: LessonStep, design: Design) -> Part | None:
    """The part of the kit that this rule only sets limits to, if it was not added. A kit says "at most"."""
    if step.may_change is None or not step.kit or kind not in ("value", "avoids"):
        return None
    known, there = with_kit(step), {thing.id for thing in design.things}
    if not there <= known.keys():  # A file may hold the part under another id.
        return None
    spare = known.keys() - there - {thing.id for thing in step.design.things}
    named = [it.rpartition(".")[0] for it in _names(rule, kind)] if kind == "value" else [rule.get("by", OWN_BALL)]
    return next((known[name] for name in named if name in spare), None)


def _names(rule: Rule, kind: str) -> list[str]:
    return [rule[name] for name in (kind, "minus") if name in rule]


def _check_among(rule: Rule, field: str, known: Mapping[str, Any]) -> None:
    if rule[field] not in known:
        listed = ", ".join(list(known)[:16]) + (", …" if len(known) > 16 else "")
        slots: dict[str, Any] = {"name": field, "typed": quote(rule[field])}
        raise LessonFault(
            Message("{name} is {typed}, which this step does not have. It has {names}.", **slots, names=listed)
            if known
            else Message("{name} is {typed}, which this step does not have. It has none.", **slots),
            Message("It is about something that is not on this step's board. Choose another, or remove the rule."),
        )


def _check_amount(rule: Rule, step: LessonStep, kind: str) -> None:
    known = amounts(step, kind)
    if hidden := next((name for name in _names(rule, kind) if name in step.hidden), None):
        raise LessonFault(
            Message("{name} is {typed}, which is hidden. The rule would give it away.", name=kind, typed=quote(hidden)),
            Message("That value is hidden, and the rule would give it away."),
        )
    for field in rule.keys() & {kind, "minus"}:
        _check_among(rule, field, known)
    if len({known[name].unit for name in _names(rule, kind)}) > 1:
        raise LessonFault(
            Message("minus must have the same unit as {name}.", name=kind),
            Message("It subtracts two amounts that have different units."),
        )
    if kind == "value" and not rule.keys() & {"at_least", "at_most"}:
        raise LessonFault(
            Message("It needs at_least, at_most or both."), Message("Fill in “At least”, “At most” or both.")
        )
    if rule.get("at_least", -math.inf) > rule.get("at_most", math.inf):
        raise LessonFault(
            Message("at_least is more than at_most, so nothing could meet it."),
            Message("“At least” is more than “At most”, so nothing could meet it."),
        )


def _value(design: Design, path: str) -> tuple[float | None, str] | None:
    try:
        field = design.locate(path)[1]
    except Refusal:
        return None
    return (in_effect(design, path), field.unit) if isinstance(field, Quantity) else None


def _within(rule: Rule, kind: str, found: Mapping[str, tuple[float | None, str] | None]) -> tuple[bool, str]:
    is_arrival = list(found) == ["goal_time"]
    readings = [found[name] for name in _names(rule, kind)]
    if None in readings:
        return False, _PART_IS_GONE
    values, unit = [it[0] for it in readings if it and it[0] is not None], next(it[1] for it in readings if it)
    if len(values) < len(readings):
        return False, Message("The goal was not reached.") if is_arrival else Message("This run gave no value for it.")

    def holds(number: float) -> bool:
        return bool(rule.get("at_least", -math.inf) - _ROUNDING <= number <= rule.get("at_most", math.inf) + _ROUNDING)

    value = values[0] - sum(values[1:])
    # With as many decimals as it takes for the number shown to agree with the verdict.
    least = _DIGITS.get(unit, 1) if kind == "measure" else 2
    digits = next((it for it in range(least, 12) if holds(round(value, it)) == holds(value)), 12)
    shown = setting(value, unit, max(digits, 1))
    reason = Message("It arrived in {time}.", time=shown) if is_arrival else Message("It was {value}.", value=shown)
    return holds(value), reason


def _meeting_text(rule: Rule, kind: str, step: LessonStep) -> str:
    by, target, things = rule.get("by", OWN_BALL), rule[kind], with_kit(step)
    is_the_ball = by == OWN_BALL and not (by in things and things[by].given_name)
    who = Message("The ball", context="subject of a sentence") if is_the_ball else things[by].label
    if target in things:
        return _MEETINGS[kind, things[target].body().sensor].format(thing=who, other=things[target].label)
    return _BOUNDARY_MEETINGS.get((kind, target), Message("{thing} must not touch anything.")).format(thing=who)


def _met(rule: Rule, kind: str, step: LessonStep, run: Run) -> tuple[bool, str]:
    by, target, until = rule.get("by", OWN_BALL), rule[kind], math.inf if run.goal_time is None else run.goal_time
    things: dict[str, Part] = {thing.id: thing for thing in run.design.things}
    if by not in things:
        return False, _PART_IS_GONE
    is_any = target == ANYTHING and target not in targets(step)
    for event in run.events:
        pair = {event.by, event.target}
        is_meeting = event.kind == "contact" if is_any else event.kind in ("contact", "gate", "goal") and target in pair
        if is_meeting and by in pair and event.t <= until:
            if is_any:
                other = run.design.label_of(str((pair - {by}).pop()))
                return False, Message("It touched {other} at {time}.", other=other, time=wording.seconds(event.t))
            return kind == "touches", Message("It did, at {time}.", time=wording.seconds(event.t))
    return kind == "avoids", Message("It did not.")

"""The kinds of rule: what each asks for in words, and whether a run keeps it."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

import pydantic

from learning.comparing.changes import changes
from learning.lessons.faults import LessonFault
from learning.lessons.hiding import withheld
from learning.lessons.lesson import LessonStep, Rule
from learning.lessons.locks import with_kit
from learning.words import wording
from model.designs.design import Design
from model.errors import Refusal, quote
from model.fields import Quantity, Text
from model.formats.schema import Shape, Words, record
from model.geometry.board import BOUNDARIES
from model.geometry.bodies import Sensor
from model.language.amounts import setting
from model.language.messages import Message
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
    (True, True): "{name} must be from {low} to {high}.",
    (True, False): "{name} must be {low} or more.",
    (False, True): "{name} must be {high} or less.",
    (False, False): "{name} must have a value.",
}
_ARRIVALS = {
    (True, True): "Reach the goal in {low} to {high}.",
    (True, False): "Reach the goal in {low} or more.",
    (False, True): "Reach the goal in {high} or less.",
    (False, False): "Reach the goal.",
}
_MEETINGS = {Sensor.NONE: "touch", Sensor.BEAM: "cross", Sensor.ZONE: "enter"}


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
    found = {"gravity": RuleAmount("Gravity", "px/s²")}
    for thing in things:
        for name, field in thing.fields().items():
            if isinstance(field, Quantity):
                label = str(field.label).lower() if str(field.label)[1:] else field.label
                found[f"{thing.id}.{name}"] = RuleAmount(f"{thing.label} {label}", field.unit)
    return {path: it for path, it in found.items() if path not in step.hidden}


def targets(step: LessonStep) -> dict[str, str]:
    """What can be touched, with its label."""
    return {name: thing.label for name, thing in with_kit(step).items()} | {
        name: f"the {label.lower()}" for name, label in BOUNDARIES.items()
    }


def movers(step: LessonStep) -> dict[str, str]:
    """Those whose touches are logged."""
    return {name: thing.label for name, thing in with_kit(step).items() if thing.tracked}


def check(rule: Rule, step: LessonStep) -> None:
    if not (kind := kind_of(rule)):
        raise Refusal(f"It needs one of the fields {', '.join(KINDS)}.")
    if extra := next((name for name in rule if name not in (kind, *KINDS[kind])), None):
        raise Refusal(f"{extra} does not go with {kind}. Give it a rule of its own.")
    if kind in ("measure", "value"):
        _check_amount(rule, step, kind)
    elif kind in ("touches", "avoids"):
        _check_among(rule, kind, targets(step) | ({ANYTHING: ""} if kind == "avoids" else {}))
        _check_among({"by": OWN_BALL, **rule}, "by", movers(step))
    elif rule[kind] is False:
        raise Refusal(f"{kind} is false; it must be true. Remove the rule instead.")


def text_of(rule: Rule, step: LessonStep) -> str:
    match kind := kind_of(rule):
        case "measure" | "value":
            known = amounts(step, kind)
            name, unit = known[rule[kind]]
            low, high = (setting(rule.get(end, 0), unit, 6) for end in ("at_least", "at_most"))
            given = "at_least" in rule, "at_most" in rule
            if "minus" in rule:
                name = f"{name} minus {known[rule['minus']].label}"
            elif rule[kind] == "goal_time":
                return _ARRIVALS[given].format(low=low, high=high)
            return (
                f"{name} must be {low}."
                if all(given) and low == high
                else _RANGES[given].format(name=name, low=low, high=high)
            )
        case "touches" | "avoids":
            who, verb, target = _meeting(rule, step)
            return f"{who} must {verb} {target}." if kind == "touches" else f"{who} must not {verb} {target}."
        case "most_changes":
            return f"Make at most {wording.counted(rule[kind], 'change')}."
        case "all_tiles_fall":
            return "Every tile must fall, and none be taken away."
        case _:
            return "Everything must come to rest."


def outcome(rule: Rule, step: LessonStep, design: Design, run: Run | None) -> tuple[bool, str]:
    """Whether it holds, and what was found. There is no run of a design that cannot start."""
    kind = kind_of(rule)
    if (spare := _left_out(rule, kind, step, design)) is not None:
        return True, f"{spare.label} was not added."
    if kind == "value":
        return _within(rule, kind, {name: _value(design, name) for name in _names(rule, kind)})
    if kind == "most_changes":
        count = len(changes(step.design, design))
        return count <= rule[kind], f"You made {wording.counted(count, 'change')}."
    if run is None:
        return False, "This design cannot be run."
    if kind == "measure":
        known = measures_among(design.things)
        found = {
            name: (known[name].read(run), known[name].unit) if name in known else None for name in _names(rule, kind)
        }
        holds, reason = _within(rule, kind, found)
        if any(it and it[0] is not None and withheld(step).has_measure(name, it[1]) for name, it in found.items()):
            return holds, "Its number is hidden in this step."
        return holds, reason
    if kind == "all_tiles_fall":
        count = max(len(design.tiles), len(step.design.tiles))
        return run.fallen == count, f"{run.fallen} of {count} fell."
    if kind == "comes_to_rest":
        is_still = run.outcome == "settled"
        return is_still, "It all came to rest." if is_still else "The run ended before it all came to rest."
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
        raise LessonFault(
            f"{field} is {quote(rule[field])}, which this step does not have. It has {listed or 'none'}.",
            "It is about something that is not on this step's board. Choose another, or remove the rule.",
        )


def _check_amount(rule: Rule, step: LessonStep, kind: str) -> None:
    known = amounts(step, kind)
    if hidden := next((name for name in _names(rule, kind) if name in step.hidden), None):
        raise LessonFault(
            f"{kind} is {quote(hidden)}, which is hidden. The rule would give it away.",
            "That value is hidden, and the rule would give it away.",
        )
    for field in rule.keys() & {kind, "minus"}:
        _check_among(rule, field, known)
    if len({known[name].unit for name in _names(rule, kind)}) > 1:
        raise LessonFault(
            f"minus must have the same unit as {kind}.", "It subtracts two amounts that have different units."
        )
    if kind == "value" and not rule.keys() & {"at_least", "at_most"}:
        raise LessonFault("It needs at_least, at_most or both.", "Fill in “At least”, “At most” or both.")
    if rule.get("at_least", -math.inf) > rule.get("at_most", math.inf):
        raise LessonFault(
            "at_least is more than at_most, so nothing could meet it.",
            "“At least” is more than “At most”, so nothing could meet it.",
        )


def _value(design: Design, path: str) -> tuple[float | None, str] | None:
    try:
        owner, field = design.locate(path)
    except Refusal:
        return None
    return (getattr(owner, str(field.name)), field.unit) if isinstance(field, Quantity) else None


def _within(rule: Rule, kind: str, found: Mapping[str, tuple[float | None, str] | None]) -> tuple[bool, str]:
    is_arrival = list(found) == ["goal_time"]
    readings = [found[name] for name in _names(rule, kind)]
    if None in readings:
        return False, "Its part is not on the board."
    values, unit = [it[0] for it in readings if it and it[0] is not None], next(it[1] for it in readings if it)
    if len(values) < len(readings):
        return False, "The goal was not reached." if is_arrival else "This run gave no value for it."

    def holds(number: float) -> bool:
        return bool(rule.get("at_least", -math.inf) - _ROUNDING <= number <= rule.get("at_most", math.inf) + _ROUNDING)

    value = values[0] - sum(values[1:])
    # With as many decimals as it takes for the number shown to agree with the verdict.
    least = _DIGITS.get(unit, 1) if kind == "measure" else 2
    digits = next((it for it in range(least, 12) if holds(round(value, it)) == holds(value)), 12)
    shown = setting(value, unit, max(digits, 1))
    return holds(value), f"It arrived in {shown}." if is_arrival else f"It was {shown}."


def _meeting(rule: Rule, step: LessonStep) -> tuple[str, str, str]:
    by, target, things = rule.get("by", OWN_BALL), rule[kind_of(rule)], with_kit(step)
    verb = _MEETINGS[things[target].body().sensor if target in things else Sensor.NONE]
    return "The ball" if by == OWN_BALL else things[by].label, verb, targets(step).get(target, ANYTHING)


def _met(rule: Rule, kind: str, step: LessonStep, run: Run) -> tuple[bool, str]:
    by, target, until = rule.get("by", OWN_BALL), rule[kind], math.inf if run.goal_time is None else run.goal_time
    things: dict[str, Part] = {thing.id: thing for thing in run.design.things}
    if by not in things:
        return False, "Its part is not on the board."
    is_any = target == ANYTHING and target not in targets(step)
    for event in run.events:
        pair = {event.by, event.target}
        is_meeting = event.kind == "contact" if is_any else event.kind in ("contact", "gate", "goal") and target in pair
        if is_meeting and by in pair and event.t <= until:
            if is_any:
                other = run.design.label_of(str((pair - {by}).pop()))
                return False, f"It touched {other} at {wording.seconds(event.t)}."
            return kind == "touches", f"It did, at {wording.seconds(event.t)}."
    return kind == "avoids", "It did not."

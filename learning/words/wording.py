"""How numbers and logged events are put into words, the same way on the page, in the report and in the terminal."""

from collections.abc import Sequence

from model.geometry.board import BOUNDARIES
from model.language import amounts
from model.language.messages import Message, Plural, all_of, joined
from model.runs.run import Event, Link, Run

ABSENT = "–"
ENDINGS = {
    "goal": Message("Reached the goal"),
    "settled": Message("Came to rest"),
    "resting": Message("Ball at rest"),
    "timeout": Message("Time ran out"),
    "limit": Message("Too busy to finish"),
}
_HAPPENINGS = {
    "contact": Message("{by} touched {target}"),
    "fallen": Message("{target} fell"),
    "goal": Message("{by} entered {target}"),
    "gate": Message("{by} crossed {target}"),
    "jam": Message("{target} jammed on {by}"),
}
_OF_THE_ONLY_BALL = {
    "contact": Message("Touched {target}"),
    "goal": Message("Entered {target}"),
    "gate": Message("Crossed {target}"),
}


def seconds(time: float | None) -> str:
    return ABSENT if time is None else amounts.fixed(time, 2, "s")


def speed(value: float | None) -> str:
    return ABSENT if value is None else amounts.fixed(value, 1, "px/s")


def pixels(length: float) -> str:
    return amounts.setting(length, "px", 0 if length >= 10 else 1)


def happening(run: Run, event: Event, *, blank: bool = False) -> str:
    """A line of the log: "Block 1 touched Ramp 2", or "Touched Ramp 2" where it can only be the ball that did.

    A `blank` one has `{by}` and `{target}` for parts, whose names can change after the run.
    """
    design, line = run.design, _HAPPENINGS[event.kind]
    if run.ball and len(run.tracks) == 1:
        line = _OF_THE_ONLY_BALL.get(event.kind, line)

    def called(slot: str, name: str | None) -> str | None:
        return name and (slot if blank and name not in BOUNDARIES else design.label_of(name))

    return line.format(target=called("{target}", event.target), by=called("{by}", event.by))


def setting_off(run: Run, link: Link) -> str:
    """A link, as a line like the log's: "Lever 1 set off Ball 2"."""
    by, target = run.design.label_of(link.by), run.design.label_of(link.target)
    if link.through:
        gate = run.design.label_of(link.through)
        return Message("{by} set off {target} through {gate}", by=by, target=target, gate=gate)
    return Message("{by} set off {target}", by=by, target=target)


def from_to(before: float, after: float, unit: str) -> str:
    """Two values of a setting, with as many decimals as it takes to tell them apart."""
    digits = next((it for it in range(2, 17) if amounts.fixed(before, it) != amounts.fixed(after, it)), 2)
    return joined((amounts.setting(it, unit, digits) for it in (before, after)), " → ")


def listed(names: Sequence[str]) -> str:
    """A few names in full, and a count of the rest."""
    rest = Plural("{count} more", "{count} more", count=len(names) - 2)
    return all_of([*names[:2], rest] if len(names) > 3 else names)

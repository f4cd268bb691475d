"""How numbers and logged events are put into words, the same way on the page, in the report and in the terminal."""

import unicodedata
from collections.abc import Sequence
from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal

from model.runs.run import Event, Link, Run
from model.units import has_amount, with_minus

ABSENT = "–"
ENDINGS = {
    "goal": "Reached the goal",
    "settled": "Came to rest",
    "resting": "Ball at rest",
    "timeout": "Time ran out",
    "limit": "Too busy to finish",
}
_HAPPENINGS = {
    "contact": "{by} touched {target}",
    "fallen": "{target} fell",
    "goal": "{by} entered {target}",
    "gate": "{by} crossed {target}",
    "jam": "{target} jammed on {by}",
}
_OF_THE_ONLY_BALL = {"contact": "Touched {target}", "goal": "Entered {target}", "gate": "Crossed {target}"}


def fixed(value: float, digits: int) -> str:
    """Rounded as the browser's `toFixed` rounds, so that both show the same digits, and never "-0.0"."""
    rounded = Decimal(value).quantize(Decimal(10) ** -digits, ROUND_HALF_UP, Context(prec=MAX_PREC))
    return with_minus(f"{rounded or abs(rounded):f}")


def seconds(time: float | None) -> str:
    return ABSENT if time is None else f"{fixed(time, 2)} s"


def speed(value: float | None) -> str:
    return ABSENT if value is None else f"{fixed(value, 1)} px/s"


def pixels(length: float) -> str:
    return f"{fixed(length, 0 if length >= 10 else 1).removesuffix('.0')} px"


def isolated(name: str) -> str:
    """Users' text for the middle of a sentence. Text that runs right to left keeps its own order and the sentence's,
    and `Units.restated` leaves it alone.
    """
    is_at_risk = has_amount(name) or any(unicodedata.bidirectional(it) in ("R", "AL") for it in name)
    return f"\u2068{name}\u2069" if is_at_risk else name


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def happening(run: Run, event: Event) -> str:
    """A line of the log: "Block 1 touched Ramp 2", or "Touched Ramp 2" where it can only be the ball that did."""
    design, line = run.design, _HAPPENINGS[event.kind]
    if run.ball and len(run.tracks) == 1:
        line = _OF_THE_ONLY_BALL.get(event.kind, line)
    return line.format(target=design.label_of(event.target), by=event.by and design.label_of(event.by))


def setting_off(run: Run, link: Link) -> str:
    """A link, as a line like the log's: "Lever 1 set off Ball 2"."""
    by, target = run.design.label_of(link.by), run.design.label_of(link.target)
    if link.through:
        return f"{by} set off {target} through {run.design.label_of(link.through)}"
    return f"{by} set off {target}"


def amount(value: float, unit: str, digits: int = 2) -> str:
    """A setting with its unit and no trailing zeros: "15°", "200 px". One that is not zero never reads as zero."""
    number = fixed(value, digits).rstrip("0").rstrip(".")
    if number == "0" and value:
        number = with_minus(f"{value:.2g}")
    if (number, unit) == ("1", "balls"):
        return "1 ball"
    return number + unit if unit in ("°", "") else f"{number} {unit}"


def from_to(before: float, after: float, unit: str) -> str:
    """Two values of a setting, with as many decimals as it takes to tell them apart."""
    digits = next((digits for digits in range(2, 17) if fixed(before, digits) != fixed(after, digits)), 2)
    return f"{amount(before, unit, digits)} → {amount(after, unit, digits)}"


def listed(names: Sequence[str]) -> str:
    """A few names in full, and a count of the rest."""
    shown = [*names[:2], f"{len(names) - 2} more"] if len(names) > 3 else names
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else shown[0]

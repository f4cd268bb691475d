"""How numbers and logged events are put into words, the same way on the page, in the report and in the terminal."""

from decimal import ROUND_HALF_UP, Decimal

from model.run import Event, Run

ABSENT = "–"
ENDINGS = {"goal": "Reached the goal", "settled": "Came to rest", "timeout": "Time ran out"}


def fixed(value: float, digits: int) -> str:
    """Rounded as the browser's `toFixed` rounds, so that both show the same digits, and never "-0.0"."""
    rounded = Decimal(value).quantize(Decimal(10) ** -digits, ROUND_HALF_UP)
    return str(rounded or abs(rounded)).replace("-", "−")


def seconds(time: float | None) -> str:
    return ABSENT if time is None else f"{fixed(time, 2)} s"


def speed(value: float | None) -> str:
    return ABSENT if value is None else f"{fixed(value, 1)} px/s"


def pixels(length: float) -> str:
    return f"{fixed(length, 0 if length >= 10 else 1).removesuffix('.0')} px"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def happening(run: Run, event: Event) -> str:
    """A line of the log: "Touched Ramp 2"."""
    name = run.design.label_of(event.target)
    return {"contact": f"Touched {name}", "fallen": f"{name} fell", "goal": f"Entered {name}"}[event.kind]

"""All that the lab shows for five inputs, worked out and put into words, ready to be drawn."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from learning.carts import real, schematic, wording
from learning.carts.numbers import as_typed, deduced, measurement, shown
from learning.carts.trials import Trial
from learning.words.wording import ABSENT
from model.carts import Cart, Carts, Collision, Explosion, Pair, collide, exact
from model.fields import Declared
from model.language.messages import Message
from model.language.reader import ENGLISH, Reader

CURVE_INTERVALS = 20

CASES: dict[str, Carts] = {
    Message("Equal masses swap"): Carts(mass_a=2, mass_b=2, velocity_a=4, velocity_b=-1, restitution=1),
    Message("Heavy hits light"): Carts(mass_a=9, mass_b=1, velocity_a=3, velocity_b=0, restitution=1),
    Message("Stick together"): Carts(mass_a=1, mass_b=3, velocity_a=6, velocity_b=0, restitution=0),
    Message("Head-on to a standstill"): Carts(mass_a=2, mass_b=3, velocity_a=3, velocity_b=-2, restitution=0),
}


def typed_inputs(carts: Declared, reader: Reader = ENGLISH) -> dict[str, str]:
    return {name: as_typed(value, reader) for name, value in carts.values().items()}


def lab_view(carts: Carts | Explosion, *, covered: bool = False) -> dict[str, Any]:
    """While it is `covered`, nothing in it depends on the outcome, not even the arrows' scale."""
    collision = carts.collision()
    pairs = {"before": collision.before} if covered else _moments(collision)
    scale, stuck = schematic.full_scale(*pairs.values()), not covered and collision.restitution == 0
    view: dict[str, Any] = {
        "stuck": stuck,
        "scenes": {
            moment: schematic.scene(pair, scale, stuck=stuck and moment == "after") for moment, pair in pairs.items()
        },
        "velocities": {
            moment: {
                who: shown(velocity, signed=True)
                for who, velocity in (("a", pair.a.velocity), ("b", pair.b.velocity), ("centre", pair.centre_velocity))
            }
            for moment, pair in pairs.items()
        },
    }
    if covered:
        view["velocities"]["before"]["centre"] = "?"  # It is the velocity after, for carts that stick.
        return view
    if isinstance(carts, Explosion):
        return view | {"headline": wording.explosion(collision)}
    return view | {
        "headline": wording.headline(collision),
        "collides": collision.collides,
        "momentum": _comparison(collision, lambda carrier: carrier.momentum, signed=True),
        "energy": _comparison(collision, lambda carrier: carrier.energy, signed=False),
        "impulse": {"text": shown(collision.impulse, "N s"), "words": wording.impulse(collision)},
        "lost": {"text": shown(collision.energy_lost, "J"), "words": wording.energy(collision)},
    }


def point(carts: Carts) -> dict[str, Any]:
    """What the plots show at the lab's own restitution."""
    return _point(carts.before, exact(carts.restitution))


def curve(carts: Carts) -> list[dict[str, Any]]:
    before = carts.before
    return [_point(before, Fraction(step, CURVE_INTERVALS)) for step in range(CURVE_INTERVALS + 1)]


def trial_row(trial: Trial, previous: Trial | None) -> dict[str, Any]:
    """A kept trial's recorded numbers, and which inputs differ from the trial before it."""
    inputs, earlier = trial.start, previous.start if previous and previous.kind == trial.kind != "real" else None

    collision = trial.carts.collision()
    largest = real.largest_in(collision) if trial.kind == "real" else None

    def given(name: str, value: Fraction) -> str:
        if largest and name == "restitution":
            return deduced(value, Fraction(1))
        return (measurement if largest else shown)(value, signed="velocity" in name)

    def result(name: str, unit: str) -> str:
        value, signed = exact(trial.results[name]), unit != "J"
        return deduced(value, largest[unit], signed=signed) if largest else shown(value, signed=signed)

    return {
        "inputs": {name: ABSENT if value is None else given(name, exact(value)) for name, value in inputs.items()},
        "results": {
            **{name: given(name, exact(trial.results[name])) for name in ("velocity_a", "velocity_b")},
            "momentum_after": result("momentum_after", "kg m/s"),
            "energy_lost": result("energy_lost", "J"),
        },
        "collides": trial.results["collides"] or real.explodes(collision) or trial.kind == "explosion",
        "kind": trial.kind,
        "momentum_before": result("momentum_before", "kg m/s"),
        "conserved": momentum.conserved if (momentum := trial.momentum) else None,
        "is_covered": trial.is_covered,
        "warnings": trial.warnings,
        "changed": [name for name, value in inputs.items() if earlier and earlier[name] != value],
    }


def _moments(collision: Collision) -> dict[str, Pair]:
    return {"before": collision.before, "after": collision.after}


def _comparison(collision: Collision, read: Callable[[Cart | Pair], Fraction], *, signed: bool) -> dict[str, object]:
    """A bar for each cart and the total, before and after. Places run from 0 to 1 along one scale."""
    values = {
        moment: {"a": read(pair.a), "b": read(pair.b), "total": read(pair)}
        for moment, pair in _moments(collision).items()
    }
    ends = [Fraction(0), *(value for bars in values.values() for value in bars.values())]
    low, span = min(ends), max(ends) - min(ends) or 1
    return {
        "zero": float(-low / span),
        **{
            moment: {
                who: {"end": float((value - low) / span), "text": shown(value, signed=signed)}
                for who, value in bars.items()
            }
            for moment, bars in values.items()
        },
    }


def _point(before: Pair, restitution: Fraction) -> dict[str, Any]:
    collision = collide(before, restitution)
    a, b, lost = collision.after.a.velocity, collision.after.b.velocity, collision.energy_lost
    return {
        "restitution": float(restitution),
        "a": float(a),
        "b": float(b),
        "lost": float(lost),
        "a_text": shown(a, "m/s", signed=True),
        "b_text": shown(b, "m/s", signed=True),
        "lost_text": shown(lost, "J"),
    }

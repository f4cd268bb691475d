"""All that the lab shows for five inputs, worked out and put into words, ready to be drawn."""

from collections.abc import Callable
from fractions import Fraction

from learning.carts import derivation, wording
from learning.carts.numbers import as_typed, shown
from learning.carts.trials import Trial
from model.carts import Cart, Carts, Collision, Pair, collide, exact

CURVE_INTERVALS = 20

CASES = {
    "Equal masses swap": Carts(mass_a=2, mass_b=2, velocity_a=4, velocity_b=-1, restitution=1),
    "Heavy hits light": Carts(mass_a=9, mass_b=1, velocity_a=3, velocity_b=0, restitution=1),
    "Stick together": Carts(mass_a=1, mass_b=3, velocity_a=6, velocity_b=0, restitution=0),
    "Head-on to a standstill": Carts(mass_a=2, mass_b=3, velocity_a=3, velocity_b=-2, restitution=0),
}


def typed_inputs(carts: Carts) -> dict[str, str]:
    return {name: as_typed(value) for name, value in carts.values().items()}


def lab_view(carts: Carts) -> dict[str, object]:
    collision = carts.collision()
    return {
        "inputs": typed_inputs(carts),
        "headline": wording.headline(collision),
        "collides": collision.collides,
        "stuck": collision.restitution == 0,
        "motion": {
            moment: {"a": _motion(pair.a), "b": _motion(pair.b)} for moment, pair in _moments(collision).items()
        },
        "momentum": _comparison(collision, lambda carrier: carrier.momentum, signed=True),
        "energy": _comparison(collision, lambda carrier: carrier.energy, signed=False),
        "impulse": {"text": shown(collision.impulse, "N s"), "words": wording.impulse(collision)},
        "lost": {"text": shown(collision.energy_lost, "J"), "words": wording.energy(collision)},
        "worked": derivation.worked(collision),
        "point": _point(carts.before, exact(carts.restitution)),
        "curve": _curve(carts.before),
    }


def trial_row(trial: Trial, previous: Trial | None) -> dict[str, object]:
    """A kept trial's recorded numbers, and which inputs differ from the trial before it."""
    inputs = trial.carts.values()
    return {
        "typed": typed_inputs(trial.carts),
        "inputs": {name: shown(exact(value), signed="velocity" in name) for name, value in inputs.items()},
        "results": {
            name: shown(exact(trial.results[name]), signed=name != "energy_lost")
            for name in ("velocity_a", "velocity_b", "momentum_after", "energy_lost")
        },
        "collides": trial.results["collides"],
        "changed": [name for name, value in inputs.items() if previous and getattr(previous.carts, name) != value],
    }


def _moments(collision: Collision) -> dict[str, Pair]:
    return {"before": collision.before, "after": collision.after}


def _motion(cart: Cart) -> dict[str, object]:
    return {
        "speed": float(abs(cart.velocity)),
        "direction": (cart.velocity > 0) - (cart.velocity < 0),
        "text": shown(cart.velocity, signed=True),
        "words": wording.motion(cart),
    }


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


def _point(before: Pair, restitution: Fraction) -> dict[str, float]:
    collision = collide(before, restitution)
    return {
        "restitution": float(restitution),
        "a": float(collision.after.a.velocity),
        "b": float(collision.after.b.velocity),
        "lost": float(collision.energy_lost),
    }


def _curve(before: Pair) -> list[dict[str, float]]:
    return [_point(before, Fraction(step, CURVE_INTERVALS)) for step in range(CURVE_INTERVALS + 1)]

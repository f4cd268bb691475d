"""A measured collision beside the model's, and what may have gone wrong where the numbers cannot be right."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from learning.carts.numbers import percent, shown
from learning.words.wording import ABSENT
from model.carts import Cart, Collision, Pair, part_at

MEASURING_ERROR = Fraction(1, 10)
"""The share of momentum or closing speed that is put down to friction and sensors. It chooses words only."""
SENSOR_ERROR = Fraction(1, 100)
"""m/s by which any one velocity may be off. For slow carts that is more than the share above."""
HEAVIEST_CART = 10
FASTEST_CART = 30
"""In kg and m/s: the most that the lab itself reaches. More suggests grams or cm/s."""
_MOST_CAUSES = 3

_SENSOR = "A sensor may face the other way. Count every velocity to the left as negative."
_GRAMS = "A mass may be in grams instead of kilograms: 250 g is 0.25 kg."
_CENTIMETRES = "A velocity may be in cm/s instead of m/s: 45 cm/s is 0.45 m/s."
_WEIGH = "A mass may be wrong. Weigh each cart with all that it carries."
_SWAPPED = "The carts may be mixed up. A is the one on the left."
_PUSH = "A spring, a hand or a sloping track may have given an extra push."
_FRICTION = "Friction or a slope may have acted. Measure just before and just after the bump."

_KEPT, _NOT_KEPT, _UNSURE = "Momentum was kept.", "Momentum was not kept.", "Momentum may have been kept."
_SAME_TOTAL = "The total is exactly the same before and after."
_CHANGE = "The total changed by {share} of what the carts brought."
_CHANGE_FROM_REST = "The total changed by {share} of what the carts carried away."
_WITHIN = "Up to {limit} counts as measuring error."
_BEYOND = "More than {limit} is too much for measuring error."
_TOO_SLOW = "That is over {limit}, but an error of {error} in each velocity could explain it. Try faster carts."

_MODEL = "The model starts like your carts and uses their measured restitution."
_MODEL_STICKS = "The restitution is below 0 by no more than measuring error, so the model uses 0: the carts stick."
_MODEL_ELASTIC = "The restitution is over 1 by no more than measuring error, so the model uses 1: an elastic bump."
_MODEL_EXPLODES = (
    "The carts start together and push apart. That is an explosion, which has no restitution and adds kinetic energy. "
    "The model's carts part as fast as yours."
)
_NO_MODEL = "The model has no result to compare: it needs carts that meet, and a restitution from 0 to 1."

_ROWS: dict[str, Callable[[Collision], Fraction | None]] = {
    "Velocity of A after (m/s)": lambda collision: collision.after.a.velocity,
    "Velocity of B after (m/s)": lambda collision: collision.after.b.velocity,
    "Momentum before (kg m/s)": lambda collision: collision.before.momentum,
    "Momentum after (kg m/s)": lambda collision: collision.after.momentum,
    "Change in momentum (kg m/s)": lambda collision: collision.momentum_change,
    "Kinetic energy before (J)": lambda collision: collision.before.energy,
    "Kinetic energy after (J)": lambda collision: collision.after.energy,
    "Kinetic energy lost (J)": lambda collision: collision.energy_lost,
}


@dataclass(frozen=True)
class Momentum:
    kept: bool | None
    """None where the carts are too slow to tell."""
    verdict: str
    reason: str


@dataclass(frozen=True)
class Check:
    momentum: Momentum
    problems: list[str]
    """What cannot be right, apart from momentum."""
    causes: list[str]
    """The likeliest first."""
    model: str
    """How the model's column was found."""
    rows: list[tuple[str, str, str]]
    """Each quantity's name, its measured value and the model's."""


class _Problem(NamedTuple):
    text: str
    causes: tuple[str, ...]


def check(measured: Collision) -> Check:
    momentum, (model, how) = _momentum(measured), _model(measured)
    restitution = None if _explodes(measured) else measured.restitution
    rows = [
        ("Restitution", _cell(restitution), _cell(model.restitution if model and restitution is not None else None)),
        *((name, _cell(read(measured)), _cell(read(model) if model else None)) for name, read in _ROWS.items()),
    ]
    problems = [*_impossible(measured), *_unlikely(measured)]
    causes = [*_repairs(measured), *(cause for problem in problems for cause in problem.causes)]
    if momentum.kept is False:
        if problems or not _only_slowed(measured):
            causes += [_WEIGH, _PUSH, _FRICTION, _SENSOR]
        else:
            causes = [_FRICTION, *causes, _WEIGH]
    return Check(
        momentum, [problem.text for problem in problems], list(dict.fromkeys(causes))[:_MOST_CAUSES], how, rows
    )


def _cell(value: Fraction | None) -> str:
    return ABSENT if value is None else shown(value)


def _momentum(measured: Collision) -> Momentum:
    """The change is set against the sizes of two momenta added up, as their total is zero in some experiments."""
    change = abs(measured.momentum_change)
    if change == 0:
        return Momentum(True, _KEPT, _SAME_TOTAL)
    brought, carried = (sum(abs(cart.momentum) for cart in pair) for pair in (measured.before, measured.after))
    from_rest = brought == 0 or (_start_together(measured) and carried > brought)
    share = change / (carried if from_rest else brought)
    kept: bool | None
    if share <= MEASURING_ERROR:
        kept, verdict, rule = True, _KEPT, _WITHIN
    elif change <= 2 * SENSOR_ERROR * sum(cart.mass for cart in measured.before):
        kept, verdict, rule = None, _UNSURE, _TOO_SLOW
    else:
        kept, verdict, rule = False, _NOT_KEPT, _BEYOND
    amount = (_CHANGE_FROM_REST if from_rest else _CHANGE).format(share=percent(share, MEASURING_ERROR))
    rule = rule.format(limit=percent(MEASURING_ERROR), error=shown(SENSOR_ERROR, "m/s"))
    return Momentum(kept, verdict, f"{amount} {rule}")


def _slack(speed: Fraction) -> Fraction:
    """By how much a closing speed may be off, beside another of this size. The two come from four velocities."""
    return max(MEASURING_ERROR * abs(speed), 4 * SENSOR_ERROR)


def _start_together(measured: Collision) -> bool:
    """Whether the carts had one velocity, as near as can be told, and then had two."""
    closing, parting = abs(measured.before.closing_speed), abs(measured.after.closing_speed)
    return closing <= _slack(parting) < parting - closing


def _explodes(measured: Collision) -> bool:
    return _start_together(measured) and measured.after.closing_speed < 0


def _only_slowed(measured: Collision) -> bool:
    """Whether the carts lost some of their momentum and energy, as friction would have it."""
    before, after = measured.before.momentum, measured.after.momentum
    return before * after >= 0 and abs(after) < abs(before) and measured.energy_lost > 0


def _model(measured: Collision) -> tuple[Collision | None, str]:
    closing, parting = measured.before.closing_speed, -measured.after.closing_speed
    if _explodes(measured):
        return part_at(measured.before, parting), _MODEL_EXPLODES
    if any(_impossible(measured)):
        return None, _NO_MODEL
    how = _MODEL_STICKS if parting < 0 else _MODEL_ELASTIC if parting > closing else _MODEL
    return part_at(measured.before, min(max(parting, Fraction(0)), closing)), how


def _impossible(measured: Collision) -> Iterator[_Problem]:
    """What no bump can do, by more than measuring error."""
    closing, parting = measured.before.closing_speed, -measured.after.closing_speed
    if _explodes(measured):
        return
    if not measured.collides:
        yield _Problem("These carts never meet: before the bump, A is not catching up with B.", (_SENSOR, _SWAPPED))
    elif parting < -_slack(closing):
        text = "The carts would pass through each other: after the bump, A is still catching up with B."
        yield _Problem(text, (_SENSOR, _SWAPPED))
    elif parting > closing + _slack(closing):
        text = "The carts move apart faster than they came together, so the restitution is over 1."
        yield _Problem(text, (_PUSH, _SENSOR))


def _unlikely(measured: Collision) -> Iterator[_Problem]:
    if max(cart.mass for cart in measured.before) > HEAVIEST_CART:
        yield _Problem(f"A mass over {HEAVIEST_CART} kg is very heavy for a classroom cart.", (_GRAMS,))
    if max(abs(cart.velocity) for cart in (*measured.before, *measured.after)) > FASTEST_CART:
        yield _Problem(f"A speed over {FASTEST_CART} m/s is very fast for a classroom cart.", (_CENTIMETRES,))
    # Where momentum and restitution are within measuring error, so is any gain of energy.
    if measured.energy_lost < 0 and not _explodes(measured) and _misfits(measured):
        gain = shown(-measured.energy_lost, "J", about="about ")
        yield _Problem(f"The carts gain {gain} of kinetic energy. A bump alone cannot add any.", (_SENSOR, _PUSH))


def _misfits(measured: Collision) -> bool:
    return _momentum(measured).kept is False or any(_impossible(measured))


def _repairs(measured: Collision) -> list[str]:
    """Each single slip whose undoing would make the numbers fit."""
    if not _misfits(measured):
        return []
    repaired: dict[Collision, str] = {}
    for slip, collision in _slips(measured):
        if _momentum(collision).kept and not _misfits(collision):
            repaired.setdefault(collision, f"The numbers would fit if {slip}.")
    return list(repaired.values())


def _slips(measured: Collision) -> Iterator[tuple[str, Collision]]:
    carts = (*measured.before, *measured.after)

    def changed(change: Callable[[Cart], Cart], *places: int) -> Collision:
        new = [change(cart) if place in places else cart for place, cart in enumerate(carts)]
        return Collision(Pair(*new[:2]), Pair(*new[2:]))

    def turned(cart: Cart) -> Cart:
        return Cart(cart.mass, -cart.velocity)

    def in_kilograms(cart: Cart) -> Cart:
        return Cart(cart.mass / 1000, cart.velocity)

    for place, name in enumerate("AB"):
        yield f"cart {name}'s sensor faced the other way: change its signs", changed(turned, place, place + 2)
        if carts[place].mass > HEAVIEST_CART:
            yield f"cart {name}'s mass was in grams: divide it by 1000", changed(in_kilograms, place, place + 2)
        yield f"cart {name}'s velocity before had the other sign", changed(turned, place)
        yield f"cart {name}'s velocity after had the other sign", changed(turned, place + 2)
    yield "left was counted as positive: change the sign of every velocity", changed(turned, 0, 1, 2, 3)

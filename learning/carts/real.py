"""A measured collision beside the model's, and what may have gone wrong where the numbers cannot be right."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from learning.carts.numbers import percent, shown
from learning.wording import ABSENT
from model.carts import Cart, Collision, Pair, collide

MEASURING_ERROR = Fraction(1, 10)
"""The share of momentum, energy or closing speed that is put down to friction and sensors. It chooses words only."""
HEAVIEST_CART = 10
FASTEST_CART = 30
"""In kg and m/s: the most that the lab itself reaches. More suggests grams or cm/s."""

_SENSOR = "A sensor may face the other way. Count every velocity to the left as negative."
_GRAMS = "A mass may be in grams instead of kilograms: 250 g is 0.25 kg."
_SWAPPED = "The carts may be mixed up. A is the one on the left."
_PUSH = "A spring, a hand or a sloping track may have given an extra push."
_FRICTION = "Friction or a slope may have acted. Measure just before and just after the bump."
_SMALL = "The difference is small, so it may be measuring error."
_STUCK = "The difference is small. If the carts stuck together, give both the same velocity after."

_ROWS: dict[str, Callable[[Collision], Fraction | None]] = {
    "Restitution": lambda collision: collision.restitution,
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
class Check:
    rows: list[tuple[str, str, str]]
    """Each quantity's name, its measured value and the model's."""
    problems: list[str]
    causes: list[str]
    """The likeliest first."""
    verdict: str


def check(measured: Collision) -> Check:
    restitution = measured.restitution
    model = collide(measured.before, restitution) if restitution is not None and 0 <= restitution <= 1 else None
    rows = [(name, _cell(read(measured)), _cell(read(model) if model else None)) for name, read in _ROWS.items()]
    found = list(_problems(measured))
    causes = [*_repairs(measured), *(cause for _, likely in found for cause in likely)]
    return Check(rows, [problem for problem, _ in found], list(dict.fromkeys(causes)), _verdict(measured, model, found))


def _cell(value: Fraction | None) -> str:
    return ABSENT if value is None else shown(value)


def _verdict(measured: Collision, model: Collision | None, problems: object) -> str:
    if model is None:
        return "The model has no result to compare: it needs carts that meet, and a restitution from 0 to 1."
    if problems:
        return ""
    if measured.momentum_change == 0:
        return "These measurements match the model exactly."
    share = percent(_momentum_share(measured))
    return f"These measurements are close to the model. The change in momentum is {share} of what the carts brought."


def _problems(measured: Collision) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each thing that cannot be right, with its likely causes."""
    before, after = measured.before, measured.after
    nearly = _fits(measured)
    if not measured.collides:
        yield "These carts never meet: before the bump, A is not catching up with B.", (_SENSOR, _SWAPPED)
    elif after.closing_speed > 0:
        problem = "The carts would pass through each other: after the bump, A is still catching up with B."
        yield problem, (_STUCK,) if nearly else (_SENSOR, _SWAPPED)
    elif -after.closing_speed > before.closing_speed:
        problem = "The carts move apart faster than they came together, so the restitution is over 1."
        yield problem, (_SMALL,) if nearly else (_SENSOR, _PUSH)
    if measured.energy_lost < 0:
        gain = shown(-measured.energy_lost, "J", about="about ")
        problem = f"The carts gain {gain} of kinetic energy. A bump alone cannot add any."
        yield problem, (_SMALL,) if nearly else (_SENSOR, _GRAMS, _PUSH)
    if measured.collides and _momentum_share(measured) > MEASURING_ERROR:
        share = percent(_momentum_share(measured))
        problem = f"Momentum is not conserved: the change is {share} of what the carts brought."
        yield problem, (_SENSOR, _GRAMS, _FRICTION)
    if max(cart.mass for cart in before) > HEAVIEST_CART:
        yield f"A mass over {HEAVIEST_CART} kg is very heavy for a classroom cart.", (_GRAMS,)
    if max(abs(cart.velocity) for cart in (*before, *after)) > FASTEST_CART:
        problem = f"A speed over {FASTEST_CART} m/s is very fast for a classroom cart."
        yield problem, ("A velocity may be in cm/s instead of m/s: 45 cm/s is 0.45 m/s.",)


def _momentum_share(measured: Collision) -> Fraction:
    """The change against the sizes of the two momenta added up, as their total can be zero in a head-on collision."""
    return abs(measured.momentum_change) / sum(abs(cart.momentum) for cart in measured.before)


def _fits(measured: Collision) -> bool:
    """Whether this could be a real collision, give or take measuring error."""
    return (
        measured.restitution is not None
        and -MEASURING_ERROR <= measured.restitution <= 1 + MEASURING_ERROR
        and -measured.energy_lost <= MEASURING_ERROR * measured.before.energy
        and _momentum_share(measured) <= MEASURING_ERROR
    )


def _repairs(measured: Collision) -> list[str]:
    """Each single slip whose undoing would make the numbers fit."""
    if _fits(measured):
        return []
    repaired: dict[Collision, str] = {}
    for slip, collision in _slips(measured):
        if _fits(collision):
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
        yield f"cart {name}'s mass was in grams: divide it by 1000", changed(in_kilograms, place, place + 2)
        yield f"cart {name}'s velocity before had the other sign", changed(turned, place)
        yield f"cart {name}'s velocity after had the other sign", changed(turned, place + 2)
    yield "left was counted as positive: change the sign of every velocity", changed(turned, 0, 1, 2, 3)

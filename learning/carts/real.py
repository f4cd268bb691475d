"""A measured collision beside the model's, and what may have gone wrong where the numbers cannot be right."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from learning.carts.numbers import ROUNDED_DIGITS, percent, percents, shown
from learning.words.wording import ABSENT
from model.carts import Cart, Collision, Measurements, Pair, Uncertainties, exact, part_at

MEASURING_ERROR = Fraction(1, 10)
"""The share of momentum or closing speed that is put down to friction and sensors. It chooses words only."""
SENSOR_ERROR = Fraction(1, 100)
"""m/s by which any one velocity may be off. For slow carts that is more than the share above."""
VAGUEST = Fraction(1, 4)
"""The largest uncertainty, as a share of the momentum, with which it can still be called conserved."""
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

VERDICTS = {
    True: "Momentum was conserved.",
    False: "Momentum was not conserved.",
    None: "Momentum may have been conserved.",
}
_SAME_TOTAL = "The total is exactly the same before and after."
_CHANGE = "The total changed by {share} of what the carts brought."
_CHANGE_FROM_REST = "The total changed by {share} of what the carts carried away."
_WITHIN = "Up to {limit} counts as measuring error."
_BEYOND = "More than {limit} is too much for measuring error."
_TOO_SLOW = "That is over {limit}, but an error of {error} in each velocity could explain it. Try faster carts."
_WITHIN_UNCERTAINTY = "That is within the uncertainty, which is {limit}."
_BEYOND_UNCERTAINTY = "That is more than the uncertainty, which is {limit}."
_TOO_VAGUE = "The uncertainty is {limit}, which is too large to tell. Try faster carts."
_CHECK_UNITS = "Check the units before you count this as a result."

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
    "Centre of mass before (m/s)": lambda collision: collision.before.centre_velocity,
    "Centre of mass after (m/s)": lambda collision: collision.after.centre_velocity,
    "Kinetic energy before (J)": lambda collision: collision.before.energy,
    "Kinetic energy after (J)": lambda collision: collision.after.energy,
    "Kinetic energy lost (J)": lambda collision: collision.energy_lost,
}


@dataclass(frozen=True)
class Momentum:
    conserved: bool | None
    """None where it cannot be told."""
    verdict: str
    reason: str
    margin: Fraction
    """The change in the total that counts as measuring error, in kg m/s."""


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
    can_be_tried: bool
    """On the board, whose blocks bounce or stick."""


class _Problem(NamedTuple):
    text: str
    causes: tuple[str, ...]


def check(measured: Collision, errors: Uncertainties | None = None) -> Check:
    """Without uncertainties, those of a usual school track are assumed."""
    momentum, (model, how) = momentum_of(measured, errors), model_of(measured)
    restitution = restitution_of(measured)
    rows = [
        ("Restitution", _cell(restitution), _cell(model.restitution if model and restitution is not None else None)),
        *((name, _cell(read(measured)), _cell(read(model) if model else None)) for name, read in _ROWS.items()),
    ]
    problems = list(_problems(measured))
    causes = [
        *(_repairs(measured) if problems or not momentum.conserved else ()),
        *(cause for problem in problems for cause in problem.causes),
    ]
    if momentum.conserved is False:
        if problems or not _only_slowed(measured):
            causes += [_WEIGH, _PUSH, _FRICTION, _SENSOR]
        else:
            causes = [_FRICTION, *causes, _WEIGH]
    likeliest = list(dict.fromkeys(causes))[:_MOST_CAUSES]
    can_be_tried = model is not None and restitution is not None
    return Check(momentum, [problem.text for problem in problems], likeliest, how, rows, can_be_tried)


def restitution_of(measured: Collision) -> Fraction | None:
    return None if explodes(measured) else measured.restitution


def velocities(measured: Measurements, errors: Uncertainties | None, who: str) -> tuple[str, str]:
    """Those of cart "a" or "b", before and after."""

    def said(name: str) -> str:
        value = shown(exact(getattr(measured, name)), signed=True)
        return f"{value} ± {shown(exact(getattr(errors, name)))}" if errors else value

    return said(f"before_{who}"), said(f"after_{who}")


def _cell(value: Fraction | None) -> str:
    return ABSENT if value is None else shown(value, whole_up_to=ROUNDED_DIGITS)


def momentum_of(measured: Collision, errors: Uncertainties | None = None) -> Momentum:
    """Numbers that seem to be in the wrong unit show nothing, however well they add up."""
    found = _balance(measured, errors)
    if found.conserved and any(_too_large(measured)):
        return Momentum(None, VERDICTS[None], f"{found.reason} {_CHECK_UNITS}", found.margin)
    return found


def problems_of(measured: Collision) -> list[str]:
    return [problem.text for problem in _problems(measured)]


def _balance(measured: Collision, errors: Uncertainties | None = None) -> Momentum:
    """The change is set against the sizes of two momenta added up, as their total is zero in some experiments."""
    change = abs(measured.momentum_change)
    brought, carried = (sum(abs(cart.momentum) for cart in pair) for pair in (measured.before, measured.after))
    from_rest = brought == 0 or (_start_together(measured) and carried > brought)
    whole = Fraction(carried if from_rest else brought)
    margin = errors.of_momentum_change(measured) if errors else MEASURING_ERROR * whole
    if change == 0 and (not errors or margin <= VAGUEST * whole or not whole):
        return Momentum(True, VERDICTS[True], _SAME_TOTAL, margin)
    share, limit = change / whole, margin / whole
    conserved: bool | None
    if share <= limit:
        conserved, rule = (None, _TOO_VAGUE) if limit > VAGUEST else (True, _WITHIN_UNCERTAINTY if errors else _WITHIN)
    elif not errors and change <= 2 * SENSOR_ERROR * sum(cart.mass for cart in measured.before):
        conserved, rule = None, _TOO_SLOW
    else:
        conserved, rule = False, _BEYOND_UNCERTAINTY if errors else _BEYOND
    amount, allowed = percents(share, limit) if errors else (percent(share, limit), percent(limit))
    sentences = (
        (_CHANGE_FROM_REST if from_rest else _CHANGE).format(share=amount),
        rule.format(limit=allowed, error=shown(SENSOR_ERROR, "m/s")),
    )
    return Momentum(conserved, VERDICTS[conserved], " ".join(sentences), margin)


def _slack(speed: Fraction) -> Fraction:
    """By how much a closing speed may be off, beside another of this size. The two come from four velocities."""
    return max(MEASURING_ERROR * abs(speed), 4 * SENSOR_ERROR)


def _start_together(measured: Collision) -> bool:
    """Whether the carts had one velocity, as near as can be told, and then had two."""
    closing, parting = abs(measured.before.closing_speed), abs(measured.after.closing_speed)
    return closing <= _slack(parting) < parting - closing


def explodes(measured: Collision) -> bool:
    return _start_together(measured) and measured.after.closing_speed < 0


def _only_slowed(measured: Collision) -> bool:
    """Whether the carts lost some of their momentum and energy, as friction would have it."""
    before, after = measured.before.momentum, measured.after.momentum
    return before * after >= 0 and abs(after) < abs(before) and measured.energy_lost > 0


def model_of(measured: Collision) -> tuple[Collision | None, str]:
    closing, parting = measured.before.closing_speed, -measured.after.closing_speed
    if explodes(measured):
        return part_at(measured.before, parting), _MODEL_EXPLODES
    if any(_impossible(measured)):
        return None, _NO_MODEL
    how = _MODEL_STICKS if parting < 0 else _MODEL_ELASTIC if parting > closing else _MODEL
    return part_at(measured.before, min(max(parting, Fraction(0)), closing)), how


def _impossible(measured: Collision) -> Iterator[_Problem]:
    """What no bump can do, by more than measuring error."""
    closing, parting = measured.before.closing_speed, -measured.after.closing_speed
    if explodes(measured):
        return
    if not measured.collides:
        yield _Problem("These carts never meet: before the bump, A is not catching up with B.", (_SENSOR, _SWAPPED))
    elif parting < -_slack(closing):
        text = "The carts would pass through each other: after the bump, A is still catching up with B."
        yield _Problem(text, (_SENSOR, _SWAPPED))
    elif parting > closing + _slack(closing):
        text = "The carts move apart faster than they came together, so the restitution is over 1."
        yield _Problem(text, (_PUSH, _SENSOR))


def _too_large(measured: Collision) -> Iterator[_Problem]:
    if max(cart.mass for cart in measured.before) > HEAVIEST_CART:
        yield _Problem(f"A mass over {HEAVIEST_CART} kg is very heavy for a classroom cart.", (_GRAMS,))
    if max(abs(cart.velocity) for cart in (*measured.before, *measured.after)) > FASTEST_CART:
        yield _Problem(f"A speed over {FASTEST_CART} m/s is very fast for a classroom cart.", (_CENTIMETRES,))


def _problems(measured: Collision) -> Iterator[_Problem]:
    yield from _impossible(measured)
    yield from _too_large(measured)
    # Where momentum and restitution are within measuring error, so is any gain of energy.
    if measured.energy_lost < 0 and not explodes(measured) and _misfits(measured):
        gain = shown(-measured.energy_lost, "J", about="about ")
        yield _Problem(f"The carts gain {gain} of kinetic energy. A bump alone cannot add any.", (_SENSOR, _PUSH))


def _misfits(measured: Collision) -> bool:
    return _balance(measured).conserved is False or any(_impossible(measured))


def _repairs(measured: Collision) -> list[str]:
    """Each single slip whose undoing would make the numbers fit."""
    if not _misfits(measured):
        return []
    repaired: dict[Collision, str] = {}
    for slip, collision in _slips(measured):
        if _balance(collision).conserved and not _misfits(collision):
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

"""A measured collision beside the model's, and what may have gone wrong where the numbers cannot be right."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from learning.carts.numbers import deduced, give_or_take, measurement, percent, percents, shown
from learning.words.wording import ABSENT
from model.carts import Cart, Collision, Measurements, Pair, Uncertainties, exact, part_at
from model.language import amounts
from model.language.messages import Message, joined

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

_SENSOR = Message("A sensor may face the other way. Count every velocity to the left as negative.")
_GRAMS = Message("A mass may be in grams instead of kilograms: 250 g is {amount}.", amount=amounts.exact(0.25, "kg"))
_CENTIMETRES = Message(
    "A velocity may be in cm/s instead of m/s: 45 cm/s is {amount}.", amount=amounts.exact(0.45, "m/s")
)
_WEIGH = Message("A mass may be wrong. Weigh each cart with all that it carries.")
_SWAPPED = Message("The carts may be mixed up. A is the one on the left.")
_PUSH = Message("A spring, a hand or a sloping track may have given an extra push.")
_FRICTION = Message("Friction or a slope may have acted. Measure just before and just after the bump.")

VERDICTS = {
    True: Message("Momentum was conserved."),
    False: Message("Momentum was not conserved."),
    None: Message("Momentum may have been conserved."),
}
_SAME_TOTAL = Message("The total is exactly the same before and after.")
_CHANGE = Message("The total changed by {share} of what the carts brought.")
_CHANGE_FROM_REST = Message("The total changed by {share} of what the carts carried away.")
_WITHIN = Message("Up to {limit} counts as measuring error.")
_BEYOND = Message("More than {limit} is too much for measuring error.")
_TOO_SLOW = Message(
    "That is over {limit}, but an error of {speed} in each velocity could explain it. Try faster carts."
)
_WITHIN_UNCERTAINTY = Message("That is within the uncertainty, which is {limit}.")
_BEYOND_UNCERTAINTY = Message("That is more than the uncertainty, which is {limit}.")
_TOO_VAGUE = Message("The uncertainty is {limit}, which is too large to tell. Try faster carts.")
_CHECK_UNITS = Message("Check the units before you count this as a result.")

_TURNED = Message("The numbers would fit if cart {cart}'s sensor faced the other way: change its signs.")
_IN_GRAMS = Message("The numbers would fit if cart {cart}'s mass was in grams: divide it by 1000.")
_SIGN_BEFORE = Message("The numbers would fit if cart {cart}'s velocity before had the other sign.")
_SIGN_AFTER = Message("The numbers would fit if cart {cart}'s velocity after had the other sign.")
_ALL_SIGNS = Message("The numbers would fit if left was counted as positive: change the sign of every velocity.")

_MODEL = Message("The model starts like your carts and uses their measured restitution.")
_MODEL_STICKS = Message(
    "The restitution is below 0 by no more than measuring error, so the model uses 0: the carts stick."
)
_MODEL_ELASTIC = Message(
    "The restitution is over 1 by no more than measuring error, so the model uses 1: an elastic bump."
)
_MODEL_EXPLODES = Message(
    "The carts start together and push apart. That is an explosion, which has no restitution and adds kinetic energy. "
    "The model's carts part as fast as yours."
)
_NO_MODEL = Message("The model has no result to compare: it needs carts that meet, and a restitution from 0 to 1.")

_ROWS: dict[tuple[str, str], Callable[[Collision], Fraction | None]] = {
    (Message("Velocity of A after"), "m/s"): lambda collision: collision.after.a.velocity,
    (Message("Velocity of B after"), "m/s"): lambda collision: collision.after.b.velocity,
    (Message("Momentum before"), "kg m/s"): lambda collision: collision.before.momentum,
    (Message("Momentum after"), "kg m/s"): lambda collision: collision.after.momentum,
    (Message("Change in momentum"), "kg m/s"): lambda collision: collision.momentum_change,
    (Message("Centre of mass before"), "m/s"): lambda collision: collision.before.centre_velocity,
    (Message("Centre of mass after"), "m/s"): lambda collision: collision.after.centre_velocity,
    (Message("Kinetic energy before"), "J"): lambda collision: collision.before.energy,
    (Message("Kinetic energy after"), "J"): lambda collision: collision.after.energy,
    (Message("Kinetic energy lost"), "J"): lambda collision: collision.energy_lost,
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
    restitution, largest = restitution_of(measured), largest_in(measured)

    def row(name: str, unit: str, own: Fraction | None, modelled: Fraction | None) -> tuple[str, str, str]:
        first, second = (ABSENT if it is None else deduced(it, largest[unit]) for it in (own, modelled))
        return amounts.titled(name, unit), first, second

    rows = [
        row(Message("Restitution"), "", restitution, model.restitution if model and restitution is not None else None),
        *(row(*heading, read(measured), read(model) if model else None) for heading, read in _ROWS.items()),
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
        value = exact(getattr(measured, name))
        return give_or_take(value, exact(getattr(errors, name))) if errors else measurement(value, signed=True)

    return said(f"before_{who}"), said(f"after_{who}")


def largest_in(measured: Collision) -> dict[str, Fraction]:
    """By their unit, the largest velocity, momentum and energy. A restitution is set against 1."""
    pairs = measured.before, measured.after
    return {
        "m/s": max(abs(cart.velocity) for pair in pairs for cart in pair),
        "kg m/s": max(abs(it.momentum) for pair in pairs for it in (*pair, pair)),
        "J": max(pair.energy for pair in pairs),
        "": Fraction(1),
    }


def momentum_of(measured: Collision, errors: Uncertainties | None = None) -> Momentum:
    """Numbers that seem to be in the wrong unit show nothing, however well they add up."""
    found = _balance(measured, errors)
    if found.conserved and any(_too_large(measured)):
        return Momentum(None, VERDICTS[None], joined((found.reason, _CHECK_UNITS)), found.margin)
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
        rule.format(limit=allowed, speed=shown(SENSOR_ERROR, "m/s")),
    )
    return Momentum(conserved, VERDICTS[conserved], joined(sentences), margin)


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
        yield _Problem(
            Message("These carts never meet: before the bump, A is not catching up with B."), (_SENSOR, _SWAPPED)
        )
    elif parting < -_slack(closing):
        text = Message("The carts would pass through each other: after the bump, A is still catching up with B.")
        yield _Problem(text, (_SENSOR, _SWAPPED))
    elif parting > closing + _slack(closing):
        text = Message("The carts move apart faster than they came together, so the restitution is over 1.")
        yield _Problem(text, (_PUSH, _SENSOR))


def _too_large(measured: Collision) -> Iterator[_Problem]:
    if max(cart.mass for cart in measured.before) > HEAVIEST_CART:
        limit = amounts.exact(HEAVIEST_CART, "kg")
        yield _Problem(Message("A mass over {limit} is very heavy for a classroom cart.", limit=limit), (_GRAMS,))
    if max(abs(cart.velocity) for cart in (*measured.before, *measured.after)) > FASTEST_CART:
        limit = amounts.exact(FASTEST_CART, "m/s")
        yield _Problem(Message("A speed over {limit} is very fast for a classroom cart.", limit=limit), (_CENTIMETRES,))


def _problems(measured: Collision) -> Iterator[_Problem]:
    yield from _impossible(measured)
    yield from _too_large(measured)
    # Where momentum and restitution are within measuring error, so is any gain of energy.
    if measured.energy_lost < 0 and not explodes(measured) and _misfits(measured):
        gain = deduced(-measured.energy_lost, -measured.energy_lost, "J", in_words=True)
        text = Message("The carts gain {amount} of kinetic energy. A bump alone cannot add any.", amount=gain)
        yield _Problem(text, (_SENSOR, _PUSH))


def _misfits(measured: Collision) -> bool:
    return _balance(measured).conserved is False or any(_impossible(measured))


def _repairs(measured: Collision) -> list[str]:
    """Each single slip whose undoing would make the numbers fit."""
    if not _misfits(measured):
        return []
    repaired: dict[Collision, str] = {}
    for slip, collision in _slips(measured):
        if _balance(collision).conserved and not _misfits(collision):
            repaired.setdefault(collision, slip)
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
        yield _TURNED.format(cart=name), changed(turned, place, place + 2)
        if carts[place].mass > HEAVIEST_CART:
            yield _IN_GRAMS.format(cart=name), changed(in_kilograms, place, place + 2)
        yield _SIGN_BEFORE.format(cart=name), changed(turned, place)
        yield _SIGN_AFTER.format(cart=name), changed(turned, place + 2)
    yield _ALL_SIGNS, changed(turned, 0, 1, 2, 3)

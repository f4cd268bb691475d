"""A trial told in full, as a table of before and after with a few sentences."""

from fractions import Fraction
from typing import NamedTuple

from learning.carts import real, wording
from learning.carts.numbers import deduced, measurement, shown
from learning.carts.trials import Trial
from model.carts import Carts, Collision, Measurements
from model.language import amounts
from model.language.messages import Message

KINDS = {"model": Message("Model"), "explosion": Message("Model explosion"), "real": Message("Real carts")}
LIMITS = (
    Message("The model's carts roll on one straight, level track, with no friction and no spin."),
    Message("It gives the velocities just before and just after, and leaves out how long the push lasts."),
)
Row = tuple[str, str, str]


class TrialAccount(NamedTuple):
    kind: str
    rows: list[Row]
    sentences: list[str]


def before_and_after(collision: Collision, *, is_real: bool = False) -> list[Row]:
    pairs, largest = (collision.before, collision.after), real.largest_in(collision)
    quantities = (
        (Message("Velocity of A"), "m/s", [it.a.velocity for it in pairs]),
        (Message("Velocity of B"), "m/s", [it.b.velocity for it in pairs]),
        (Message("Centre of mass"), "m/s", [it.centre_velocity for it in pairs]),
        (Message("Momentum"), "kg m/s", [it.momentum for it in pairs]),
        (Message("Kinetic energy"), "J", [it.energy for it in pairs]),
    )

    def cell(value: Fraction, unit: str) -> str:
        signed = unit != "J"
        return deduced(value, largest[unit], signed=signed) if is_real else shown(value, signed=signed)

    return [(amounts.titled(name, unit), cell(u, unit), cell(v, unit)) for name, unit, (u, v) in quantities]


def account_of(trial: Trial) -> TrialAccount:
    carts, collision, is_real = trial.carts, trial.carts.collision(), trial.kind == "real"
    rows = before_and_after(collision, is_real=is_real)
    a, b = ((measurement if is_real else shown)(cart.mass, "kg") for cart in collision.before)
    sentences: list[str] = [Message("A has a mass of {first}, and B of {second}.", first=a, second=b)]
    if (restitution := real.restitution_of(collision)) is not None:
        number = deduced(restitution, Fraction(1), in_words=True) if is_real else shown(restitution, in_words=True)
        sentences.append(Message("The restitution is {number}.", number=number))
    if isinstance(carts, Measurements):
        rows[:2] = [(row[0], *real.velocities(carts, trial.errors, who)) for row, who in zip(rows, "ab", strict=False)]
        sentences += [momentum.verdict, momentum.reason] if (momentum := trial.momentum) else []
        sentences += trial.warnings
    else:
        sentences.append(wording.headline(collision) if isinstance(carts, Carts) else wording.explosion(collision))
    return TrialAccount(KINDS[trial.kind], rows, sentences)

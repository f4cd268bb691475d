"""A trial told in full, as a table of before and after with a few sentences."""

from typing import NamedTuple

from learning.carts import real, wording
from learning.carts.numbers import shown
from learning.carts.trials import Trial
from model.carts import Carts, Collision, Measurements

KINDS = {"model": "Model", "explosion": "Model explosion", "real": "Real carts"}
LIMITS = (
    "The model's carts roll on one straight, level track, with no friction and no spin.",
    "It gives the velocities just before and just after, and leaves out how long the push lasts.",
)
Row = tuple[str, str, str]


class TrialAccount(NamedTuple):
    kind: str
    rows: list[Row]
    sentences: list[str]


def before_and_after(collision: Collision) -> list[Row]:
    pairs = collision.before, collision.after
    quantities = (
        ("Velocity of A (m/s)", [it.a.velocity for it in pairs], True),
        ("Velocity of B (m/s)", [it.b.velocity for it in pairs], True),
        ("Centre of mass (m/s)", [it.centre_velocity for it in pairs], True),
        ("Momentum (kg m/s)", [it.momentum for it in pairs], True),
        ("Kinetic energy (J)", [it.energy for it in pairs], False),
    )
    return [(name, shown(u, signed=signed), shown(v, signed=signed)) for name, (u, v), signed in quantities]


def account_of(trial: Trial) -> TrialAccount:
    carts, collision = trial.carts, trial.carts.collision()
    rows, (a, b) = before_and_after(collision), collision.before
    sentences = [f"A has a mass of {shown(a.mass, 'kg')}, and B of {shown(b.mass, 'kg')}."]
    if (restitution := real.restitution_of(collision)) is not None:
        sentences.append(f"The restitution is {shown(restitution, about='about ')}.")
    if isinstance(carts, Measurements):
        rows[:2] = [(row[0], *real.velocities(carts, trial.errors, who)) for row, who in zip(rows, "ab", strict=False)]
        found = real.check(collision, trial.errors)
        sentences += [found.momentum.verdict, found.momentum.reason, *found.problems]
    else:
        sentences.append(wording.headline(collision) if isinstance(carts, Carts) else wording.explosion(collision))
    return TrialAccount(KINDS[trial.kind], rows, sentences)

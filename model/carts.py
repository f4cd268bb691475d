"""Two carts on a line: A starts to the left of B, right is positive, and units are SI.

The arithmetic is exact, in fractions of the decimals that were typed. So a cart is stopped only if its velocity is
zero, and a small loss of energy keeps all its digits. A result is rounded once, when it is shown or written.
"""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from typing import Final, NamedTuple

from model.fields import Declared, Quantity, declare
from model.language.messages import Message

MODEL_VERSION: Final = "1"


def exact(value: float) -> Fraction:
    """The decimal that a float was typed as: one tenth for 0.1, rather than the binary fraction nearest to it."""
    return Fraction(Decimal(repr(value)))


class Cart(NamedTuple):
    mass: Fraction
    velocity: Fraction

    @property
    def momentum(self) -> Fraction:
        return self.mass * self.velocity

    @property
    def energy(self) -> Fraction:
        return self.mass * self.velocity**2 / 2


class Pair(NamedTuple):
    """Both carts at one moment."""

    a: Cart
    b: Cart

    @property
    def momentum(self) -> Fraction:
        return self.a.momentum + self.b.momentum

    @property
    def energy(self) -> Fraction:
        return self.a.energy + self.b.energy

    @property
    def closing_speed(self) -> Fraction:
        """How fast the gap shrinks; negative while it grows."""
        return self.a.velocity - self.b.velocity

    @property
    def centre_velocity(self) -> Fraction:
        """That of the centre of mass, which no push between the carts can change."""
        return self.momentum / (self.a.mass + self.b.mass)

    @property
    def reduced_mass(self) -> Fraction:
        return self.a.mass * self.b.mass / (self.a.mass + self.b.mass)


@dataclass(frozen=True)
class Collision:
    """The carts before and after, calculated or measured."""

    before: Pair
    after: Pair

    @property
    def collides(self) -> bool:
        return self.before.closing_speed > 0

    @property
    def impulse(self) -> Fraction:
        """On cart B."""
        return self.after.b.momentum - self.before.b.momentum

    @property
    def momentum_change(self) -> Fraction:
        return self.after.momentum - self.before.momentum

    @property
    def energy_lost(self) -> Fraction:
        return self.before.energy - self.after.energy

    @property
    def restitution(self) -> Fraction | None:
        """Absent where the carts never meet. Measurements can put it outside 0 to 1."""
        return -self.after.closing_speed / self.before.closing_speed if self.collides else None

    def results(self) -> dict[str, float | bool]:
        """The results under the names that files and scripts know them by, each as the nearest float."""
        numbers = {
            "velocity_a": self.after.a.velocity,
            "velocity_b": self.after.b.velocity,
            "impulse": self.impulse,
            "momentum_before": self.before.momentum,
            "momentum_after": self.after.momentum,
            "energy_before": self.before.energy,
            "energy_after": self.after.energy,
            "energy_lost": self.energy_lost,
        }
        return {"collides": self.collides} | {name: float(number) + 0.0 for name, number in numbers.items()}


def collide(before: Pair, restitution: Fraction) -> Collision:
    if before.closing_speed <= 0:
        return Collision(before, before)
    return part_at(before, restitution * before.closing_speed)


def part_at(before: Pair, speed: Fraction) -> Collision:
    """The carts push only on each other, until they move apart at this speed."""
    impulse = before.reduced_mass * (before.closing_speed + speed)
    a, b = before
    after = Pair(Cart(a.mass, a.velocity - impulse / a.mass), Cart(b.mass, b.velocity + impulse / b.mass))
    return Collision(before, after)


def _quantity(default: float, low: float, high: float, unit: str, label: str, step: float = 0.1) -> float:
    declared: float = declare(Quantity, float(default), bounds=(low, high), unit=unit, label=label, step=step)
    return declared


class Carts(Declared):
    """The lab's five inputs."""

    noun = Message("Carts")
    mass_a: float = _quantity(2, 0.1, 10, "kg", Message("Mass of cart A"))
    mass_b: float = _quantity(3, 0.1, 10, "kg", Message("Mass of cart B"))
    velocity_a: float = _quantity(4, -10, 10, "m/s", Message("Velocity of cart A"))
    velocity_b: float = _quantity(-1, -10, 10, "m/s", Message("Velocity of cart B"))
    restitution: float = _quantity(0.5, 0, 1, "", Message("Restitution"), step=0.01)

    @property
    def before(self) -> Pair:
        return _pair(self.mass_a, self.mass_b, self.velocity_a, self.velocity_b)

    def collision(self) -> Collision:
        return collide(self.before, exact(self.restitution))


class Explosion(Declared):
    """Two carts that roll as one until a spring between them is let go."""

    noun = Message("Explosion")
    mass_a: float = _quantity(1, 0.1, 10, "kg", Message("Mass of cart A"))
    mass_b: float = _quantity(3, 0.1, 10, "kg", Message("Mass of cart B"))
    velocity: float = _quantity(0, -10, 10, "m/s", Message("Velocity of both before"))
    energy: float = _quantity(6, 0.1, 50, "J", Message("Energy in the spring"))

    def collision(self) -> Collision:
        """The one inexact step is a square root, which is taken to 15 digits."""
        before = _pair(self.mass_a, self.mass_b, self.velocity, self.velocity)
        return part_at(before, Fraction(f"{sqrt(2 * exact(self.energy) / before.reduced_mass):.15g}"))


class Weighing(Declared):
    """The carts of a recording, in the order of its columns."""

    noun = Message("Weighing")
    first: float = _quantity(1, 0.001, 100_000, "kg", Message("Mass of the first cart"))
    second: float = _quantity(1, 0.001, 100_000, "kg", Message("Mass of the second cart"))


class Measurements(Declared):
    """A collision on a real track. The bounds are wide, so that a slip of units gets in and can be pointed out."""

    noun = Message("Measurements")
    mass_a: float = _quantity(1, 0.001, 100_000, "kg", Message("Mass of cart A"))
    mass_b: float = _quantity(1, 0.001, 100_000, "kg", Message("Mass of cart B"))
    before_a: float = _quantity(0, -10_000, 10_000, "m/s", Message("Velocity of cart A before"))
    before_b: float = _quantity(0, -10_000, 10_000, "m/s", Message("Velocity of cart B before"))
    after_a: float = _quantity(0, -10_000, 10_000, "m/s", Message("Velocity of cart A after"))
    after_b: float = _quantity(0, -10_000, 10_000, "m/s", Message("Velocity of cart B after"))

    def collision(self) -> Collision:
        masses = self.mass_a, self.mass_b
        return Collision(_pair(*masses, self.before_a, self.before_b), _pair(*masses, self.after_a, self.after_b))


class Uncertainties(Declared):
    """By how much each of the `Measurements` may be off, either way."""

    noun = Message("Uncertainties")
    mass_a: float = _quantity(0, 0, 100_000, "kg", Message("Uncertainty in the mass of cart A"))
    mass_b: float = _quantity(0, 0, 100_000, "kg", Message("Uncertainty in the mass of cart B"))
    before_a: float = _quantity(0, 0, 10_000, "m/s", Message("Uncertainty in the velocity of cart A before"))
    before_b: float = _quantity(0, 0, 10_000, "m/s", Message("Uncertainty in the velocity of cart B before"))
    after_a: float = _quantity(0, 0, 10_000, "m/s", Message("Uncertainty in the velocity of cart A after"))
    after_b: float = _quantity(0, 0, 10_000, "m/s", Message("Uncertainty in the velocity of cart B after"))

    def of_momentum_change(self, measured: Collision) -> Fraction:
        """The sum of what each could do. They are added, not combined in squares: friction moves them all one way."""
        return sum(
            (
                before.mass * (exact(getattr(self, f"before_{who}")) + exact(getattr(self, f"after_{who}")))
                + exact(getattr(self, f"mass_{who}")) * abs(after.velocity - before.velocity)
                for who, before, after in zip("ab", measured.before, measured.after, strict=True)
            ),
            Fraction(0),
        )


def _pair(mass_a: float, mass_b: float, velocity_a: float, velocity_b: float) -> Pair:
    return Pair(Cart(exact(mass_a), exact(velocity_a)), Cart(exact(mass_b), exact(velocity_b)))

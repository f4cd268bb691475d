"""The derivation of the final velocities and the loss, in TeX, with a collision's numbers put in."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from learning.carts.numbers import EXACT_DIGITS, TYPED_DIGITS, digits
from model.carts import Collision, Explosion, Pair, exact
from model.language.messages import Message
from model.language.reader import Phrase, Reader

_WORDS = {
    "before": Message("before", context="subscript in a formula"),
    "after": Message("after", context="subscript in a formula"),
    "lost": Message("lost", context="subscript in a formula"),
    "meet": Message("They meet."),
    "never_meet": Message("They never meet."),
    "no_bounce": Message("There is no bounce."),
    "no_push": Message("There is no push:"),
    "no_collision": Message("There is no collision:"),
}


class _Formula(Phrase, kind="formula"):
    """TeX in which each point is a decimal mark, and @name stands for one of the `_WORDS`."""

    __slots__ = ()

    @staticmethod
    def write(reader: Reader, tex: str) -> str:
        def words(found: re.Match[str]) -> str:
            text = re.sub(r"[{}$&#_%]", r"\\\g<0>", reader.say(_WORDS[found[1]]))
            return rf"\text{{{text}}}"

        # Without its braces, a comma has a space after it.
        return re.sub(r"@(\w+)", words, tex.replace(".", "{,}") if reader.decimal_mark == "," else tex)


@dataclass(frozen=True)
class DerivationStep:
    title: str
    text: str
    rules: tuple[str, ...]


STEPS = {
    "meet": DerivationStep(
        Message("Do they meet?"),
        Message("A starts on the left, so the gap closes only if A's velocity is greater than B's."),
        (r"u_A - u_B > 0",),
    ),
    "push": DerivationStep(
        Message("They push each other equally"),
        Message(
            "The push gives B some momentum, the impulse J, and takes just as much from A. So the total cannot change."
        ),
        (r"m_A v_A = m_A u_A - J", r"m_B v_B = m_B u_B + J"),
    ),
    "bounce": DerivationStep(
        Message("Restitution sets the bounce"),
        Message("The speed at which they move apart is e times the speed at which they came together."),
        (r"v_B - v_A = e\,(u_A - u_B)",),
    ),
    "impulse": DerivationStep(
        Message("Find the impulse"),
        Message("Put the velocities from step 2 into step 3, then solve for J."),
        (
            r"u_B + \dfrac{J}{m_B} - u_A + \dfrac{J}{m_A} = e\,(u_A - u_B)",
            r"J = \dfrac{(1 + e)(u_A - u_B)}{1/m_A + 1/m_B}",
        ),
    ),
    "velocities": DerivationStep(
        Message("Find the velocities after"),
        Message("The same impulse changes a light cart's velocity more than a heavy cart's."),
        (r"v_A = u_A - \dfrac{J}{m_A}", r"v_B = u_B + \dfrac{J}{m_B}"),
    ),
    "momentum": DerivationStep(
        Message("Check the momentum"),
        Message("Add up mass times velocity again. It is the same total as in step 2."),
        (r"m_A v_A + m_B v_B = m_A u_A + m_B u_B",),
    ),
    "loss": DerivationStep(
        Message("Find the kinetic energy lost"),
        Message(
            "Take the total of ½mv² after from the total before. With step 5 put in, it comes to this, where μ is the"
            " reduced mass. A collision loses nothing only when e is 1."
        ),
        (r"\mu = \dfrac{m_A m_B}{m_A + m_B}", _Formula.of(r"E_@lost = \tfrac12\,\mu\,(1 - e^2)(u_A - u_B)^2")),
    ),
}

EXPLOSION_STEPS = {
    "push": STEPS["push"],
    "impulse": DerivationStep(
        Message("The spring's energy sets the impulse"),
        Message(
            "Both carts start at the same velocity u. With step 1 put in, the total of ½mv² grows by J² / 2μ,"
            " where μ is the reduced mass. That is the energy E that the spring gives up."
        ),
        (r"\mu = \dfrac{m_A m_B}{m_A + m_B}", r"E = \dfrac{J^2}{2\mu}", r"J = \sqrt{2\,\mu\,E}"),
    ),
    "velocities": STEPS["velocities"],
    "momentum": replace(
        STEPS["momentum"], text=Message("Add up mass times velocity again. It is the same total as in step 1.")
    ),
}

_SPEED, _MOMENTUM, _IMPULSE = r"\text{m/s}", r"\text{kg}\,\text{m/s}", r"\text{N}\,\text{s}"


def worked(collision: Collision) -> dict[str, list[str]]:
    """The lines of arithmetic for each of the steps."""
    return _formulas(_collision_lines(collision))


def _collision_lines(collision: Collision) -> dict[str, list[str]]:
    before, after, restitution = collision.before, collision.after, collision.restitution
    ma, mb = _input(before.a.mass), _input(before.b.mass)
    ua, ub = _input(before.a.velocity), _input(before.b.velocity)
    va, vb = after.a.velocity, after.b.velocity
    lines = _momentum_lines(collision) | {
        "meet": [
            rf"u_A - u_B = {ua} - {ub} {_gives(before.closing_speed, _SPEED)}",
            "@meet" if collision.collides else "@never_meet",
        ],
    }
    if restitution is None:
        return lines | {
            "bounce": ["@no_bounce"],
            "impulse": [r"@no_push\ J = 0"],
            "velocities": [f"v_A = u_A {_gives(va, _SPEED)}", f"v_B = u_B {_gives(vb, _SPEED)}"],
            "loss": [r"@no_collision\ E_@lost = 0"],
        }
    e, j, mu = _input(restitution), collision.impulse, before.reduced_mass
    squared = f"({e})^2" if "times" in e else f"{e}^2"
    return lines | {
        "bounce": [rf"v_B - v_A = {e} \times ({ua} - {ub}) {_gives(vb - va, _SPEED)}"],
        "impulse": [rf"J = \dfrac{{(1 + {e})({ua} - {ub})}}{{1/{ma} + 1/{mb}}} {_gives(j, _IMPULSE)}"],
        "loss": [
            _reduced_mass_line(before),
            rf"E_@lost {_equals(mu)} \tfrac12 \times {_term(mu)} \times (1 - {squared})({ua} - {ub})^2 "
            + _gives(collision.energy_lost, r"\text{J}", mu),
        ],
    }


def worked_explosion(carts: Explosion) -> dict[str, list[str]]:
    collision = carts.collision()
    j, mu = collision.impulse, collision.before.reduced_mass
    root = rf"\sqrt{{2 \times {_term(mu)} \times {_input(exact(carts.energy))}}}"
    impulse = [_reduced_mass_line(collision.before), f"J {_equals(mu)} {root} {_gives(j, _IMPULSE, mu)}"]
    return _formulas(_momentum_lines(collision) | {"impulse": impulse})


def _formulas(lines: dict[str, list[str]]) -> dict[str, list[str]]:
    return {step: [_Formula.of(line) for line in own] for step, own in lines.items()}


def _momentum_lines(collision: Collision) -> dict[str, list[str]]:
    """The steps that hold for any push between the carts."""
    before, after, j = collision.before, collision.after, collision.impulse
    ma, mb = _input(before.a.mass), _input(before.b.mass)
    ua, ub = _input(before.a.velocity), _input(before.b.velocity)
    va, vb = after.a.velocity, after.b.velocity
    return {
        "push": [rf"p_@before = {ma} \times {ua} + {mb} \times {ub} {_gives(before.momentum, _MOMENTUM)}"],
        "momentum": [
            rf"p_@after {_equals(va, vb)} {ma} \times {_term(va)} + {mb} \times {_term(vb)}"
            rf" {_gives(after.momentum, _MOMENTUM, va, vb)}"
        ],
        "velocities": [
            rf"v_A {_equals(j)} {ua} - \dfrac{{{_term(j)}}}{{{ma}}} {_gives(va, _SPEED, j)}",
            rf"v_B {_equals(j)} {ub} + \dfrac{{{_term(j)}}}{{{mb}}} {_gives(vb, _SPEED, j)}",
        ],
    }


def _reduced_mass_line(carts: Pair) -> str:
    ma, mb, mu = _input(carts.a.mass), _input(carts.b.mass), carts.reduced_mass
    return rf"\mu = \dfrac{{{ma} \times {mb}}}{{{ma} + {mb}}} " + _gives(mu, r"\text{kg}")


def _tex(value: Fraction, whole_up_to: int = EXACT_DIGITS) -> str:
    mantissa, power, _ = digits(value, whole_up_to)
    return rf"{mantissa} \times 10^{{{power}}}" if power else mantissa


def _term(value: Fraction, whole_up_to: int = EXACT_DIGITS) -> str:
    text = _tex(value, whole_up_to)
    return f"({text})" if value < 0 else text


def _input(value: Fraction) -> str:
    """Inputs keep every digit: rounded, two velocities that nearly agree would seem to cancel."""
    return _term(value, TYPED_DIGITS)


def _equals(*values: Fraction) -> str:
    return r"\approx" if any(digits(value).rounded for value in values) else "="


def _gives(result: Fraction, unit: str, *rounded_on_the_way: Fraction) -> str:
    return rf"{_equals(result, *rounded_on_the_way)} {{{_tex(result)}\ {unit}}}"

import itertools
import math
import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.carts import Carts, Measurements, exact
from model.errors import Refusal

INPUTS = ("mass_a", "mass_b", "velocity_a", "velocity_b", "restitution")


def carts(*values):
    return Carts(**dict(zip(INPUTS, values, strict=True)))


def results(*values):
    return carts(*values).collision().results()


@pytest.mark.parametrize(
    ("inputs", "velocity_a", "velocity_b", "lost"),
    [
        ((0.5, 3.5, 4, 0, 1), -3, 1, 0),
        ((1, 4, 5, 0, 0.5), -1, 1.5, 7.5),
        ((2, 2, 3, -1, 1), -1, 3, 0),  # equal masses swap velocities
        ((1, 3, 4, 0, 0), 1, 1, 8 - 2),  # 4 kg m/s shared by 4 kg
        ((2, 3, 3, -2, 0), 0, 0, 9 + 6),  # no momentum in total
        ((1, 1, -1, -5, 1), -5, -1, 0),  # B catches A up from the right
    ],
)
def test_known_solutions(inputs, velocity_a, velocity_b, lost):
    found = results(*inputs)
    assert found["collides"] is True
    assert (found["velocity_a"], found["velocity_b"], found["energy_lost"]) == (velocity_a, velocity_b, lost)


@pytest.mark.parametrize(("ua", "ub"), [(0, 0), (3, 3), (-3, -3), (1, 2), (-2, -1), (-1, 1), (0, 1), (-1, 0)])
def test_carts_that_do_not_approach_are_unchanged(ua, ub):
    found = results(1, 2, ua, ub, 0.5)
    assert found["collides"] is False
    assert (found["velocity_a"], found["velocity_b"], found["impulse"], found["energy_lost"]) == (ua, ub, 0, 0)
    assert carts(1, 2, ua, ub, 0.5).collision().restitution is None


# Seen from the centre of mass, which moves at w, each velocity is reversed and scaled by e: v = w − e (u − w).
# The model goes through the impulse instead, and takes the loss as a difference of energies.
def check_laws(*inputs):
    ma, mb, ua, ub, e = (Fraction(str(value)) for value in inputs)
    collision = carts(*inputs).collision()
    va, vb = (cart.velocity for cart in collision.after)
    assert ma * va + mb * vb == ma * ua + mb * ub
    assert collision.collides == (ua > ub)
    if ua > ub:
        w = (ma * ua + mb * ub) / (ma + mb)
        assert (va, vb) == (w - e * (ua - w), w - e * (ub - w))
        assert vb - va == e * (ua - ub)
        assert collision.restitution == e
        assert collision.energy_lost == ma * mb / (ma + mb) * (1 - e**2) * (ua - ub) ** 2 / 2
        assert collision.impulse == (1 + e) * (ua - ub) / (1 / ma + 1 / mb)
    else:
        assert (va, vb, collision.energy_lost) == (ua, ub, 0)
    found = collision.results()
    assert found["momentum_after"] == found["momentum_before"]
    assert found["energy_after"] <= found["energy_before"]
    assert all(math.copysign(1, value) == 1 for value in found.values() if value == 0)


def test_laws_hold_over_a_grid_of_4375_combinations():
    masses, velocities = (0.1, 0.675, 1, 3.3, 10), (-10, -2.7, 0, 0.1, 10)
    for inputs in itertools.product(masses, masses, velocities, velocities, (0, 0.01, 0.3, 0.5, 0.9, 0.999999, 1)):
        check_laws(*inputs)


def test_laws_hold_for_2000_random_collisions():
    draw = random.Random(5).uniform
    for _ in range(2000):
        ub, ua = sorted((draw(-10, 10), draw(-10, 10)))
        check_laws(draw(0.1, 10), draw(0.1, 10), ua, ub, draw(0, 1))


@given(st.floats(0.1, 10), st.floats(0.1, 10), st.floats(-10, 10), st.floats(-10, 10), st.floats(0, 1))
def test_laws_hold_for_any_floats_in_range(ma, mb, ua, ub, e):
    check_laws(ma, mb, ua, ub, e)


def test_a_standstill_is_exact_where_floats_would_leave_a_remainder():
    assert 0.1 * 3 != 0.3 * 1
    found = results(0.1, 0.3, 3, -1, 0)
    assert (found["velocity_a"], found["velocity_b"], found["momentum_before"], found["energy_after"]) == (0, 0, 0, 0)


def test_a_small_loss_keeps_its_digits():
    # Both pairs have a reduced mass of 1 kg, so the loss is ½ (1 − e)(1 + e)(uA − uB)².
    assert results(2, 2, 10, 9, 0.999999999999)["energy_lost"] == 0.9999999999995e-12
    assert results(2, 2, 10, 9.999999999999, 0)["energy_lost"] == 0.5e-24


@pytest.mark.parametrize("name", INPUTS)
@pytest.mark.parametrize(
    "value", ["1", "", True, False, None, [1], {}, 1j, math.nan, math.inf, -math.inf, 10**400, 10.000001, -10.000001]
)
def test_anything_but_a_number_in_range_is_refused(name, value):
    with pytest.raises(Refusal, match=f"{name} is .*; it must be a number from") as refused:
        Carts(**{name: value})
    assert refused.value.field == name


@pytest.mark.parametrize(
    ("name", "value"),
    [("mass_a", 0), ("mass_b", 0.0999), ("mass_a", -1), ("restitution", -1e-9), ("restitution", 1.0000001)],
)
def test_values_just_past_a_bound_are_refused(name, value):
    with pytest.raises(Refusal):
        Carts(**{name: value})


def test_measurements_are_never_clamped():
    collision = Measurements(mass_a=1, mass_b=1, before_a=1, before_b=0, after_a=-0.1, after_b=1.2).collision()
    assert (collision.restitution, collision.momentum_change) == (exact(1.3), exact(0.1))
    assert collision.energy_lost == exact(0.5) - exact(0.005) - exact(0.72)

"""The builder's engine against the cart lab's closed form."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from learning.carts.blocks import as_blocks
from model.carts import Carts, Explosion, Measurements
from model.errors import Refusal
from model.simulate import simulate

MASSES, VELOCITIES = st.decimals("0.1", "10", places=1).map(float), st.decimals("-10", "10", places=2).map(float)


def last_velocities(collision):
    run = simulate(as_blocks(collision)[0])
    return [float(run.tracks[f"block-{number}"].vx[-1]) / 100 for number in (1, 2)]


@given(MASSES, MASSES, VELOCITIES, VELOCITIES, st.decimals(0, 1, places=2).map(float))
def test_the_blocks_end_with_the_lab_s_velocities(mass_a, mass_b, one, other, restitution):
    assume(one != other)
    carts = Carts(
        mass_a=mass_a, mass_b=mass_b, velocity_a=max(one, other), velocity_b=min(one, other), restitution=restitution
    )
    expected = [float(cart.velocity) for cart in carts.collision().after]
    assert last_velocities(carts.collision()) == pytest.approx(expected, abs=0.001)


def test_carts_lighter_than_any_block_are_scaled_together():
    light = Measurements(mass_a=0.002, mass_b=0.006, before_a=0.8, after_a=-0.1, after_b=0.3).collision()
    assert "10 times as heavy" in as_blocks(light)[1]
    assert last_velocities(light) == pytest.approx([-0.1, 0.3], abs=0.001)


@pytest.mark.parametrize(
    "carts", [Explosion(), Carts(velocity_a=-2), Measurements(mass_a=50, before_a=1, after_a=0.97, after_b=1.5)]
)
def test_what_blocks_cannot_do_is_refused(carts):
    with pytest.raises(Refusal, match="board"):
        as_blocks(carts.collision())


@given(MASSES, MASSES, VELOCITIES, st.floats(0.1, 50))
def test_an_explosion_keeps_the_centre_of_mass_s_velocity_and_adds_the_spring_s_energy(
    mass_a, mass_b, velocity, energy
):
    found = Explosion(mass_a=mass_a, mass_b=mass_b, velocity=velocity, energy=energy).collision()
    assert found.before.centre_velocity == found.after.centre_velocity == found.before.a.velocity
    assert float(-found.energy_lost) == pytest.approx(energy, rel=1e-12) and found.after.closing_speed < 0

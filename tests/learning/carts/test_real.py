import random
import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.carts.accounts import account_of
from learning.carts.lab import trial_row
from learning.carts.real import check
from learning.carts.trials import Trial, trials_table
from model.carts import Measurements, Uncertainties

RUNS = 400
NOISE = 0.005
"""m/s, the standard deviation of each measured velocity."""


def checked(*values):
    return check(Measurements(**dict(zip(Measurements.fields(), values, strict=True))).collision())


def row(result, name):
    return next(cells for label, *cells in result.rows if label.startswith(name))


def is_red(result):
    return result.momentum.conserved is False or bool(result.problems)


# e = (0.62 − 0.18) / (0.6 + 0.2) = 0.55, J = 1.55 × 0.8 / (2 + 4), and the model has vA = 0.6 − 2 J.
def test_a_good_measurement_stands_beside_the_model():
    result = checked(0.5, 0.25, 0.6, -0.2, 0.18, 0.62)
    assert (result.momentum.conserved, result.problems, result.causes) == (True, [], [])
    assert row(result, "Restitution") == ["0.55", "0.55"]
    assert row(result, "Velocity of A") == ["0.18", "≈ 0.187"]
    assert row(result, "Change in momentum") == ["−0.005", "0"]
    assert row(result, "Kinetic energy lost") == ["≈ 0.0389", "0.0372"]


def test_a_real_trial_shows_no_more_digits_than_were_measured_and_its_file_has_them_all():
    trial = Trial.of(Measurements(mass_a=0.291, mass_b=0.285, before_a=5.71647, after_a=2.885, after_b=2.892))
    numbers, account = trial_row(trial, None), account_of(trial)
    assert (numbers["inputs"]["velocity_a"], numbers["inputs"]["restitution"]) == ("≈ +5.716", "≈ 0.00")
    assert "The restitution is about 0.00." in account.sentences
    assert account.rows[3] == ("Momentum (kg m/s)", "≈ +1.66", "≈ +1.66")
    assert not re.search(r"\d\.\d{4}", str([numbers, account, check(trial.carts.collision()).rows]))
    table = trials_table([trial])
    (cells,) = (dict(zip(table.columns, it, strict=True)) for it in table.rows)
    assert (cells["velocity_a_before_m_per_s"], cells["restitution"]) == (5.71647, pytest.approx(0.007 / 5.71647))


def test_textbook_numbers_match_exactly():
    assert "exactly" in checked(0.1, 0.3, 3, -1, -3, 1).momentum.reason


@pytest.mark.parametrize(
    ("values", "how", "restitution", "model_a"),
    [
        ((0.5, 0.5, 0.4, 0, 0.201, 0.199), "uses 0", ["≈ −0.01", "0"], "0.2"),
        ((0.5, 0.5, 0.5, 0, -0.01, 0.5), "uses 1", ["1.02", "1"], "0"),
        ((0.5, 1, 0, 0, -0.6, 0.3), "explosion", ["–", "–"], "−0.6"),
        ((0.5, 1, 0.002, 0.002, -0.61, 0.29), "explosion", ["–", "–"], "−0.598"),
        ((1, 1, 0.3, 0.3, 0.1, 0.51), "explosion", ["–", "–"], "0.095"),
        ((1, 1, 0.5, -0.5, -0.4, 0.41), "measured restitution", ["0.81", "0.81"], "−0.405"),
    ],
)
def test_good_sticking_elastic_and_explosion_runs_keep_momentum(values, how, restitution, model_a):
    result = checked(*values)
    assert (result.momentum.verdict, result.problems, result.causes) == ("Momentum was conserved.", [], [])
    assert how in result.model
    assert (row(result, "Restitution"), row(result, "Velocity of A")[1]) == (restitution, model_a)


def noisy_runs(kind, speeds, loss=(0, 0)):
    """Closed forms with noise, read to 1 mm/s. Friction takes a share of every velocity after."""
    chance = random.Random(f"{kind} {speeds} {loss}")
    for _ in range(RUNS):
        a, b, speed = chance.choice((0.25, 0.5, 0.75)), chance.choice((0.25, 0.5, 0.75)), chance.uniform(*speeds)
        centre = a * speed / (a + b)
        before, after = {
            "sticking": ((speed, 0), (centre, centre)),
            "elastic": ((speed, 0), (2 * centre - speed, 2 * centre)),
            "bouncy": ((speed, 0), (1.5 * centre - 0.5 * speed, 1.5 * centre)),
            "explosion": ((0, 0), (-speed, speed * a / b)),
        }[kind]
        left = 1 - chance.uniform(*loss)
        velocities = (*before, *(left * velocity for velocity in after))
        yield checked(a, b, *(round(chance.gauss(velocity, NOISE), 3) for velocity in velocities))


@pytest.mark.parametrize("kind", ["sticking", "elastic", "bouncy", "explosion"])
@pytest.mark.parametrize(("speeds", "least_conserved"), [((0.4, 1), 0.99), ((0.08, 0.2), 0.7)], ids=["usual", "slow"])
def test_noise_is_not_called_a_fault(kind, speeds, least_conserved):
    results = list(noisy_runs(kind, speeds))
    assert sum(map(is_red, results)) <= 0.01 * RUNS
    assert sum(result.momentum.conserved is True for result in results) >= least_conserved * RUNS


@pytest.mark.parametrize("kind", ["sticking", "elastic", "bouncy"])
def test_a_real_loss_is_seen_through_noise_and_put_down_to_friction(kind):
    results = list(noisy_runs(kind, (0.5, 1), loss=(0.2, 0.6)))
    assert not any(result.momentum.conserved for result in results)
    assert sum(result.causes[:1] != [] and "Friction" in result.causes[0] for result in results) >= 0.99 * RUNS


def test_a_plain_loss_is_friction_and_not_a_sensor_or_grams():
    result = checked(0.5, 0.5, 0.5, 0, 0.2, 0.2)
    assert result.momentum.verdict == "Momentum was not conserved." and "20%" in result.momentum.reason
    assert "Friction" in result.causes[0] and not re.search("sensor|grams", " ".join(result.causes))


@pytest.mark.parametrize("values", [(500, 250, 0.6, -0.2, 0.18, 0.62), (0.5, 0.25, 60, -20, 18, 62)])
def test_numbers_in_the_wrong_unit_are_no_result_though_they_add_up(values):
    momentum = checked(*values).momentum
    assert momentum.conserved is None and "Check the units" in momentum.reason


def test_carts_too_slow_to_tell_get_neither_verdict():
    result = checked(0.5, 0.5, 0.05, 0, 0.02, 0.02)
    assert (result.momentum.conserved, result.problems) == (None, []) and "faster" in result.momentum.reason


@given(st.decimals("0.01", "0.4", places=7) | st.decimals("0.0999", "0.1001", places=9))
def test_the_percentage_shown_is_on_the_side_of_the_limit_that_the_verdict_is(loss):
    momentum = checked(1, 1, 1, 0, 0, float(1 - loss)).momentum
    change, limit = map(Fraction, re.findall(r"([\d.]+)%", momentum.reason))
    assert momentum.conserved == (change <= limit) == (loss * 100 <= 10)
    assert abs(change - Fraction(loss) * 100) <= Fraction(1, 2)


@pytest.mark.parametrize(("after", "text", "conserved"), [(0.904, "by 9.6% of", True), (0.896, "by 10.4% of", False)])
def test_changes_on_either_side_of_the_limit_read_differently(after, text, conserved):
    momentum = checked(1, 1, 1, 0, 0, after).momentum
    assert text in momentum.reason and momentum.conserved is conserved


@pytest.mark.parametrize(
    ("values", "problem", "likeliest"),
    [
        ((0.5, 0.25, 0.6, 0.2, 0.18, -0.62), "pass through each other", "cart B's sensor"),
        ((0.5, 0.25, -0.6, -0.2, -0.18, 0.62), "never meet", "cart A's sensor"),
        ((0.5, 250, 0.6, -0.2, 0.18, 0.62), "gain", "cart B's mass was in grams"),
        ((1, 4, 5, 0, 1, 1.5), "Momentum was not conserved", "cart A's velocity after"),
        ((0.5, 0.25, -0.6, 0.2, -0.18, -0.62), "never meet", "every velocity"),
        ((500, 250, 0.6, -0.2, 0.18, 0.62), "very heavy", "grams"),
        ((0.5, 0.25, 60, -20, 18, 62), "very fast", "cm/s"),
        ((0.5, 1, 0, 0, 0.6, 0.3), "Momentum was not conserved", "cart A's sensor"),
        ((0.5, 1, 0, 0, -0.6, 0.45), "Momentum was not conserved", "mass may be wrong"),
        ((1, 1, 1, 0, -0.5, 1.5), "gain 0.75 J", "extra push"),
    ],
)
def test_a_slip_is_named_with_its_likeliest_cause(values, problem, likeliest):
    result = checked(*values)
    assert problem in " ".join([result.momentum.verdict, *result.problems])
    assert likeliest in result.causes[0]


@pytest.mark.parametrize(("after", "restitution"), [((-0.5, 1.5), "2"), ((0.75, 0.25), "−0.5")])
def test_an_impossible_restitution_is_shown_unclamped_with_no_model(after, restitution):
    result = checked(1, 1, 1, 0, *after)
    assert result.momentum.conserved and row(result, "Restitution")[0] == restitution
    assert {model for _, _, model in result.rows} == {"–"}


@given(st.tuples(*(st.floats(*field.span) for field in Measurements.fields().values())))
def test_any_measurement_gets_a_verdict_on_momentum_and_any_fault_has_causes(values):
    result = checked(*values)
    assert result.momentum.verdict.startswith("Momentum") and len(result.momentum.reason) < 1000
    assert is_red(result) == bool(result.causes)


# The total goes from 0.5 to 0.46. Each 0.01 m/s is worth 0.005, and each 0.01 kg is worth 0.01 × 0.54 or × 0.46.
@pytest.mark.parametrize(
    ("velocity", "mass", "conserved", "said"),
    [(0.01, 0, False, "4%"), (0.02, 0, True, "8%"), (0.01, 0.03, True, "10%"), (0.1, 0, None, "40%")],
)
def test_uncertainties_add_up_to_the_limit(velocity, mass, conserved, said):
    measured = Measurements(mass_a=0.5, mass_b=0.5, before_a=1, after_a=0.46, after_b=0.46)
    errors = Uncertainties(**{name: mass if "mass" in name else velocity for name in Uncertainties.fields()})
    momentum = check(measured.collision(), errors).momentum
    assert momentum.conserved is conserved and "by 8% of" in momentum.reason and f"is {said}" in momentum.reason


@given(st.integers(1, 400_000), st.integers(1, 240_000))
def test_the_two_percentages_shown_are_in_the_order_of_the_verdict(lost, allowed):
    measured = Measurements(before_a=1, after_b=(1_000_000 - lost) / 1e6)
    momentum = check(measured.collision(), Uncertainties(before_a=allowed / 1e6)).momentum
    change, limit = map(Fraction, re.findall(r"([\d.]+)%", momentum.reason))
    assert momentum.conserved == (change <= limit) == (lost <= allowed)

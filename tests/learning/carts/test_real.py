import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.carts.real import check
from model.carts import Measurements


def checked(*values):
    return check(Measurements(**dict(zip(Measurements.fields(), values, strict=True))).collision())


def row(result, name):
    return next(cells for label, *cells in result.rows if label.startswith(name))


# e = (0.62 − 0.18) / (0.6 + 0.2) = 0.55, J = 1.55 × 0.8 / (2 + 4), and the model has vA = 0.6 − 2 J.
def test_a_good_measurement_stands_beside_the_model():
    result = checked(0.5, 0.25, 0.6, -0.2, 0.18, 0.62)
    assert (result.problems, result.causes) == ([], [])
    assert "close to the model" in result.verdict
    assert row(result, "Restitution") == ["0.55", "0.55"]
    assert row(result, "Velocity of A") == ["0.18", "≈ 0.1867"]
    assert row(result, "Change in momentum") == ["−0.005", "0"]
    assert row(result, "Kinetic energy lost") == ["0.03885", "0.0372"]


def test_textbook_numbers_match_exactly():
    assert "exactly" in checked(0.1, 0.3, 3, -1, -3, 1).verdict


def test_a_small_change_from_no_momentum_is_not_a_problem():
    assert checked(1, 1, 0.5, -0.5, -0.4, 0.41).problems == []


@pytest.mark.parametrize(
    ("values", "problem", "likeliest"),
    [
        ((0.5, 0.25, 0.6, 0.2, 0.18, -0.62), "pass through each other", "cart B's sensor"),
        ((0.5, 0.25, -0.6, -0.2, -0.18, 0.62), "never meet", "cart A's sensor"),
        ((0.5, 250, 0.6, -0.2, 0.18, 0.62), "gain", "cart B's mass was in grams"),
        ((1, 4, 5, 0, 1, 1.5), "Momentum is not conserved", "cart A's velocity after"),
        ((0.5, 0.25, -0.6, 0.2, -0.18, -0.62), "never meet", "every velocity"),
        ((500, 250, 0.6, -0.2, 0.18, 0.62), "very heavy", "grams"),
        ((0.5, 0.25, 60, -20, 18, 62), "very fast", "cm/s"),
        ((1, 1, 1, 0, 0.505, 0.495), "pass through each other", "stuck together"),
        ((1, 1, 1, 0, 0, 1.01), "gain 0.01005 J", "measuring error"),
        ((1, 1, 0, 0, -1, 1), "gain 1 J", "sensor"),
    ],
)
def test_a_slip_is_named_with_its_likeliest_cause(values, problem, likeliest):
    result = checked(*values)
    assert problem in " ".join(result.problems)
    assert likeliest in result.causes[0]


@pytest.mark.parametrize(("after", "restitution"), [((-0.5, 1.5), "2"), ((0.75, 0.25), "−0.5")])
def test_an_impossible_restitution_is_shown_unclamped_with_no_model(after, restitution):
    result = checked(1, 1, 1, 0, *after)
    assert row(result, "Restitution")[0] == restitution
    assert {model for _, _, model in result.rows} == {"–"}


@given(st.tuples(*(st.floats(*field.span) for field in Measurements.fields().values())))
def test_any_measurement_gets_a_verdict_or_problems_with_causes(values):
    result = checked(*values)
    assert bool(result.problems) == bool(result.causes)
    assert result.problems or "the model" in result.verdict

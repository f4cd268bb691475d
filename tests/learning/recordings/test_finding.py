"""Expected velocities are the closed form that the recording was made from."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.carts.real import check
from learning.recordings.finding import Intervals
from learning.recordings.fitting import Interval
from learning.recordings.reading import read
from learning.recordings.recording import ColumnChoice, motion_of, takes_of
from learning.recordings.speeds import speeds_of
from model.errors import Refusal
from tests.track import Experiment, any_experiment, rough_experiment, text

HEADINGS = [["Time (s)", "Position 1 (m)", "Position 2 (m)"]]
RUNS = 300
ENCODER = {"rate": 75, "noise": 0, "resolution": 0.001}


def reading_of(content, **options):
    motion = motion_of(takes_of(content)[0], ColumnChoice())
    return read(motion, speeds_of(motion), **options)


def conserved(reading, masses):
    measured, errors = reading.measured(masses)
    return check(measured.collision(), errors).momentum.conserved


def is_near(reading, experiment):
    expected = [*experiment.before, *experiment.after]
    return [*reading.before, *reading.after] == pytest.approx(expected, abs=0.015, rel=0.03)


def test_the_impact_is_found_among_launches_stops_and_hands_whichever_way_the_sensor_faces():
    right = covered = called_kept = 0
    for seed in range(RUNS):
        experiment, facing = any_experiment(seed), seed % 3 == 0
        found = reading_of(experiment.file(facing=facing))
        assert found.time == pytest.approx(experiment.impact, abs=0.06), seed
        assert (found.is_reversed, found.is_explosion) == (facing, bool(experiment.parting)), seed
        misses = np.subtract([*found.before, *found.after], [*experiment.before, *experiment.after])
        right += is_near(found, experiment)
        covered += (np.abs(misses) <= [*found.before_errors, *found.after_errors]).sum()
        verdict = conserved(found, experiment.masses)
        assert verdict is not False, seed
        called_kept += verdict is True
    assert right >= 0.97 * RUNS and covered >= 0.9 * 4 * RUNS and called_kept >= 0.95 * RUNS


def test_rough_recordings_are_read_rightly_or_refused():
    right, wrong = 0, []
    for seed in range(RUNS):
        experiment = rough_experiment(seed)
        try:
            found = reading_of(experiment.file(facing=seed % 3 == 0))
        except Refusal:
            continue
        is_the_impact = found.time == pytest.approx(experiment.impact, abs=0.06)
        right += is_the_impact and is_near(found, experiment)
        if not is_the_impact or conserved(found, experiment.masses) is False:
            wrong.append(seed)
    assert right >= 0.96 * RUNS and len(wrong) <= 0.01 * RUNS, wrong


@pytest.mark.parametrize("lead", np.arange(1.3, 1.8, 0.05))
def test_one_cart_s_launch_is_no_collision_though_the_other_slows_just_then(lead):
    experiment = Experiment(
        masses=(1.3, 0.3),
        before=(0.28, -0.27),
        restitution=0,
        impact=3.4,
        launches=((1.25, 0.1), (lead, 0.3)),
        overshoot=0.06,
        **ENCODER,
    )
    found = reading_of(experiment.file(facing=True))
    assert found.time == pytest.approx(3.4, abs=0.03) and is_near(found, experiment)


@pytest.mark.parametrize("rate", [20, 500])
@pytest.mark.parametrize("shares", [[0], [1], [0.99, 1], [0.3], [0.375], [0, 0.45, 1]])
def test_stray_readings_anywhere_change_nothing(rate, shares):
    experiment = Experiment(before=(0.26, 0), rate=rate, echoes=tuple((0, share, 3.2) for share in shares))
    assert is_near(reading_of(experiment.file()), experiment)


@pytest.mark.parametrize("friction", [0, 0.03, 0.1])
@pytest.mark.parametrize("sensor", [{}, {"rate": 20}, ENCODER], ids=["fast", "slow", "encoder"])
def test_friction_does_not_lower_the_restitution(friction, sensor):
    found = reading_of(Experiment(friction=friction, ending="none", **sensor).file())
    assert float(found.measured((0.25, 0.5))[0].collision().restitution) == pytest.approx(0.8, abs=0.01)


@pytest.mark.parametrize("friction", [0.1, 0.15, 0.2])
@pytest.mark.parametrize("sensor", [{}, {"rate": 20}, ENCODER], ids=["fast", "slow", "encoder"])
def test_a_cart_that_friction_stops_soon_after_the_impact_keeps_its_velocity(friction, sensor):
    experiment = Experiment(masses=(0.5, 0.5), before=(0.5, 0), friction=friction, ending="none", **sensor)
    found = reading_of(experiment.file())
    assert found.after == pytest.approx((0.05, 0.45), abs=0.016)
    assert reading_of(experiment.file(), intervals=found.intervals).after == pytest.approx(found.after)


def test_a_quarter_of_the_momentum_lost_is_seen():
    for seed in range(30):
        experiment = Experiment(outside=0.25, restitution=seed % 2 * 0.7, seed=seed)
        found = reading_of(experiment.file())
        assert conserved(found, experiment.masses) is False and not found.is_reversed


def test_no_sign_is_turned_where_only_that_would_make_momentum_fit():
    # With these masses, 0.6 → −0.12 and 0 → 0.36 fits. With the second mass wrong, nothing is changed to suit.
    found = reading_of(Experiment().file())
    assert [conserved(found, it) for it in ((0.25, 0.5), (0.25, 0.333))] == [True, False]
    assert found.after == pytest.approx((-0.12, 0.36), abs=0.015) and not found.is_reversed


def test_a_launch_of_both_at_once_is_not_an_explosion_and_a_catch_of_both_is_not_a_collision():
    times = np.arange(0, 3, 0.02)

    def recorded(*legs, start):
        knots, speeds = zip(*legs, strict=True)
        velocity = np.interp(times, knots, speeds)
        travel = np.cumsum(velocity) * 0.02
        return reading_of(text(HEADINGS, [times, travel, start - 0.8 * travel]))

    launched = recorded((0.4, 0), (0.65, 0.6), (1.5, 0.6), (1.52, 0), start=1.3)
    assert not launched.is_explosion and launched.time == pytest.approx(1.5, abs=0.04)
    caught = recorded((0.5, 0), (0.52, -0.6), (1.4, -0.6), (1.6, 0), start=0.15)
    assert caught.is_explosion and caught.time == pytest.approx(0.5, abs=0.04)


def test_joined_carts_that_hit_the_end_stop_are_no_collision_unless_the_sensors_are_said_to_face():
    times = np.arange(0, 3, 0.02)
    place = np.interp(times, [0, 1.5, 3], [0, 0.6, 0.3])
    content = text(HEADINGS, [times, place, place + 0.17])
    with pytest.raises(Refusal, match=r"No collision was found.*joined"):
        reading_of(content)
    assert reading_of(content, facing=True).after == pytest.approx((-0.2, 0.2), abs=0.001)


@pytest.mark.parametrize(
    ("lost_at", "reads", "why"),
    [
        (1.66, "frozen", r"lost its cart at 1\.[67]"),
        (1.66, "the wall", "sensor lost it"),
        (1.2, "frozen", "freezes at 1."),
        (1.5, "nothing", "readings end there"),
    ],
)
def test_a_sensor_that_loses_its_cart_gives_no_result(lost_at, reads, why):
    times, first, second = Experiment(restitution=0, rate=20, masses=(0.3, 0.3)).readings()
    first[times > lost_at] = {"frozen": np.interp(lost_at, times, first), "the wall": 2.5, "nothing": np.nan}[reads]
    with pytest.raises(Refusal, match=why) as refusal:
        reading_of(text(HEADINGS, [times, first, second]))
    assert "Position 1" in str(refusal.value)


def test_a_reading_that_falters_and_then_freezes_gives_no_result():
    times, first, second = Experiment(restitution=0, rate=20, masses=(0.3, 0.3), ending="none").readings()
    first[31:] = first[30] + np.cumsum([0.003, 0.008, 0.003, 0.007, 0.006, 0.005] + [0] * (len(times) - 37))
    with pytest.raises(Refusal, match="lost its cart"):
        reading_of(text(HEADINGS, [times, first, second]))


def test_a_cart_that_really_stops_dead_is_not_lost():
    experiment = Experiment(masses=(0.3, 0.3), restitution=1)
    assert is_near(reading_of(experiment.file()), experiment)


def test_stray_echoes_and_gaps_change_little():
    experiment = Experiment()
    times, first, second = experiment.readings()
    first[[62, 90]] += 0.3
    second[[58, 59, 74, 75, 76, 84]] = np.nan
    assert is_near(reading_of(text(HEADINGS, [times, first, second])), experiment)


def between(*ends):
    return Intervals(Interval(*ends[:2]), Interval(*ends[2:]))


def test_intervals_further_out_give_the_same_velocities_less_surely():
    content = Experiment(friction=0.1, noise=0, ending="none").file()
    near, far = (reading_of(content, intervals=between(1.2, 1.4, start, start + 0.2)) for start in (1.6, 2.2))
    assert [*near.after, *far.after] == pytest.approx([-0.12, 0.36] * 2, abs=0.003)
    assert far.time == near.time and far.after_errors[1] == pytest.approx(0.1 * 0.8 / 2, abs=0.003)


STICKING = Experiment(masses=(0.3, 0.3), before=(0, 0.8), restitution=0, impact=2, launches=((1, 0.1),) * 2, seed=2)
HEAD_ON = Experiment(before=(0.6, -0.3), impact=2, launches=((1, 0.2),) * 2, ending="hand")


@pytest.mark.parametrize(
    ("experiment", "ends", "why"),
    [
        (STICKING, (2.1, 2.5, 2.7, 3.1), "meet at 2.00 s"),
        (STICKING, (1.1, 1.4, 1.5, 1.9), "meet at 2.00 s"),
        (STICKING, (1.7, 2.1, 2.2, 2.6), "meet at 2.00 s"),
        (STICKING, (2.1, 2.5, 4, 4.4), "meet at 2.00 s"),
        (STICKING, (0.2, 0.6, 2.1, 2.5), "from the interval before"),
        (STICKING, (1.5, 1.9, 4, 4.4), "through the interval after"),
        (Experiment(contact=0.3), (0.9, 1.3, 1.53, 1.9), "reaches into the impact"),
        (HEAD_ON, (0.2, 0.6, 1.3, 1.7), "meet at 2.00 s"),
        (HEAD_ON, (2.1, 2.5, 4, 4.4), "meet at 2.00 s"),
        (Experiment(before=(0.3, 0.3), ending="none"), (1, 1.4, 2, 2.4), "no collision between"),
    ],
)
def test_intervals_that_are_not_beside_an_impact_give_no_result(experiment, ends, why):
    with pytest.raises(Refusal, match=why):
        reading_of(experiment.file(), intervals=between(*ends))


@given(st.integers(0, RUNS), st.floats(-1.5, 0.6), st.floats(0.05, 2), st.floats(0.15, 0.6))
def test_wherever_the_intervals_are_put_no_other_collision_is_made_up(seed, start, gap, length):
    experiment, facing = any_experiment(seed), seed % 3 == 0
    ends = experiment.impact + start + np.cumsum([-length, length, gap, length])
    try:
        found = reading_of(experiment.file(facing=facing), intervals=between(*ends))
    except Refusal as refusal:
        assert "interval" in str(refusal)
    else:
        assert found.time == pytest.approx(experiment.impact, abs=0.06) and found.is_reversed == facing


def test_an_impact_too_unequal_to_be_found_can_be_pointed_out():
    experiment = Experiment(masses=(2, 0.1), ending="none")
    with pytest.raises(Refusal, match="No collision was found"):
        reading_of(experiment.file())
    assert is_near(reading_of(experiment.file(), intervals=between(1, 1.4, 1.6, 2)), experiment)


@given(st.integers(0, 10_000), st.lists(st.floats(-1, 6), min_size=4, max_size=4), st.sampled_from([0, 0.001, 1]))
def test_any_numbers_and_intervals_give_finite_results_or_a_refusal(seed, ends, size):
    walks = np.random.default_rng(seed).normal(0, size, (2, 8 + seed % 90)).cumsum(axis=1)
    content = text(HEADINGS, [np.arange(walks.shape[1]) / 20, *walks])
    for intervals in (None, Intervals(Interval(*sorted(ends)[:2]), Interval(*sorted(ends)[2:]))):
        try:
            found = reading_of(content, intervals=intervals)
        except Refusal as refusal:
            assert str(refusal).endswith(".")
        else:
            assert np.isfinite([found.time, *found.before, *found.after, *found.before_errors]).all()

import math
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

import presets
from model.designs.blueprints import anchor_fields
from model.errors import Refusal
from model.fields import Quantity
from model.parts import PART_TYPES, Ball, Gate, Goal, Pendulum, Ramp
from model.runs.measures import measured, measures_of
from model.simulate import simulate
from model.what_if.sweep import MOST_CELLS, Sweep, SweepAxis
from tests.model.random_scenes import random_scene
from tests.model.scenes import scene


def assert_each_cell_is_its_own_run(sweep):
    cells = sweep.cells()
    assert [cell.number for cell in cells] == list(range(sweep.size))
    for cell in cells:
        try:
            run = simulate(sweep.design.with_values(cell.values))
        except Refusal:
            assert (cell.outcome, cell.fallen, bool(cell.problem)) == ("invalid", None, True), cell
            assert cell.measures == dict.fromkeys(sweep.measures)
        else:
            assert (cell.outcome, cell.goal_time, cell.fallen) == (run.outcome, run.goal_time, run.fallen), cell
            assert cell.measures == {name: measured(run)[name] for name in sweep.measures}
    return {cell.outcome for cell in cells}


@given(st.integers(0, 1000), st.data())
def test_a_cell_is_what_a_run_gives_for_any_fields_of_any_build(seed, data):
    design = random_scene(seed, most=8, own_ball=seed % 3 > 0).with_ending(through_goal=seed % 2 > 0)
    fields = {"gravity": design.fields()["gravity"]}
    for thing in design.things:
        fields |= {f"{thing.id}.{name}": field for name, field in thing.fields().items() if isinstance(field, Quantity)}
    paths = data.draw(st.lists(st.sampled_from(list(fields)), min_size=1, max_size=2, unique=True))
    measures = data.draw(st.lists(st.sampled_from(list(measures_of(design))), max_size=2))
    axes = [SweepAxis(path, fields[path].span[0], 1.1 * fields[path].span[1], 4) for path in paths]
    assert_each_cell_is_its_own_run(Sweep(design, axes, seconds=3, measures=measures))


@pytest.mark.parametrize("kind", PART_TYPES.values())
def test_every_number_of_every_kind_can_be_varied(kind):
    on_ball = {it.on: "ball" for it in anchor_fields(kind)[:1]}
    design = scene(Ball(x=500, y=60), kind(x=500, y=300, **on_ball)).with_ending(1)
    part = design.parts[0]
    for name, field in part.fields().items():
        if isinstance(field, Quantity):
            outcomes = assert_each_cell_is_its_own_run(Sweep(design, [SweepAxis(f"{part.id}.{name}", *field.span, 5)]))
            assert outcomes != {"invalid"}, name


def test_a_map_has_the_designs_time_limit_unless_it_is_given_or_varies_one():
    design = scene(Ball(x=100, y=300, speed=100), Goal(x=500, y=300), gravity=0).with_ending(3)  # It arrives at 3.6 s.
    same = [SweepAxis("ball.mass", 1, 1, 1)]
    assert Sweep(design, same).cells()[0].outcome == "timeout"
    assert Sweep(design, same, seconds=4).cells()[0].outcome == "goal"
    assert [cell.outcome for cell in Sweep(design, [SweepAxis("seconds", 0, 4, 3)]).cells()] == [
        "invalid",
        "timeout",
        "goal",
    ]


def test_a_cell_whose_log_overflows_is_at_the_limit_as_its_run_is():
    gates = (Gate(x=500, y=100 + 4 * n, length=400, angle=0) for n in range(100))
    design = scene(Ball(x=500, y=50, direction=90, bounce=1), *gates, gravity=0).with_ending(120)
    assert assert_each_cell_is_its_own_run(Sweep(design, [SweepAxis("ball.speed", 10, 1500, 2)])) == {
        "timeout",
        "limit",
    }


def test_a_map_of_a_period_follows_the_square_root_of_the_length():
    design = scene(None, Pendulum(x=500, y=20, angle=2, damping=0)).with_ending(20)
    for cell in Sweep(design, [SweepAxis("pendulum-1.length", 100, 500, 5)], measures=["pendulum-1.period"]).cells():
        period = math.tau * math.sqrt(cell.values["pendulum-1.length"] / 500)
        assert cell.measures == {"pendulum-1.period": pytest.approx(period, rel=2e-4)}


@pytest.mark.parametrize("second", [SweepAxis("domino-9.x", 590, 710, 9), SweepAxis("domino-8.lean", -45, 45, 7)])
def test_dominoes_are_checked_where_they_end_up(second):
    sweep = Sweep(presets.load("pass-it-along"), [SweepAxis("domino-8.x", 550, 670, 9), second])
    assert assert_each_cell_is_its_own_run(sweep) == {"settled", "invalid"}


def test_a_cell_with_no_room_for_the_ball_is_invalid():
    design = scene(Ball(x=500, y=290), *(Ramp(x=500, y=y, length=990, angle=0) for y in range(20, 580, 30)))
    roomy, tight = Sweep(design, [SweepAxis("ball.radius", 6, 14, 2)]).cells()
    assert (roomy.outcome, tight.outcome) == ("settled", "invalid")
    assert "no free place" in tight.problem


def test_closest_approach_is_from_the_balls_centre_to_the_goals_edge():
    design = scene(Ball(x=100, y=300, speed=200), Goal(x=500, y=300), gravity=0)
    assert [cell.closest for cell in Sweep(design, [SweepAxis("ball.y", 200, 300, 3)]).cells()] == [60, 10, 0]
    assert Sweep(scene(Ball()), [SweepAxis("ball.y", 200, 300, 1)]).cells()[0].closest is None


def test_an_axis_has_the_values_that_a_person_would_type():
    assert SweepAxis("ball.bounce", 0, 1, 11).values == tuple(tenths / 10 for tenths in range(11))
    assert SweepAxis("gravity", 5, 9, 1).values == (5,)


@pytest.mark.parametrize(
    ("axes", "message"),
    [
        ([], "one or two"),
        ([("gravity", 0, 1, 2), ("ball.x", 0, 1, 2), ("ball.y", 0, 1, 2)], "one or two"),
        ([("gravity", 0, 1, 2), (".gravity", 0, 1, 2)], "twice"),
        ([("wheel-1.mode", 0, 1, 2)], "not a number"),
        ([("wheel-2.x", 0, 1, 2)], "no part"),
        ([("gravity", math.nan, 1, 2)], "low is NaN"),
        ([("gravity", 0, 1, True)], "whole number"),
        ([("gravity", 0, 1, MOST_CELLS), ("ball.x", 0, 1, 2)], "at most"),
    ],
)
def test_a_wrong_sweep_is_refused_before_anything_runs(axes, message):
    with pytest.raises(Refusal, match=message):
        Sweep(presets.load("motor-powered-delivery"), [SweepAxis(*axis) for axis in axes])


def test_cells_arrive_a_few_at_a_time_until_another_thread_cancels():
    sweep = Sweep(presets.load("pass-it-along"), [SweepAxis("gravity", 400, 600, MOST_CELLS)])
    chunks = sweep.chunks()
    assert 0 < len(next(chunks)) < 100
    canceller = threading.Thread(target=sweep.cancel)
    canceller.start()
    canceller.join()
    assert list(chunks) == []


def test_a_reader_that_leaves_cancels_the_rest():
    sweep = Sweep(presets.load("pass-it-along"), [SweepAxis("gravity", 400, 600, MOST_CELLS)])
    chunks = sweep.chunks()
    next(chunks)
    chunks.close()
    assert sweep.cancelled


def test_sweeps_that_run_together_do_not_disturb_each_other():
    sweeps = [Sweep(presets.load(name), [SweepAxis("gravity", 0, 900, 60)], seconds=8) for name in presets.NAMES[:6]]
    together = list(zip(*(sweep.chunks() for sweep in sweeps), strict=True))
    for place, sweep in enumerate(sweeps):
        assert [cell for chunks in together for cell in chunks[place]] == sweep.cells()

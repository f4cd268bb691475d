import pytest

import presets
from model.parts import PART_TYPES
from model.runs.chain import steps_of
from model.runs.measures import measured
from model.simulate import simulate
from model.what_if.real_table import AMOUNT, TableTest
from tests.model.random_scenes import mirrored

MACHINE = presets.load("grand-machine")
CHAIN = [
    *("ball", "domino-1", "ball-2", "pulley-1", "block-1", "pendulum-1"),
    *("block-2", "lever-1", "ball-3", "wheel-1", "ball-4", "spring-1"),
]
GRANDER = presets.load("grander-machine")
GRANDER_CHAIN = [
    *("ball", "domino-1", "ball-2", "block-1", "gear-1", "gear-2", "block-2"),
    *("ball-5", "push-1", "block-4", "block-5", "balloon", "fan-1"),
]


def way_to(run, part):
    return next(([it.parts[0] for it in step.path()] for step in steps_of(run) if part in step.parts), None)


def works(run):
    return run.outcome == "goal" and way_to(run, "spring-1") == CHAIN


def test_each_step_sets_off_the_next_and_the_sparks_fly_before_the_goal():
    run = simulate(MACHINE)
    assert (run.outcome, way_to(run, "spring-1"), measured(run)["steps"]) == ("goal", CHAIN, 11)
    sparks = [link.t for link in run.chain if link.target.startswith("spark")]
    assert len(sparks) == 8
    assert 0.3 < run.goal_time - max(sparks) < 1


def test_it_has_every_kind_of_tile_and_no_part_is_idle():
    run = simulate(MACHINE)
    assert {tile.kind for tile in MACHINE.tiles} == {"domino", "block"}
    assert run.fallen == len(MACHINE.tiles)
    used = {name for happening in (*run.events, *run.chain) for name in (happening.by, happening.target)}
    assert {thing.id for thing in MACHINE.things} <= used


@pytest.mark.parametrize("design", [MACHINE, mirrored(MACHINE)], ids=["as built", "mirrored"])
@pytest.mark.parametrize(("amount", "least"), [(1e-6, 50), (1, 50), (AMOUNT.default, 48)])
def test_it_works_with_every_part_out_of_place(design, amount, least):
    test = TableTest(design, amount)
    assert sum(works(simulate(test.design_at(number))) for number in range(50)) >= least


def test_a_heavier_load_stops_it_at_the_bucket():
    run = simulate(MACHINE.with_values({"block-1.mass": 2}))
    assert (run.outcome, way_to(run, "block-1"), way_to(run, "pendulum-1")) == ("settled", CHAIN[:5], None)


def test_the_two_machines_have_every_kind_of_part_between_them_but_a_bell_and_a_drawn_track():
    used = {thing.kind for design in (MACHINE, GRANDER) for thing in design.things}
    assert PART_TYPES.keys() - used == {"bell", "track"}


@pytest.mark.parametrize("design", [GRANDER, mirrored(GRANDER)], ids=["as built", "mirrored"])
@pytest.mark.parametrize("amount", [1e-6, AMOUNT.default])
def test_the_grander_machine_has_the_same_chain_with_every_part_out_of_place(design, amount):
    test = TableTest(design, amount)
    for run in (test.original, *(simulate(test.design_at(number)) for number in range(8))):
        assert (run.outcome, way_to(run, "fan-1"), measured(run)["steps"]) == ("goal", GRANDER_CHAIN, 12)


def test_a_heavier_ball_overloads_the_grander_machines_winch():
    run = simulate(GRANDER.with_values({"ball-5.mass": 4}))
    assert (run.goal_time, way_to(run, "gear-1"), way_to(run, "push-1")) == (None, GRANDER_CHAIN[:5], None)

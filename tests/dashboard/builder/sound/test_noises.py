from collections import Counter

import numpy as np
import pytest

import presets
from dashboard.builder.workbench.attempt import work_out
from dashboard.builder.workbench.noises import noises
from learning.lessons import hiding
from learning.lessons.lesson import step_on
from model.geometry.board import FLOOR
from model.parts import Ball, Bell
from model.simulate import simulate
from tests.model.scenes import pile, scene


def heard(design, **options):
    return noises(simulate(design, knocks=True, **options))["knocks"].rows


def drop(height, mass=1):
    return scene(Ball(x=500, y=FLOOR - 14 - height, bounce=0, mass=mass))


def test_a_knock_names_its_materials_and_grows_as_the_root_of_its_impulse():
    (soft,), (fast,), (heavy,) = map(heard, (drop(25), drop(400), drop(25, mass=4)))
    assert (soft["material"], soft["against"], soft["pitch"]) == (Ball().material, "wood", 0)
    assert fast["level"] == heavy["level"] == pytest.approx(2 * soft["level"], abs=0.011)


def test_two_that_meet_make_one_sound():
    other = Ball(id="ball-2", x=600, y=300)
    assert len(heard(scene(Ball(x=500, y=300, speed=200, direction=0), other, gravity=0), seconds=0.6)) == 1


def test_a_hidden_mass_cannot_be_heard_or_read_from_what_is_sent():
    def sent(mass):
        step = step_on(drop(100, mass), hidden=("ball.mass",))
        shown = hiding.masked(step.design, step)
        return noises(hiding.run_of(shown, step, knocks=True))["knocks"].rows, work_out(shown, step, "id", "en")[0]

    (light, kept), (heavy, _) = sent(0.2), sent(8)
    assert light == heavy != []
    assert kept.knocks is None


def test_a_pile_makes_few_sounds_at_once_and_drowns_no_bell():
    balls = (Ball(id=f"ball-{n}", x=100 + 30 * n, y=300) for n in range(25))
    design = scene(Ball(x=30, y=300, mass=0.01), *balls, Bell(id="bell-1", x=45, y=FLOOR - 70, mass=0.01))
    assert any(it["pitch"] for it in heard(design, seconds=1.1))
    assert max(Counter(int(it["t"] * 30) for it in heard(pile(20, 30), seconds=2)).values()) == 3


@pytest.mark.parametrize("gravity", [500, 900])
def test_the_starter_plays_twinkle_twinkle_in_order_and_in_time(gravity):
    rings = [it for it in heard(presets.load("twinkle-twinkle").replace(gravity=gravity)) if it["pitch"]]
    semitones = [round(12 * np.log2(it["pitch"] / 523.25)) for it in rings]
    assert semitones == [0, 0, 7, 7, 9, 9, 7, 5, 5, 4, 4, 2, 2, 0]
    beats = np.array([*range(7), *range(8, 15)])
    assert [it["t"] - rings[0]["t"] for it in rings] == pytest.approx(beats * 0.5 * (500 / gravity) ** 0.5, abs=0.015)


@pytest.mark.parametrize(
    ("name", "shells"), [("grand-machine", 8), ("grander-machine", 6), ("marble-delivery", 0), ("seesaw-catapult", 0)]
)
def test_balls_that_one_gate_lets_go_burst_at_the_goal(name, shells):
    run = simulate(presets.load(name))
    (arrival,) = noises(run)["arrivals"]
    assert (arrival["t"], len(arrival["fireworks"])) == (run.goal_time, shells)

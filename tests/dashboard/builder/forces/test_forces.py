import numpy as np
import pytest

from dashboard.builder.forces import playback
from dashboard.builder.forces.state import NOTHING_MOVES, PREDICT_FIRST, SECRET
from dashboard.builder.workbench.state import Workbench
from learning.lessons.lesson import Lesson, Question, step_on
from model.errors import Refusal
from model.language.reader import ENGLISH
from model.parts import Ball, Gate, Lever, Ramp
from model.runs.forces import COUNTERWEIGHT
from model.simulate import simulate
from tests.dashboard.builder.forces.scenes import DROP, ONE_OF_EACH, SEESAW, G
from tests.dashboard.driver import unpacked
from tests.dashboard.lessons.helpers import PLANET, doing, run
from tests.model.random_scenes import random_scene
from tests.model.scenes import joined

MOUNT = "force-arrows"


def worked_out(design):
    return playback.work_out(design, playback.moving_ids(design), ENGLISH, "attempt", "setup")


async def on_page(page):
    await page.settled()
    return unpacked(await page.whole("forces")) if page.params["board"]["forces"] else None


def weight_in(loads):
    return next(it["y"][0] for it in loads["bodies"][0]["forces"] if it["kind"] == "weight")


async def test_they_are_worked_out_only_while_wanted_and_are_never_of_another_design(world, monkeypatch):
    asked = []
    monkeypatch.setattr(playback, "simulate", lambda *given, **more: asked.append(more) or simulate(*given, **more))
    page = await world.page()
    bench = page.session.state(Workbench)
    bench.open(DROP)
    await bench.start()
    assert await on_page(page) is None and not asked

    await page.show(MOUNT)
    loads = await on_page(page)
    assert loads["attempt"] == bench.attempt.id and weight_in(loads) == pytest.approx(2 * G)
    bench.change(DROP.replace(name="Renamed"))
    await page.send("forces", do="look", ids=["ball-1", "gone"])
    assert await on_page(page) and len(asked) == 1

    bench.change(DROP.replace(gravity=100))
    bench.change(DROP.replace(gravity=162))
    start = await on_page(page)
    assert (start["attempt"], start["setup"]) == ("", page.board("scene")["setup"]) and len(start["t"]) == 2
    assert weight_in(start) == pytest.approx(2 * 162) and start["bodies"][0]["forces"][0]["source"] == "Moon"

    await page.show_only("viewer")
    bench.change(DROP)
    assert await on_page(page) is None
    await page.show(MOUNT)
    bench.change(joined(Ramp(x=500, y=300)))
    assert await on_page(page) is None and page.params["forces"]["why_not"] == NOTHING_MOVES


async def test_a_crowd_has_forces_only_for_what_is_looked_at(world):
    page = await world.page(shown=["viewer", MOUNT])
    page.session.state(Workbench).open(joined(*(Ball(x=50 + 40 * n, y=100) for n in range(playback.MOST_THINGS + 1))))
    for ids in (["ball-7"], ["ball-2", "ball-9"]):
        await page.send("forces", do="look", ids=ids)
        loads = await on_page(page)
        assert [it["id"] for it in loads["bodies"]] == ids and not loads["everything"]


async def test_a_step_that_hides_a_value_sends_none(world):
    page = await doing(world, PLANET)
    await page.show(MOUNT)
    await page.enter("lesson", "answer", "Nothing")
    await run(page)
    assert await on_page(page) is None and page.params["forces"]["why_not"] == SECRET
    assert "balls·px/s²" in page.board("scene")["withheldUnits"]


async def test_a_prediction_comes_before_the_forces_at_the_start(world):
    page = await doing(
        world, None, Lesson("Predict", (step_on(SEESAW, questions=(Question("What will it do?", "before"),)),))
    )
    await page.show(MOUNT)
    assert await on_page(page) is None and page.params["forces"]["why_not"] == PREDICT_FIRST
    await page.enter("lesson", "answer", "It tips")
    await run(page)
    assert (await on_page(page))["attempt"]
    page.session.state(Workbench).reset()
    assert (await on_page(page))["attempt"] == "" and page.params["forces"]["why_not"] == ""


def test_every_weight_is_at_its_centre_of_mass_all_through_a_run():
    loads, played = unpacked(worked_out(ONE_OF_EACH)[0]), simulate(ONE_OF_EACH)
    assert len(loads["bodies"]) == 6
    for body in loads["bodies"]:
        thing, (weight,) = ONE_OF_EACH.find(body["id"]), (it for it in body["forces"] if it["kind"] == "weight")
        for sample in range(0, len(played.t), 5):
            pieces = thing.placed(played.pose(thing, sample))
            piece = next(it for it in pieces if it.solid and it.counterweight == body["counterweight"])
            origin, at = (it["samples"].searchsorted(sample, "right") - 1 for it in (body["origin"], weight))
            place = body["origin"]["x"][origin] + weight["atX"][at], body["origin"]["y"][origin] + weight["atY"][at]
            assert place == pytest.approx((piece.x, piece.y), abs=4), (body["id"], sample)


@pytest.mark.parametrize(("waits_for", "holder"), [("", "Its stop"), ("gate-1", "Its catch")])
def test_what_holds_a_lever_against_its_weight_is_never_its_pivot(waits_for, holder):
    lever = Lever(x=500, y=300, length=300, pivot=0.2, angle=30, waits_for=waits_for)
    design = joined(lever, Gate(x=900, y=100), Ball(x=100, y=100), seconds=0.1)
    moments = {it["source"]: it["moment"][0] for it in unpacked(worked_out(design)[0])["bodies"][0]["forces"]}
    weights = design.gravity * 90 * np.cos(np.radians(30))
    assert moments == pytest.approx({"The planet": weights, "Its pivot": 0, holder: -weights}, rel=1e-4)


@pytest.mark.parametrize("seed", range(10))
def test_what_the_page_gets_adds_up_to_what_the_engine_applied(seed):
    run = simulate(random_scene(seed), seconds=1, forces=True)
    for body in playback.loads_of(run, ENGLISH)["bodies"]:
        name = body["id"] + COUNTERWEIGHT * body["counterweight"]
        for column in ("x", "y", "moment"):
            rows = ((it, it["samples"].searchsorted(np.arange(len(run.t)), "right") - 1) for it in body["forces"])
            sent = sum(it[column][row].astype(float) for it, row in rows)
            own = [getattr(it, column) for it in run.forces[name]]
            assert sent == pytest.approx(
                sum(own), abs=1e-6 * np.abs(own).max(initial=0) + 0.002 * body["usual"] * (column == "moment")
            )


def test_what_is_sent_is_bounded(monkeypatch):
    design = ONE_OF_EACH.replace(seconds=10)
    whole, _ = worked_out(design)
    monkeypatch.setattr(playback, "MOST_BYTES", len(whole) // 2)
    thinned, _ = worked_out(design)
    assert len(thinned) <= len(whole) // 2 and unpacked(thinned)["t"][-1] == unpacked(whole)["t"][-1]


def test_too_much_for_the_engine_gives_the_first_thing_for_the_first_seconds(monkeypatch):
    def limited(design, seconds, forces):
        if seconds * len(forces) > 0.3:
            raise Refusal("Too much.")
        return simulate(design, seconds=seconds, forces=forces)

    monkeypatch.setattr(playback, "simulate", limited)
    packed, ids = worked_out(ONE_OF_EACH)
    assert ids == ["pendulum-1"] and (unpacked(packed)["until"], unpacked(packed)["everything"]) == (0.25, False)


@pytest.mark.parametrize("spike", [1, 5, 20])
def test_a_brief_force_does_not_set_the_scale(spike):
    sizes = np.array([981.0] * 300 + [90_000] * spike + [2500] * 60)
    assert playback.usual_size(sizes, np.arange(len(sizes)) / 60) == 2500

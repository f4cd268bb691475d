"""A step's locks and kit hold for things that are joined."""

import pytest

from dashboard.builder.workbench.state import Workbench
from learning.lessons.lesson import Lesson, step_on
from model.parts import Ball, Pin
from tests.dashboard.driver import Refused
from tests.dashboard.lessons.helpers import adjust, doing
from tests.model.designs.test_joined_edits import TROLLEY

DESIGN = TROLLEY.with_things(
    Ball(x=800, y=100), Ball(id="nailed", x=900, y=100), Pin(id="nail", x=905, y=100, a="nailed")
)


async def on_step(world, *may_change, **kit):
    page = await doing(world, None, Lesson("Joined", (step_on(DESIGN, may_change=may_change, kit=kit),)))
    return page, page.session.state(Workbench)


def add(page, kind, x=800, y=100, **more):
    return page.send("board", do="add", kind=kind, entry=0, xs=[x], y=y, **more)


async def test_nothing_is_fixed_to_a_locked_thing_without_the_kit(world):
    page, bench = await on_step(world, "load", "nailed", sheave=1)
    for kind, field in {"pin": "a", "glue": "a", "rope": "a", "coil": "a", "push": "on"}.items():
        with pytest.raises(Refused, match=f"There is no {kind} in the kit"):
            await add(page, kind, values={field: "ball"})
    for message in (
        {"do": "adjust", "target": "rope", "values": {"b": "ball", "x2": 800, "y2": 100}},
        {"do": "adjust", "target": "rope", "values": {"x2": 610}},
        {"do": "adjust", "target": "nailed", "values": {"x": 850}},
        {"do": "remove", "targets": ["rope"]},
    ):
        with pytest.raises(Refused, match="must stay"):
            await page.send("board", **message)
    with pytest.raises(Refused, match="must stay"):
        await add(page, "sheave", 500, 200, others={"rope": {"over": ["sheave-1", "sheave"]}})
    assert bench.design.things == DESIGN.things


async def test_an_assembly_with_a_locked_member_stays_but_a_locked_rope_follows_a_free_thing(world):
    page, bench = await on_step(world, "body", "rear", "load.y", "load.height")
    with pytest.raises(Refused, match="Ball 3 X must stay"):
        await adjust(page, "body", x=320)
    with pytest.raises(Refused, match="Ball 3 X must stay"):
        await page.send("board", do="move", targets=["rear"], across=10, down=0)
    await adjust(page, "load", y=400, height=60)
    assert bench.design.find("rope").y2 == 400 - 60 / 2


async def test_a_part_from_the_kit_changes_nothing_that_is_locked(world):
    page, bench = await on_step(world, pin=1, fan=1)
    await add(page, "pin", values={"a": "ball", "speed": 3})
    await add(page, "fan", 100)
    assert (bench.design.ball, bench.design.air) == (DESIGN.ball, 0)
    assert bench.design.find("pin-1").torque > 0
    assert "there is none in this step" in page.session.notice.text

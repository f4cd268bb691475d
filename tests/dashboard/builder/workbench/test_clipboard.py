import json

import pytest

from dashboard.builder.saved_builds.library import SavedBuilds
from dashboard.builder.workbench.state import Workbench
from learning.lessons.lesson import Lesson, step_on
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal
from model.parts import Ball, Block, Ramp
from tests.dashboard.driver import Refused
from tests.dashboard.lessons.helpers import PLANET, doing
from tests.dashboard.pupils import pupil_page
from tests.model.designs.test_joined_edits import CART, TROLLEY

GIVEN = Design(ball=Ball(mass=7.25), parts=[Ramp(id="ramp-1", x=300, y=300), Block(id="block-1", x=600, y=560)])


def lesson_of(**rules):
    return Lesson(title="Copying", steps=(step_on(GIVEN, **rules),))


async def test_what_is_cut_is_pasted_in_another_design_after_a_restart_by_that_pupil_alone(world):
    page = await doing(world, "", lesson_of())
    bench = page.session.state(Workbench)
    bench.open(TROLLEY)
    await page.send("board", do="cut", targets=["rear"])
    assert [it.id for it in bench.design.things] == ["sheave", "load"]
    bench.undo()
    assert bench.design == TROLLEY
    await world.restart()
    with pytest.raises(Refused, match="nothing to paste"):
        await (await pupil_page(world, "Sam")).send("board", do="paste")
    page = await pupil_page(world, "Zoe")
    bench = page.session.state(Workbench)
    bench.open(Design(ball=None))
    await page.send("board", do="paste")
    assert sorted(it.kind for it in bench.design.things) == sorted(TROLLEY.find(it).kind for it in CART)
    assert len(bench.selection) == len(CART)
    bench.undo()
    assert bench.design.things == ()


async def test_the_kit_and_the_locks_hold_and_a_refused_cut_keeps_the_clipboard(world):
    page = await doing(world, "", lesson_of(may_change=(), kit={"ramp": 1}))
    bench = page.session.state(Workbench)
    await page.send("board", do="copy", targets=["ramp-1"])
    with pytest.raises(Refused, match="must stay on the board"):
        await page.send("board", do="cut", targets=["block-1"])
    with pytest.raises(Refusal, match="in the kit"):
        await page.session.state(SavedBuilds).add_file(buildfile.dumps(TROLLEY).encode())
    await page.send("board", do="paste")
    with pytest.raises(Refused, match="only 1 ramp"):
        await page.send("board", do="paste")
    assert [it.kind for it in bench.design.parts] == ["ramp", "block", "ramp"]


async def test_a_hidden_value_never_reaches_the_clipboard(world):
    page = await doing(world, "", lesson_of(hidden=("ball.mass", "gravity")))
    for do in ("copy", "cut", "duplicate"):
        with pytest.raises(Refused, match="Ball has a hidden value"):
            await page.send("board", do=do, targets=["ramp-1", "ball"])
    await page.send("board", do="copy", targets=["ramp-1"])
    assert json.loads(page.session.locker.note("clipboard.build"))["design"]["ball"] is None


async def test_a_steps_parts_are_copied_only_after_its_prediction(world):
    page = await doing(world, PLANET)
    with pytest.raises(Refused, match="prediction"):
        await page.send("board", do="copy", targets=["ball"])


async def test_a_file_is_added_in_one_undo_step_and_a_wrong_one_changes_nothing(world):
    library = (await world.session()).state(SavedBuilds)
    bench = library.bench
    bench.open(GIVEN)
    with pytest.raises(Refusal, match="not valid JSON"):
        await library.add_file(b"{")
    await library.add_file(buildfile.dumps(TROLLEY).encode())
    assert len(bench.selection) == len(TROLLEY.things) and "9 parts were added" in bench.session.notice.text
    bench.undo()
    assert bench.design == GIVEN

"""What each of the board's messages does, and what the board is then shown."""

import asyncio

import pytest

from dashboard.builder.workbench.state import Workbench
from dashboard.ui.page import MALFORMED
from model.designs import edits
from model.designs.design import MOST_PARTS, Design
from model.language.reader import Reader
from model.parts import Ball, Gear, Goal, Wheel
from tests.dashboard.driver import Refused
from tests.model.designs.test_joined_edits import TROLLEY

DROP = Design(
    name="Drop",
    ball=Ball(x=500, y=366),
    parts=[Goal(id="goal-1", x=500, y=500, height=40), Wheel(id="wheel-1", x=200, y=300)],
)
RAISE = {"do": "adjust", "target": "ball", "values": {"y": 266}}


async def opened(world):
    page = await world.page()
    bench = page.session.state(Workbench)
    bench.open(DROP)
    await page.settled()
    return page, bench


def places(page):
    return {thing["id"]: (thing["x"], thing["y"]) for thing in page.board("scene")["things"]}


async def test_each_edit_is_one_undo_step_and_selects_what_it_made(world):
    page, _ = await opened(world)
    seen = [places(page)]
    for message, changed, selection in [
        (
            {"do": "add", "kind": "domino", "entry": 0, "xs": [700, 740], "y": 580},
            {"domino-1": (700, 580), "domino-2": (740, 580)},
            ["domino-1"],
        ),
        (RAISE, {"ball": (500, 266)}, ["ball"]),
        (
            {"do": "move", "targets": ["ball", "wheel-1"], "across": 5, "down": -6},
            {"ball": (505, 260), "wheel-1": (205, 294)},
            ["ball", "wheel-1"],
        ),
        ({"do": "duplicate", "targets": ["domino-2"]}, {"domino-3": (780, 580)}, ["domino-3"]),
        ({"do": "remove", "targets": ["domino-3"]}, {"domino-3": None}, []),
    ]:
        await page.send("board", **message)
        seen.append({name: place for name, place in (seen[-1] | changed).items() if place})
        assert (places(page), page.board("selection")) == (seen[-1], selection)
    for expected in reversed(seen[:-1]):
        await page.send("board", do="undo")
        assert places(page) == expected
    await page.send("board", do="redo")
    assert places(page) == seen[1]


async def test_a_held_key_is_one_undo_step(world):
    page, bench = await opened(world)
    for x in (510, 520, 530):
        await page.send("board", do="adjust", target="ball", values={"x": x}, same_step=x > 510)
    await page.send("board", do="undo")
    assert bench.design == DROP


async def test_what_differs_from_the_gesture_is_said(world):
    page, bench = await opened(world)
    await page.send("board", do="adjust", target="wheel-1", values={"y": 575})
    assert (page.notice["text"], bench.design.find("wheel-1").y) == ("Wheel 1 was shifted to stay on the board.", 525)
    await page.send("board", do="adjust", target="ball", values={"direction": 30})
    assert "no launch speed" in page.notice["text"]


async def test_only_parts_that_exist_are_selected(world):
    page, _ = await opened(world)
    await page.send("board", do="select", selection=["goal-1", "ramp-9", "goal-1"], editor="selection")
    assert (page.board("selection"), page.board("editor")) == (["goal-1"], "selection")


async def test_a_wrong_message_is_refused_and_changes_nothing(world):
    page, bench = await opened(world)
    earlier = page.board("scene")["board"]
    bench.open(DROP, fresh=True)
    history = bench.history
    for message, said in [
        ({"do": "explode"}, MALFORMED),
        (RAISE | {"values": {"y": None}}, MALFORMED),
        (RAISE | {"values": {"y": "266"}}, "cannot be set to"),
        (RAISE | {"values": {"y": float("nan")}}, MALFORMED),
        ({"do": "remove", "targets": ["ball"] * (MOST_PARTS + 2)}, MALFORMED),
        ({"do": "select", "selection": [], "editor": "other"}, MALFORMED),
        (RAISE | {"values": {"id": 1}}, "cannot be set"),
        (RAISE | {"target": "ramp-9"}, "ramp-9"),
        (RAISE | {"board": earlier}, "Another design was opened"),
        ({"do": "remove", "targets": []}, "Select a part"),
        ({"do": "add", "kind": "ramp", "entry": -1, "xs": [1], "y": 1}, "There is no"),
        ({"do": "add", "kind": "ramp", "entry": 0, "xs": [], "y": 1}, "There is no"),
        ({"do": "ending", "seconds": 1e9}, "120"),
    ]:
        with pytest.raises(Refused, match=said):
            await page.send("board", **message)
    assert bench.history is history


async def test_messages_sent_without_waiting_are_acted_on_in_order(world):
    page, _ = await opened(world)
    sent = [{"do": "run"}, {"do": "reset"}, {"do": "run"}, RAISE, {"do": "run"}]
    await asyncio.gather(*(page.send("board", **message) for message in sent))
    await page.settled()
    run = page.board("run")
    assert (run["tracks"][0]["y"][0], run["id"]) == (266, page.board("attempt"))
    assert page.board("story")["attempt"] == run["id"]
    await page.send("board", do="reset")
    assert [page.board(name) for name in ("attempt", "run", "story")] == ["", None, None]


async def test_a_new_ending_runs_again_only_what_has_been_run(world):
    page, _ = await opened(world)
    await page.send("board", do="ending", seconds=10)
    assert (page.board("scene")["seconds"], page.board("run")) == (10, None)
    await page.send("board", do="run")
    assert page.board("run")["outcome"] == "goal"
    await page.send("board", do="ending", through_goal=True)
    assert page.board("run")["outcome"] != "goal"


async def test_what_an_edit_needs_besides_is_said_and_undone_with_it(world):
    page, bench = await opened(world)
    await page.send("board", do="add", kind="fan", entry=0, xs=[100], y=100)
    assert (bench.design.air, "the air was turned on" in page.session.notice.text) == (1.2, True)
    await page.send("board", do="undo")
    assert bench.design == DROP


async def test_overlap_marks_leave_out_what_is_joined_or_geared(world):
    page, bench = await opened(world)
    train = [Gear(id="a", x=800, y=200, radius=80), Gear(id="b", x=800, y=200, radius=20), Gear(id="c", x=870, y=200)]
    bench.change(TROLLEY.with_things(*train))
    await page.settled()
    assert page.board("scene")["crowding"] == []
    await page.send("board", do="add", kind="ramp", entry=1, xs=[250], y=334)
    marks = dict(page.board("scene")["crowding"])
    assert marks.keys() == {"body", "rear", "front"} and "or a part that is joined to it" in marks["body"]


async def test_a_part_is_called_what_the_tray_calls_it_in_its_makers_language(world):
    page = await world.page()
    bench = page.session.state(Workbench)
    bench.change(Design(ball=None))
    for kind, entry, y in ("ramp", 1, 100), ("ramp", 1, 200), ("block", 2, 400), ("ball", 1, 300), ("ramp", 0, 500):
        await page.send("board", do="add", kind=kind, entry=entry, xs=[500], y=y)
    labels = {thing.label for thing in bench.design.things if not thing.anchors()}
    assert labels == {"Shelf 1", "Shelf 2", "Cart", "Wheel 1", "Wheel 2", "Balloon", "Ramp 3"}
    assert edits.add(Design(ball=None), "ball", [(300, 300)], 1, reader=Reader("de")).design.ball.label == "Ballon"

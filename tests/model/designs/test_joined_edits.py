"""Edits to things that are joined: what goes with them, and what is set besides."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.designs import carrying, copying, edits
from model.designs.design import Design
from model.designs.joining import gearings
from model.errors import Refusal
from model.geometry.pieces import unplaced
from model.parts import PART_TYPES, Ball, Block, Coil, Gear, Glue, Lever, Pendulum, Pin, Push, Rope, Sheave

TROLLEY = Design(
    ball=None,
    parts=[
        Block(id="body", x=300, y=300, width=120),
        Ball(id="rear", x=260, y=320),
        Ball(id="front", x=340, y=320),
        Pin(id="rear-pin", x=260, y=320, a="rear", b="body"),
        Pin(id="front-pin", x=340, y=320, a="front", b="body"),
        Push(id="push", x=240, y=300, on="body"),
        Sheave(id="sheave", x=600, y=300),
        Block(id="load", x=600, y=450),
        Rope(id="rope", x=360, y=300, a="body", x2=600, y2=430, b="load", over=["sheave"]),
    ],
)
CART = ["body", "rear", "front", "rear-pin", "front-pin", "push"]
TRAIN = Design(
    ball=None,
    parts=[
        Gear(id="first", x=200, y=300),
        Gear(id="second", x=260, y=380),
        Gear(id="on-second", x=260, y=380, radius=20),
        Gear(id="third", x=360, y=380),
    ],
)


def places(design, ids):
    return [(design.find(name).x, design.find(name).y) for name in ids]


def changed(before, after):
    return {thing.id for thing in after.things if thing not in before.things}


def spot_on(thing, point):
    """As shares of its size."""
    piece, (x, y) = thing.pieces()[0], unplaced(point, thing.pose())
    return (x - piece.x) / piece.length, (y - piece.y) / piece.width


@pytest.mark.parametrize(
    "edit",
    [
        lambda: edits.adjust(TROLLEY, "body", {"x": 330, "y": 280}),
        lambda: edits.adjust(TROLLEY, "front", {"x": 370, "y": 300}),
        lambda: edits.move(TROLLEY, ["rear"], 30, -20),
        lambda: edits.move(TROLLEY, ["rear-pin"], 30, -20),
        lambda: edits.move(TROLLEY, ["body", "rope"], 30, -20),
        lambda: edits.set_exactly(TROLLEY, "body", {"body.x": 330, "body.y": 280}),
    ],
)
def test_an_assembly_moves_whole_and_takes_only_its_own_end_of_a_rope(edit):
    design = edit().design
    ids = [*CART, "rope"]
    assert places(design, ids) == [(x + 30, y - 20) for x, y in places(TROLLEY, ids)]
    assert changed(TROLLEY, design) == set(ids)
    assert design.find("rope").anchors()[1] == TROLLEY.find("rope").anchors()[1]


@settings(max_examples=25)
@given(st.floats(0, 1000), st.floats(0, 580), st.floats(-180, 180), st.floats(20, 300), st.floats(10, 200))
def test_what_is_fixed_keeps_its_spot_and_all_stays_on_the_board(x, y, angle, width, height):
    design = edits.adjust(TROLLEY, "body", {"x": x, "y": y, "angle": angle, "width": width, "height": height}).design
    for part in design.parts:
        for now, was in zip(part.anchors(), TROLLEY.find(part.id).anchors(), strict=True):
            if now.on:
                expected = spot_on(TROLLEY.find(was.on), was.at)
                assert spot_on(design.find(now.on), now.at) == pytest.approx(expected, abs=1e-8)
    assert math.remainder(design.find("push").direction - angle, 360) == pytest.approx(0, abs=1e-8)


def test_glued_things_turn_together_but_a_launch_keeps_its_aim():
    parts = [
        Block(id="a", x=300, y=300),
        Block(id="b", x=350, y=300, angle=170),
        Glue(id="g", x=325, y=300, a="b", b="a"),
    ]
    design = Design(ball=Ball(x=270, y=300, direction=10), parts=[*parts, Glue(id="h", x=275, y=300, a="ball", b="a")])
    turned = edits.adjust(design, "a", {"angle": 90}).design
    assert places(turned, ["b", "ball", "g"]) == [(300, 350), (300, 270), (300, 325)]
    assert (turned.find("b").angle, turned.ball.direction) == (-100, 10)


@pytest.mark.parametrize(
    ("holder", "spot", "values", "expected"),
    [
        (Lever(id="it", x=500, y=300), (650, 300), {"it.length": 400}, (700, 300)),
        (Lever(id="it", x=500, y=300), (650, 300), {"it.pivot": 0.25}, (725, 300)),
        (Pendulum(id="it", x=500, y=100, angle=0), (500, 300), {"it.angle": 90, "it.length": 250}, (750, 100)),
        (Ball(id="it", x=500, y=300), (500, 286), {"it.radius": 28}, (500, 272)),
    ],
)
def test_an_end_follows_any_kind_of_thing(holder, spot, values, expected):
    design = Design(parts=[holder, Coil(id="coil", x=100, y=20, x2=spot[0], y2=spot[1], b="it")])
    start, end = edits.set_exactly(design, "it", values).design.find("coil").anchors()
    assert (start.at, end.at) == ((100, 20), expected)


def test_values_of_several_things_at_once_still_carry():
    values = {"body.x": 400, "rear.radius": 20, "front.mass": 2, "rear-pin.speed": 3, "rope.slack": 5, "gravity": 100}
    design = carrying.with_values(TROLLEY, values)
    assert places(design, [*CART, "rope"]) == [(x + 100, y) for x, y in places(TROLLEY, [*CART, "rope"])]
    assert all(getattr(design.locate(path)[0], path.split(".")[-1]) == value for path, value in values.items())


def test_an_assembly_stops_whole_at_the_floor_but_a_typed_place_is_refused():
    edit = edits.adjust(TROLLEY, "body", {"y": 560})
    assert (edit.design.find("rear").y, edit.notes) == (580 - 14, ("Block 1 was shifted to stay on the board.",))
    with pytest.raises(Refusal, match="below the floor"):
        edits.set_exactly(TROLLEY, "body", {"body.y": 560})


def test_a_move_stops_where_a_fixed_part_would_leave_the_board():
    design = Design(parts=[Push(id="push", x=60, y=100, on="ball")])
    assert places(edits.move(design, ["ball"], -500, 0).design, ["ball", "push"]) == [(40, 100), (0, 100)]
    with pytest.raises(Refusal, match="stays on what it is fixed to"):
        edits.move(design, ["push"], 10, 0)


def test_a_wheel_slides_along_its_chassis_with_its_pin_and_a_pin_moves_alone():
    slid = edits.adjust(TROLLEY, "rear-pin", {"x": 245}, {"rear": {"x": 245}}).design
    assert changed(TROLLEY, slid) == {"rear", "rear-pin"}
    assert changed(TROLLEY, edits.adjust(TROLLEY, "rear-pin", {"x": 255, "b": ""}).design) == {"rear-pin"}


def test_a_coil_whose_ends_come_together_keeps_what_stretch_it_can():
    design = Design(
        ball=Ball(x=100, y=300), parts=[Coil(id="coil", x=100, y=100, x2=100, y2=300, b="ball", stretch=150)]
    )
    assert edits.adjust(design, "ball", {"y": 200}).design.find("coil").stretch == 100


def test_an_end_that_is_given_another_thing_in_values_goes_to_it():
    assert edits.set_exactly(TROLLEY, "rope", {"rope.a": "front"}).design.find("rope").anchors()[0].at == (340, 320)


@pytest.mark.parametrize("name", [thing.id for thing in TRAIN.things])
@pytest.mark.parametrize("radius", [25, 70])
def test_gears_stay_in_mesh_when_one_is_resized(name, radius):
    design = edits.set_exactly(TRAIN, name, {f"{name}.radius": radius}).design
    before, after = ({(a.id, b.id, axle) for a, b, axle in gearings(it.things)} for it in (TRAIN, design))
    assert before <= after
    assert places(design, ["first"]) == [(200, 300)]


@pytest.mark.parametrize(
    ("target", "gone"),
    [
        ("body", {"rear", "front", "rear-pin", "front-pin", "push", "rope"}),
        ("rear", {"rear-pin"}),
        ("load", {"rope"}),
        ("rope", set()),
    ],
)
def test_removing_a_thing_removes_what_is_fixed_to_it(target, gone):
    left = edits.remove(TROLLEY, [target]).design
    assert left.things == tuple(thing for thing in TROLLEY.things if thing.id not in {target, *gone})


def test_a_wheel_that_is_pinned_to_something_else_too_outlasts_its_cart():
    rear = TROLLEY.find("rear")
    left = edits.remove(TROLLEY.with_things(Pin(id="other", x=rear.x, y=rear.y, a="rear")), ["body"]).design
    assert {"rear", "other", "front"} & {thing.id for thing in left.things} == {"rear", "other"}


def test_a_sheave_leaves_its_ropes_when_it_or_what_carries_it_is_removed():
    carried = TROLLEY.with_things(Ball(id="hook", x=600, y=300), Sheave(id="sheave", x=600, y=300, on="hook"))
    for target in ("sheave", "hook"):
        assert edits.remove(carried, [target]).design.find("rope").over == ()


def test_a_copy_of_one_wheel_is_a_whole_cart_that_is_tied_only_to_itself():
    edit = copying.duplicate(TROLLEY.with_things(Ball()), ["rear"])
    copies = edit.design.parts[len(TROLLEY.parts) :]
    assert [it.kind for it in copies] == [TROLLEY.find(name).kind for name in CART]
    assert {name for it in copies for name in it.references().values()} == {it.id for it in copies[:3]}
    assert len({(it.x - x, it.y - y) for it, (x, y) in zip(copies, places(TROLLEY, CART), strict=True)}) == 1
    assert edit.selected == (copies[1].id,)


def test_a_copy_of_everything_has_its_own_rope_with_both_ends_moved():
    design = copying.duplicate(TROLLEY, [thing.id for thing in TROLLEY.things]).design
    rope, body = design.find("rope-1"), design.find("block-1")
    assert (rope.a, rope.b, rope.over) == ("block-1", "block-2", ("sheave-1",))
    assert (rope.x2 - 600, rope.y2 - 430) == (rope.x - 360, rope.y - 300) == (body.x - 300, body.y - 300)


def test_a_copy_of_a_coil_lies_beside_it_on_the_same_things():
    design = Design(parts=[Block(id="b", x=300, y=300), Coil(id="coil-1", x=290, y=100, x2=290, y2=280, b="b")])
    copy = copying.duplicate(design, ["coil-1"]).design.find("coil-2")
    assert copy == design.find("coil-1").replace(id="coil-2", x=290 + copying.BESIDE, x2=290 + copying.BESIDE)


@pytest.mark.parametrize("values", [{"a": "nothing"}, {"a": 3}, {"a": "sheave"}, {"over": ["body"]}, {"x2": "3"}])
def test_a_rope_on_what_cannot_hold_it_is_refused(values):
    with pytest.raises(Refusal):
        edits.add(TROLLEY, "rope", [(100, 50)], values=values)


def entry_of(kind, label):
    return [entry.label for entry in PART_TYPES[kind].palette].index(label)


@pytest.mark.parametrize("place", [(500, 300), (0, 580), (1000, 0)])
def test_a_cart_is_put_down_whole_anywhere(place):
    design = edits.add(Design(), "block", [place], entry_of("block", "Cart")).design
    body, *wheels = (design.find(name) for name in ("block-1", "ball-2", "ball-3"))
    assert carrying.joined_to(design, [body.id]) == {body.id, *(wheel.id for wheel in wheels)}
    assert places(design, ["pin-1", "pin-2"]) == [(wheel.x, wheel.y) for wheel in wheels]
    assert {(wheel.rolling, wheel.rolling_friction) for wheel in wheels} == {("disc", 0)}
    assert wheels[0].x + wheels[1].x == 2 * body.x


@pytest.mark.parametrize(("kind", "label"), [("fan", "Fan"), ("ball", "Balloon")])
def test_a_fan_or_balloon_turns_the_air_on_unless_it_is_on_or_locked(kind, label):
    def added(design):
        return edits.add(design, kind, [(500, 300)], entry_of(kind, label))

    on, locked = added(Design()).completed(), added(Design()).completed(lambda path: False)
    assert (on.design.air, locked.design.air) == (1.2, 0)
    assert "the air was turned on" in on.notes[0] and "there is none" in locked.notes[0]
    assert added(Design(air=3)).follow_ups == edits.add(Design(), "ball", [(500, 300)]).follow_ups == ()


@pytest.mark.parametrize(
    ("kind", "x", "friction", "expected"),
    [("pin", 100, 0.03, 1), ("pin", 100, 0.2, 0.2), ("pin", 110, 0.03, 0.03), ("glue", 100, 0.03, 0.03)],
)
def test_only_a_wheel_with_untouched_friction_is_given_grip(kind, x, friction, expected):
    design = Design(ball=Ball(friction=friction), parts=[Block(id="b", x=100, y=90)])
    edit = edits.add(design, kind, [(x, 100)], values={"a": "ball", "b": "b"}).completed()
    assert (edit.design.ball.friction, bool(edit.notes)) == (expected, expected != friction)


def test_a_motor_that_is_given_a_speed_is_given_torque_once():
    edit = edits.set_exactly(TROLLEY, "rear-pin", {"rear-pin.speed": 5}).completed()
    torque = edit.design.find("rear-pin").torque
    assert 1 <= torque / (3 * TROLLEY.gravity * 14) < 2 and "needs torque" in edit.notes[0]
    assert edits.set_exactly(edit.design, "rear-pin", {"rear-pin.torque": 0, "rear-pin.speed": 2}).follow_ups == ()
    assert edits.adjust(TRAIN, "first", {"speed": -2}).completed().design.find("first").torque > 0

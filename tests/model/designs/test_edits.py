import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.designs import copying, edits
from model.designs.design import Design
from model.errors import Refusal
from model.parts import PART_TYPES, Ball, Block, Domino, Gate, Goal, Lever, Pendulum, Ramp, Spring, Wheel
from model.simulate import starting
from tests.model.random_scenes import random_scene


def row(*xs):
    return edits.add(Design(), "domino", [(x, 580) for x in xs]).design


def xs_of(design):
    return [part.x for part in design.parts]


@given(
    st.sampled_from([name for name, kind in PART_TYPES.items() if not kind().anchors()]),
    st.floats(-3000, 3000),
    st.floats(-3000, 3000),
)
def test_a_part_put_anywhere_ends_up_on_the_board_and_says_if_it_moved(kind, x, y):
    edit = edits.add(Design(), kind, [(x, y)])
    part = edit.design.find(*edit.selected)
    left, top, right, bottom = part.extent()
    assert min(left, top, 1000 - right, 580 - bottom) > -1e-6
    assert bool(edit.notes) == ((part.x, part.y) != (x, y))


def test_turning_a_ramp_near_the_floor_shifts_its_pivot():
    edit = edits.adjust(Design(parts=[Ramp(id="ramp-1", x=500, y=570, angle=0)]), "ramp-1", {"angle": 90})
    assert edit.design.parts == (Ramp(id="ramp-1", x=500, y=580 - 200 / 2, angle=90),)
    assert edit.notes == ("Ramp 1 was shifted to stay on the board.",)


def test_a_size_stops_at_its_bound_and_says_so():
    edit = edits.adjust(Design(), "ball", {"radius": 90})
    assert (edit.design.ball.radius, edit.notes) == (40, ("Radius stops at 40 px.",))


def test_a_part_that_cannot_fit_is_refused():
    with pytest.raises(Refusal, match="would not fit"):
        edits.adjust(Design(parts=[Pendulum(id="p", x=500, y=50, length=400)]), "p", {"angle": 170})


@pytest.mark.parametrize("values", [{"x": math.nan}, {"x": "3"}, {"id": 3}, {"colour": 1}, {"radius": None}])
def test_what_is_not_a_number_for_a_field_is_refused(values):
    with pytest.raises(Refusal):
        edits.adjust(Design(), "ball", values)


def test_typed_values_are_never_altered_but_the_part_may_shift():
    design = Design(parts=[Wheel(id="wheel-1", x=60, y=300)])
    assert edits.set_exactly(design, "wheel-1", {"wheel-1.radius": 100}).design.parts[0].x == 100
    with pytest.raises(Refusal, match="left wall"):
        edits.set_exactly(design, "wheel-1", {"wheel-1.x": 10})


def test_rows_are_even_runs_on_one_level():
    design = row(100, 140, 180, 300, 350, 400, 450).with_things(Domino(id="high", x=220, y=300))
    assert [(found.spacing, len(found.ids)) for found in edits.rows(design)] == [(50, 4), (40, 3), (120, 2)]


@pytest.mark.parametrize(("laid", "respaced"), [((500, 540, 580), [500, 555, 610]), ((500, 460, 420), [500, 445, 390])])
def test_a_row_is_respaced_from_the_tile_laid_first(laid, respaced):
    design = row(*laid)
    assert xs_of(edits.respace(design, edits.rows(design)[0], 55)) == respaced


@pytest.mark.parametrize(("spacing", "cause"), [(11, "inside each other"), (248, "up to 247 px"), (-40, "above 0")])
def test_a_spacing_that_does_not_fit_is_refused(spacing, cause):
    design = row(500, 540, 580)
    with pytest.raises(Refusal, match=cause):
        edits.respace(design, edits.rows(design)[0], spacing)


def test_a_copy_of_a_domino_carries_its_row_on():
    assert xs_of(copying.duplicate(row(100, 150, 200), ["domino-1"]).design) == [100, 150, 200, 250]


def test_a_copy_in_a_corner_goes_the_other_way():
    edit = copying.duplicate(Design(parts=[Wheel(id="wheel-1", x=945, y=525)]), ["wheel-1"])
    assert edit.design.find("wheel-2") == Wheel(id="wheel-2", x=915, y=495)


def test_the_first_ball_of_a_design_is_its_own_and_the_next_is_ball_2():
    bare = edits.remove(Design(), ["ball"]).design
    assert bare.things == ()
    design = edits.add(bare, "ball", [(100, 100), (200, 100)]).design
    assert design.ball == Ball(x=100, y=100)
    assert [it.label for it in copying.duplicate(design, ["ball"]).design.things] == ["Ball", "Ball 2", "Ball 3"]


def test_a_full_board_without_a_ball_still_takes_its_own():
    full = Design(ball=None, parts=[Gate(id=f"g{n}") for n in range(200)])
    with pytest.raises(Refusal, match="at most 200"):
        edits.add(edits.add(full, "ball", [(500, 100)]).design, "ball", [(600, 100)])


TRAP = Design(
    ball=Ball(waits_for="gate-1"),
    parts=[
        Gate(id="gate-1", x=200, y=300),
        Block(id="block-1", x=300, y=300, waits_for="gate-1"),
        Goal(id="goal-1", x=300, y=500, wants="block-1"),
    ],
)


def test_removing_a_part_clears_the_references_to_it():
    assert [it.references() for it in edits.remove(TRAP, ["gate-1"]).design.things] == [{}, {}, {"wants": "block-1"}]
    assert edits.remove(TRAP, ["block-1"]).design.find("goal-1").wants == ""


def test_copies_are_tied_to_each_other_but_a_lone_copy_waits_for_the_same_gate():
    both = copying.duplicate(TRAP, ["block-1", "gate-1"])
    assert both.selected == ("gate-2", "block-2")
    assert (both.design.find("block-2").waits_for, both.design.things[:4]) == ("gate-2", TRAP.things)
    assert copying.duplicate(TRAP, ["block-1"]).design.find("block-2").waits_for == "gate-1"


def test_a_copy_of_a_whole_row_carries_it_on():
    assert xs_of(copying.duplicate(row(100, 150), ["domino-1", "domino-2"]).design) == [100, 150, 200, 250]


def test_a_row_moves_along_itself_and_stops_whole_at_a_wall():
    design, ids = row(100, 140, 180), ["domino-1", "domino-2", "domino-3"]
    assert xs_of(edits.move(design, ids, 40, 0).design) == [140, 180, 220]
    edit = edits.move(design, ids, -500, 30)
    assert (xs_of(edit.design), len(edit.notes)) == ([6, 46, 86], 1)


@pytest.mark.parametrize("seed", range(40))
def test_any_parts_are_moved_and_copied_as_one_rigid_group_or_refused_for_want_of_room(seed):
    chance, design = random.Random(seed), random_scene(seed, own_ball=seed % 2)
    things = [it for it in design.things if chance.random() < 0.4] or design.things[:1]
    ids = [it.id for it in things]
    for edit in (
        lambda: edits.move(design, ids, *chance.choices(range(-900, 900), k=2)),
        lambda: copying.duplicate(design, ids),
    ):
        try:
            changed, selected, *_ = edit()
        except Refusal as refusal:
            assert "no room" in str(refusal) or "Dominoes may touch" in str(refusal)
            continue
        shifts = [
            complex(new.x - old.x, new.y - old.y) for old, new in zip(things, map(changed.find, selected), strict=True)
        ]
        assert shifts == pytest.approx(shifts[:1] * len(ids), abs=1e-8)
        assert all(changed.find(it.id) == it for it in design.things if it.id not in selected)
    assert len(edits.remove(design, ids).design.things) == len(design.things) - len(ids)


@pytest.mark.parametrize(
    ("part", "wanted", "field", "held"),
    [
        (Lever(id="p", x=500, y=300), {"angle": -70}, "angle", -30),
        (Spring(id="p", x=500, y=300), {"squeeze": 999}, "squeeze", 0.8 * 80),
        (Spring(id="p", x=500, y=300, squeeze=60), {"length": 50}, "squeeze", 0.8 * 50),
    ],
)
def test_a_gesture_stops_at_a_limit_that_another_value_sets_and_says_why(part, wanted, field, held):
    edit = edits.adjust(Design(parts=[part]), "p", wanted)
    (note,) = edit.notes
    assert getattr(edit.design.find("p"), field) == held
    assert f"stops at {held:g}".replace("-", "−") in note and note.endswith(part.limits()[field][2])


def test_loose_tiles_make_a_row_that_is_respaced_but_never_into_each_other():
    design = edits.add(Design(), "block", [(x, 548) for x in (300, 340, 380)], entry=1).design
    (found,) = edits.rows(design)
    touching = edits.respace(design, found, 10)
    assert (xs_of(touching), starting(touching)) == ([300, 310, 320], ({}, []))
    with pytest.raises(Refusal, match="inside each other"):
        edits.respace(design, found, 9)


@given(st.integers(20, 120), st.integers(6, 40), st.floats(0, 1), st.floats(0, 1))
def test_the_ball_goes_at_rest_straight_above_any_wheel(radius, ball_radius, across, down):
    wheel = Wheel(id="w", radius=radius, x=radius + across * (1000 - 2 * radius), y=radius + down * (580 - 2 * radius))
    design = edits.ball_above(Design(ball=Ball(radius=ball_radius, speed=300), parts=[wheel]), "w").design
    ball, wheel = design.things
    assert (ball.x, ball.speed) == (wheel.x, 0)
    assert wheel.y - ball.y == pytest.approx(radius + ball_radius + edits.DROP_ONTO_WHEEL)

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model import edits
from model.design import Design
from model.errors import Refusal
from model.parts import PART_TYPES, Ball, Domino, Pendulum, Ramp, Wheel


def row(*xs):
    return edits.add(Design(), "domino", [(x, 580) for x in xs]).design


def xs_of(design):
    return [part.x for part in design.parts]


@given(st.sampled_from(list(PART_TYPES)), st.floats(-3000, 3000), st.floats(-3000, 3000))
def test_a_part_put_anywhere_ends_up_on_the_board_and_says_if_it_moved(kind, x, y):
    edit = edits.add(Design(), kind, [(x, y)])
    part = edit.design.find(edit.selected)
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
    assert xs_of(edits.duplicate(row(100, 150, 200), "domino-1").design) == [100, 150, 200, 250]


def test_a_copy_in_a_corner_goes_the_other_way():
    edit = edits.duplicate(Design(parts=[Wheel(id="wheel-1", x=945, y=525)]), "wheel-1")
    assert edit.design.find("wheel-2") == Wheel(id="wheel-2", x=915, y=495)


@pytest.mark.parametrize("edit", [edits.remove, edits.duplicate])
def test_there_is_always_one_ball(edit):
    with pytest.raises(Refusal, match="one ball"):
        edit(Design(), "ball")


@given(st.integers(20, 120), st.integers(6, 40), st.floats(0, 1), st.floats(0, 1))
def test_the_ball_goes_at_rest_straight_above_any_wheel(radius, ball_radius, across, down):
    wheel = Wheel(id="w", radius=radius, x=radius + across * (1000 - 2 * radius), y=radius + down * (580 - 2 * radius))
    design = edits.ball_above(Design(ball=Ball(radius=ball_radius, speed=300), parts=[wheel]), "w").design
    ball, wheel = design.things
    assert (ball.x, ball.speed) == (wheel.x, 0)
    assert wheel.y - ball.y == pytest.approx(radius + ball_radius + edits.DROP_ONTO_WHEEL)

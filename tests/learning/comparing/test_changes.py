import pytest
from hypothesis import given
from hypothesis import strategies as st

import presets
from learning.comparing.changes import Difference, changes
from model.designs import buildfile, edits
from model.designs.design import Design
from model.designs.variables import in_effect
from model.errors import Refusal
from model.fields import Quantity
from model.parts import Ball, Block, Domino, DrawnTrack, Ramp, Wheel
from tests.learning.scenes import every_kind
from tests.model.random_scenes import random_scene, shuffled

BASE = Design(parts=[Ramp(id="ramp-2", x=300, y=200), Wheel(id="wheel-1", x=600, y=300)])
EVEN_ROW = (100, 140, 180, 220, 260)


def texts(first, second):
    return [change.text for change in changes(first, second)]


def tiles(*places):
    return Design(parts=[Domino(id=f"domino-{n}", x=x, y=580) for n, x in enumerate(places, 1)])


def loose(*places):
    return Design(parts=[Block(id=f"block-{n}", x=x, y=548, width=10, height=64) for n, x in enumerate(places, 1)])


def moved(design, ids, across, down):
    return design.with_things(*(it.replace(x=it.x + across, y=it.y + down) for it in map(design.find, ids)))


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ({"ramp-2.angle": 25}, "Ramp 2 angle, 15° → 25°"),
        ({"ramp-2.angle": 15.0004}, "Ramp 2 angle, 15° → 15.0004°"),
        ({"gravity": 0}, "Gravity, 500 px/s² → 0 px/s²"),
        ({"wheel-1.speed": -5}, "Wheel 1 motor speed, 5 rad/s → −5 rad/s"),
        ({"wheel-1.mode": "paddle"}, "Wheel 1 mode, roller → paddle"),
        ({"ball.bounce": 1}, "Ball bounce, 0.35 → 1"),
        ({"ramp-2.x": 330, "ramp-2.y": 190}, "Ramp 2 moved 30 px right and 10 px up"),
    ],
)
def test_one_change(values, text):
    assert texts(BASE, BASE.with_values(values)) == [text]


def test_a_change_carries_its_exact_values():
    (change,) = changes(BASE, BASE.with_values({"ramp-2.angle": 25}))
    assert change.differences == (Difference("ramp-2", "angle", 15, 25),)


def test_two_fields_of_one_part_are_two_changes():
    assert len(changes(BASE, BASE.with_values({"ramp-2.angle": 25, "ramp-2.length": 100}))) == 2


def test_name_order_and_ids_are_not_changes():
    renamed = [part.replace(id=f"other {part.id}") for part in reversed(BASE.parts)]
    assert texts(BASE, BASE.replace(name="Other", parts=renamed)) == []


def test_adding_and_removing():
    assert texts(tiles(100, 140), tiles(100, 140, 180)) == ["Domino 3 added"]
    assert texts(tiles(100, 140, 180), tiles(100, 140)) == ["Domino 3 removed"]


def test_a_part_put_back_under_another_id_is_the_same_part():
    again = BASE.replace(parts=[BASE.parts[1], Ramp(id="ramp-1", x=300, y=200, angle=20)])
    assert texts(BASE, again) == ["Ramp 1 angle, 15° → 20°"]


def test_a_tile_inserted_in_a_file_without_ids_is_one_change():
    def unnamed(*places):
        return buildfile.from_data({"parts": [{"type": "domino", "x": x, "y": 580} for x in places]})

    assert texts(unnamed(100, 140, 230, 280, 300), unnamed(100, 140, 185, 230, 280, 300)) == ["Domino 3 added"]


@pytest.mark.parametrize(
    ("places", "text"),
    [
        ((100, 180, 260, 340, 420), "Spacing of the row from Domino 1 to Domino 5, 40 px → 80 px"),
        ((60, 110, 160, 210, 260), "Spacing of the row from Domino 1 to Domino 5, 40 px → 50 px"),
        ((80, 130, 180, 230, 280), "Spacing of the row from Domino 1 to Domino 5, 40 px → 50 px"),
        ((100, 140, 230, 270, 310), "Spacing from Domino 2 to Domino 3, 40 px → 90 px"),
        ((50, 90, 180, 220, 260), "Spacing from Domino 2 to Domino 3, 40 px → 90 px"),
        ((110, 150, 190, 230, 270), "The row of 5 tiles moved 10 px right"),
    ],
)
def test_one_spacing_is_one_change(places, text):
    assert texts(tiles(*EVEN_ROW), tiles(*places)) == [text]
    assert texts(loose(*EVEN_ROW), loose(*places)) == [text.replace("Domino", "Block")]
    assert len(changes(tiles(*EVEN_ROW), shuffled(tiles(*places), 1)[0])) == 1


@pytest.mark.parametrize("places", [(100, 145, 180, 230, 260), (100, 150, 195, 220, 260), (100, 140, 180, 230, 300)])
def test_tiles_moved_separately_are_separate_changes(places):
    assert len(changes(tiles(*EVEN_ROW), tiles(*places))) == 2


def test_respacing_two_rows_is_two_changes():
    assert len(changes(tiles(100, 140, 180, 600, 640, 680), tiles(100, 150, 200, 600, 630, 660))) >= 2


@given(st.lists(st.integers(-12, 12), min_size=5, max_size=5))
def test_every_moved_tile_is_reported_once(shifts):
    second = tiles(*(x + shift for x, shift in zip(EVEN_ROW, shifts, strict=True)))
    reported = [value.target for change in changes(tiles(*EVEN_ROW), second) for value in change.differences]
    assert sorted(reported) == [f"domino-{n}" for n, shift in enumerate(shifts, 1) if shift]


@pytest.mark.parametrize("name", ["pass-it-along", "missing-link"])
@pytest.mark.parametrize("spacing", [12.5, 25, 37.3, 49.95, 51])
def test_the_editors_respacing_is_always_one_change(name, spacing):
    design = presets.load(name)
    for row in edits.rows(design):
        assert len(changes(design, edits.respace(design, row, spacing))) == 1


@pytest.mark.parametrize("seed", range(40))
def test_no_order_and_no_ids_are_a_change(seed):
    design = every_kind() if seed < 5 else random_scene(seed, most=30, own_ball=seed % 2)
    assert texts(design, shuffled(design, seed)[0]) == []


@pytest.mark.parametrize("thing", every_kind().parts, ids=lambda thing: thing.id)
def test_any_number_of_any_part_is_one_change_even_under_other_ids(thing):
    design, tried = every_kind(), 0
    for name, field in thing.fields().items():
        if not isinstance(field, Quantity):
            continue
        for step in (field.step, -field.step):
            try:
                other = design.with_values({f"{thing.id}.{name}": in_effect(design, f"{thing.id}.{name}") + step})
            except Refusal:
                continue
            (change,) = changes(design, other)
            assert [(value.target, value.field) for value in change.differences] == [(thing.id, name)]
            assert len(changes(design, shuffled(other, 1)[0])) == 1
            tried += 1
    assert tried >= 6


@pytest.mark.parametrize(
    ("values", "text", "ends"),
    [
        ({"lever-1.waits_for": "gate-1"}, "Lever 1 waits for, nothing → Gate 1", (None, "gate-1")),
        ({"spring-1.waits_for": None}, "Spring 1 waits for, Gate 1 → nothing", ("gate-1", None)),
        ({"goal-1.wants": "block-1"}, "Goal 1 wants, Ball 1 → Block 1", ("ball-1", "block-1")),
    ],
)
def test_naming_another_part_is_one_change(values, text, ends):
    (change,) = changes(every_kind(), every_kind().with_values(values))
    assert (change.text, change.differences[0].before, change.differences[0].after) == (text, *ends)


def test_removing_a_gate_frees_what_waited_in_the_same_change():
    freed = every_kind().with_values({"spring-1.waits_for": None, "pendulum-1.waits_for": None})
    (change,) = changes(every_kind(), freed.replace(parts=[part for part in freed.parts if part.id != "gate-1"]))
    assert (change.text, len(change.differences)) == ("Gate 1 removed", 3)


def test_parts_moved_by_one_offset_are_one_change():
    design = every_kind()
    together = moved(design, ["lever-1", "block-1"], 10.1, -20)
    assert texts(design, together) == ["Lever 1 and Block 1 moved 10.1 px right and 20 px up"]
    assert len(changes(design, moved(together, ["ramp-1"], 5, 0))) == 2
    assert len(changes(design, moved(design, ["domino-2", "domino-3", "ramp-1"], 10, 0))) == 1


@pytest.mark.parametrize("row", [tiles, loose])
def test_a_row_laid_or_removed_is_one_change(row):
    assert texts(row(), row(*EVEN_ROW)) == ["A row of 5 tiles added"]
    assert texts(row(100, 400, 500, 600), row(100)) == ["A row of 3 tiles removed"]
    assert len(changes(row(), row(100, 140, 180, 600, 630, 660))) == 2
    assert len(changes(row(), row(100, 350, 900))) == 3


def test_a_block_that_grows_where_it_stands_has_not_moved():
    (change,) = changes(loose(100), loose(100).with_values({"block-1.height": 84, "block-1.y": 538}))
    assert change.text == "Block 1 height, 64 px → 84 px"
    assert [value.field for value in change.differences] == ["height", "y"]


def test_the_designs_own_ball_may_be_missing():
    without = BASE.replace(ball=None)
    assert (texts(BASE, without), texts(without, BASE), texts(without, without)) == (
        ["Ball removed"],
        ["Ball added"],
        [],
    )
    assert texts(BASE, without.with_things(Ball(id="ball-1"))) == []


def test_the_way_of_ending_is_no_change():
    assert texts(BASE, BASE.with_ending(10, True)) == []


def test_a_reshaped_track_is_one_change_wherever_it_now_starts():
    first = Design(parts=[track := DrawnTrack(id="track-1", x=300, y=200)])
    second = first.with_things(track.replace(x=280, angle=40, sections="80 0; 130 -70", friction=0.1))
    reshaped, friction = changes(first, second)
    assert (reshaped.text, friction.differences[0].field) == ("Track 1 reshaped", "friction")
    assert [it.field for it in reshaped.differences] == ["sections", "angle", "x"]

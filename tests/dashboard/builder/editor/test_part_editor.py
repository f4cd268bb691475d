import pytest

import presets
from dashboard.builder.editor.descriptions import in_words
from dashboard.builder.editor.motors import buttons_of
from dashboard.builder.editor.rows import rows_of
from dashboard.builder.editor.state import PartEditor
from dashboard.session.page_memory import PageMemory
from dashboard.session.units import UnitsSetting
from learning.lessons import hiding
from learning.lessons.lesson import step_on
from model.designs import edits
from model.designs.design import Design
from model.parts import PART_TYPES, Ball, Domino, Gate, Lever, Ramp, Spring, Wheel
from tests.dashboard.driver import Refused
from tests.learning.scenes import joined

DESIGN = Design(
    ball=Ball(x=150, y=130),
    parts=[
        Ramp(id="ramp-1", x=300, y=260),
        Wheel(id="wheel-1", x=560, y=330, speed=-12),
        Gate(id="gate-1", x=800, y=99),
    ],
)


def select(editor, target):
    editor.bench.select([target] if target else [])
    editor.bench.editor = "selection" if target else "design"
    return editor


async def opened(world, target, design=DESIGN, **browser):
    editor = (await world.session(**browser)).state(PartEditor)
    if design:
        editor.bench.open(design)
    return select(editor, target)


def shown(editor):
    return {row.path: editor.text_of(row) for row in editor.rows}


@pytest.mark.parametrize("kind", PART_TYPES)
async def test_every_declared_field_has_a_row_that_reads_back_as_it_is_spelt(world, kind):
    if PART_TYPES[kind]().anchors():
        edit = edits.Edit(joined().with_things(DESIGN.find("gate-1")), (f"{kind}-1",))
    else:
        edit = edits.add(DESIGN, kind, [(500, 200)])
    editor = await opened(world, edit.selected[0], edit.design)
    thing = editor.thing
    names = thing.fields().keys() - {"id"} | ({"mass_difference"} if kind == "pulley" else set())
    names |= {thing.elevation} if "direction" in names else set()
    assert {row.path for row in editor.rows} == {f"{thing.id}.{name}" for name in (*names, "label", "colour")}
    for row in editor.rows:
        editor.enter(row.path, row.stored if row.options or row.is_switch else f"{row.stored} ")
    editor.apply()
    assert (editor.errors, editor.typed, editor.bench.design) == ({}, {}, edit.design)


async def test_typed_values_last_through_other_selections_and_a_lost_connection_until_close(world):
    editor, memory = await opened(world, "ramp-1", page="tablet"), {}
    editor.session.state(PageMemory).param.watch(lambda event: memory.update(event.new), "noted")
    editor.enter("ramp-1.angle", "22,5")
    select(editor, "wheel-1").apply()
    assert editor.bench.design == DESIGN
    await world.restart()
    assert shown(await opened(world, "ramp-1", None, page="another"))["ramp-1.angle"] != "22,5"
    editor = await opened(world, "ramp-1", None, page="tablet", memory=memory)
    assert shown(editor)["ramp-1.angle"] == "22,5"
    editor.bench.editor = ""
    assert shown(select(editor, "ramp-1"))["ramp-1.angle"] == f"{Ramp.angle:g}"


@pytest.mark.usefixtures("pixels")
async def test_typed_values_do_not_pass_to_a_new_part_or_another_design(world):
    editor = await opened(world, "ramp-1")
    editor.enter("ramp-1.length", "77")
    editor.bench.commit(edits.remove(DESIGN, ["ramp-1"]))
    editor.bench.commit(edits.add(editor.bench.design, "ramp", [(300, 300)]))
    assert shown(editor)["ramp-1.length"] != "77"
    select(editor, None).enter("gravity", "9")
    editor.enter("ramp-1.angle", "5")  # It is not showing.
    assert editor.typed == {"gravity": "9"}
    editor.bench.open(DESIGN)
    assert shown(editor)["gravity"] == "500"


@pytest.mark.usefixtures("pixels")
async def test_wrong_values_are_told_by_field_and_hold_up_no_other(world):
    editor = await opened(world, "ball")
    for path, text in {"ball.radius": "20", "ball.speed": "1,200", "ball.bounce": "2", "gravity": "lots"}.items():
        editor.enter(path, text)
    editor.apply()
    causes = {"ball.speed": "1200 or 1.200", "ball.bounce": "0 to 1", "gravity": "not a number"}
    assert editor.errors.keys() == causes.keys() and all(causes[path] in editor.errors[path] for path in causes)
    assert editor.bench.design == DESIGN.with_values({"ball.radius": 20})
    assert not select(editor, "ramp-1").has_error and select(editor, "ball").has_error
    editor.bench.change(DESIGN.with_values({"ball.bounce": 0.5}))  # As its slider does.
    assert (shown(editor)["ball.bounce"], editor.errors.keys()) == ("0.5", {"ball.speed", "gravity"})


async def test_a_value_that_was_refused_goes_in_with_the_one_that_allows_it(world):
    editor = await opened(world, "lever-1", Design(parts=[Lever(id="lever-1", x=500, y=300)]))
    for name, text in (("angle", "50"), ("limit", "60")):
        editor.enter(f"lever-1.{name}", text)
        editor.apply()
        assert editor.has_error == (name == "angle")
    assert (editor.thing.angle, editor.thing.limit) == (50, 60)


async def test_a_name_and_a_colour_are_given_and_taken_away_and_keep_the_run(world):
    editor = await opened(world, "ramp-1")
    run = await editor.bench.start()
    for name, colour, label in ((" Big  slide", "red", "Big slide"), ("", "", "Ramp 1")):
        editor.enter("ramp-1.label", name)
        editor.enter("ramp-1.colour", colour)
        editor.apply()
        assert (editor.thing.label, editor.thing.appearance.colour, editor.typed) == (label, colour, {})
    assert editor.bench.run.duration == run.duration


def sliders_of(design, thing, step=None):
    return {row.path: row.slider for row in rows_of(design, thing, step=step) if row.slider}


def test_a_slider_spans_only_values_that_its_part_can_have():
    lever = Lever(id="lever-1", x=500, y=300)
    design = joined().with_things(lever, Spring(id="spring-1", x=800, y=500))
    for thing in design.things:
        for slider in (it for it in sliders_of(design, thing).values() if it.target):
            assert slider.low <= slider.value <= slider.high and slider.field not in ("x", "y")
            for end in slider.low, slider.high:
                thing.replace(**{slider.field: slider.sign * end})
    assert sliders_of(design, lever)["lever-1.angle"].high == lever.limit


def test_only_what_a_step_leaves_free_has_a_slider():
    step = step_on(DESIGN, may_change=("ball.mass",), hidden=("gravity",))
    design = hiding.masked(DESIGN, step)
    assert list(sliders_of(design, design.ball, step)) == ["ball.mass"]
    assert list(sliders_of(design, None, step_on(DESIGN, hidden=("gravity",)))) == ["air"]


async def test_a_reference_to_a_part_that_has_gone_is_not_applied(world):
    editor = await opened(world, "ball", DESIGN.with_things(Gate(id="gate-2", x=900, y=99)))
    editor.enter("ball.waits_for", "gate-2")
    editor.bench.change(DESIGN)
    editor.apply()
    assert (editor.errors, editor.bench.design, shown(editor)["ball.waits_for"]) == ({}, DESIGN, "")


@pytest.mark.usefixtures("pixels")
async def test_a_row_of_tiles_is_spaced_anew(world):
    tiles = [Domino(id=f"domino-{n}", x=200 + 40 * n, y=580) for n in range(4)]
    editor = await opened(world, "domino-1", Design(parts=tiles))
    assert (editor.rows[0].label, editor.rows[0].stored) == ("Row spacing", "40")
    editor.enter("spacing", "5")
    editor.apply()
    assert "inside each other" in editor.error_of(editor.rows[0])
    editor.enter("spacing", "50")
    assert shown(select(editor, "domino-2"))["spacing"] == "40"
    select(editor, "domino-1").apply()
    assert [tile.x for tile in editor.bench.design.tiles] == [200, 250, 300, 350]


async def test_apply_keeps_the_run_and_the_prediction_unless_the_machine_changes(world):
    editor = await opened(world, None, presets.load("glide-in-space"))
    bench = editor.bench
    bench.prediction = "Straight on"
    await bench.start()
    before = bench.attempt.id, bench.playback, bench.history.position
    for typed in ({}, {"gravity": "0,0"}, {"name": "Mine"}):
        for path, text in typed.items():
            editor.enter(path, text)
        editor.apply()
        assert (bench.attempt.id, bench.playback, bench.history.position) == before
    assert (bench.design.name, bench.prediction) == ("Mine", "Straight on")
    editor.enter("gravity", "10")
    editor.apply()
    assert bench.run is None


async def test_a_wheel_comes_back_on_at_its_own_speed_after_a_restart(world):
    editor = await opened(world, "wheel-1")
    editor.enter("wheel-1.speed", "3")
    editor.switch()
    assert shown(editor)["wheel-1.speed"] == "0"
    await world.restart()
    editor = await opened(world, "wheel-1", None)
    editor.switch()
    assert editor.thing.speed == -12
    editor.bench.open(DESIGN.with_values({"wheel-1.speed": 0}))
    select(editor, "wheel-1").switch()
    assert editor.thing.speed == Wheel.speed


async def test_an_optional_number_is_set_and_cleared_and_zero_is_not_unset(world):
    editor = await opened(world, "ramp-1")
    for text, value in (("0.3", 0.3), ("0", 0), ("lots", 0), (" ", None)):
        editor.enter("ramp-1.friction", text)
        editor.apply()
        assert (editor.thing.friction, bool(editor.errors)) == (value, text == "lots")
    row = next(row for row in editor.rows if row.path == "ramp-1.friction")
    assert (row.stored, row.unset, row.rare) == ("", "Same as what touches it", True)


async def test_a_ropes_sheaves_are_chosen_one_by_one(world):
    editor = await opened(world, "rope-1", joined())
    for place, name, over in ((0, "", "2"), (1, "sheave-1", "21"), (0, "sheave-1", "21"), (0, "sheave-2", "21")):
        editor.enter_in_list("rope-1.over", place, name)
        editor.apply()
        assert editor.thing.over == tuple(f"sheave-{it}" for it in over)
        assert bool(editor.errors) == ((place, name) == (0, "sheave-1"))
    editor.enter("rope-1.over", "[")
    editor.enter_in_list("rope-1.over", 0, "block-1")
    assert editor.typed == {}


@pytest.mark.parametrize("target", ["pin-2", "gear-2"])
async def test_a_motor_with_a_torque_comes_on_reverses_and_comes_back_as_it_was(world, target):
    editor = await opened(world, target, joined())
    editor.switch()
    editor.reverse()
    running = editor.thing
    assert running.speed == -5 and running.torque > 0
    editor.switch()
    assert (editor.thing.torque, editor.motor.is_on) == (0, False)
    editor.switch()
    assert editor.thing == running


async def test_the_air_is_turned_on_with_one_press(world):
    editor = await opened(world, None)
    editor.choose_air(1.2)
    assert (editor.bench.design.air, shown(editor)["air"]) == (1.2, "1.2")


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("pin-1", "It pins Ball 2 to Block 1. Motor speed −5 rad/s, Motor torque 20000"),
        ("pin-2", "It pins Ball 3 to Block 1. X 350 px"),
        ("glue-1", "It glues Block 2 to Block 1. X"),
        ("rope-1", "It joins Block 1 to Block 3. It runs over Sheave 1 and Sheave 2. Slack 0 px"),
        ("coil-1", "It joins Ball 4 to the backboard. Stiffness"),
        ("sheave-1", "It is fixed to the backboard. X"),
        ("push-1", "It pushes Block 1. Force 100 balls·px/s², Direction 0°, Duration 1 s, X"),
    ],
)
def test_the_list_of_parts_says_what_each_one_joins(target, words):
    assert in_words(joined(), joined().find(target), None).startswith(words)


@pytest.mark.parametrize("path", ["pin-1.torque", "pin-1.speed", "coil-1.stiffness", "push-1.force", "ramp-1.friction"])
def test_nothing_in_values_or_the_list_depends_on_a_hidden_value(path):
    def seen(value):
        step = step_on(joined().with_values({path: value}), hidden=(path,))
        design = hiding.masked(step.design, step)
        rows = rows_of(design, thing := design.find(path.partition(".")[0]), step=step)
        assert next(row for row in rows if row.path == path).stored == "?"
        return rows, buttons_of(thing, rows), in_words(design, thing, step)

    assert seen(1) == seen(0 if path == "ramp-1.friction" else 2) and " hidden" in seen(1)[2]


async def test_the_list_of_parts_says_what_is_set_and_rests_while_it_is_hidden(world):
    page = await world.page()
    bench = page.session.state(PartEditor).bench
    bench.open(DESIGN.with_values({"ball.waits_for": "gate-1", "ball.x": 300, "ball.y": 260}))
    await page.show("parts")
    assert all(words in page.text("parts") for words in ("Waits for Gate 1", "speed −12 rad/s", "Ball is inside"))
    before = page.html("parts")
    await page.send("frame", do="shown", mounts=[], used=["parts"])
    bench.change(DESIGN)
    await page.settled()
    assert page.html("parts") == before
    await page.show("parts")
    assert "Waits for" not in page.text("parts")


async def test_run_applies_what_values_shows_or_says_why_it_cannot(world):
    page = await world.page()
    editor = page.session.state(PartEditor)
    editor.bench.open(DESIGN)
    select(editor, "ball")
    for mass in (2, 3):
        editor.enter("ball.mass", str(mass))
        await page.send("board", do="run")
        assert (editor.bench.run.design.ball.mass, editor.typed) == (mass, {})
    editor.enter("ball.mass", "heavy")
    await page.send("board", do="run", again=True)
    with pytest.raises(Refused, match="red box"):
        await page.send("board", do="run")
    assert editor.errors.keys() == {"ball.mass"} and editor.bench.design.ball.mass == 3


async def test_the_boxes_use_the_readers_decimal_mark_and_keep_their_meaning_when_the_units_change(world):
    page = await world.page(page_language="de", decimal_mark=",")
    units, editor = page.session.state(UnitsSetting), page.session.state(PartEditor)
    units.chosen = "metres"
    editor.bench.open(DESIGN)
    select(editor, "ball")
    assert [shown(editor)[path] for path in ("ball.radius", "ball.bounce")] == ["0,14", "0,35"]
    editor.enter("ball.x", "1.125")
    editor.enter("ball.radius", "0,5")
    editor.apply()
    assert editor.errors.keys() == {"ball.x", "ball.radius"}
    assert page.session.reader.say(editor.errors["ball.radius"]).endswith(" eine Zahl von 0,06 bis 0,4 m sein.")
    editor.enter("ball.x", "1,125")
    editor.enter("ball.radius", "0,2")
    units.chosen = "pixels"
    assert shown(editor)["ball.x"] == "112,5"
    editor.apply()
    assert editor.bench.design == DESIGN.with_values({"ball.x": 112.5, "ball.radius": 20})

"""Each shipped practical, carried out from its steps. `Pupil.answers` checks the constants and the mark scheme."""

import math
from collections import Counter

import pytest

from dashboard.analysis.results.column_form import ColumnForm
from learning.lessons import judging, library, schemes
from learning.lessons.answers import answered
from learning.lessons.lesson import Question, step_on
from learning.lessons.progress import Record
from model.designs.design import Design
from tests.dashboard.analysis.results import practical
from tests.dashboard.lessons.helpers import doing
from tests.dashboard.lessons.pupil import Pupil, unaccounted

G, FOUR_PI_SQUARED = 9.81, 4 * math.pi**2


@pytest.fixture(autouse=True)
def seeds(monkeypatch):
    """The pupil's hidden values are not those in the file."""
    monkeypatch.setattr("dashboard.storage.notebooks.new_seed", lambda: "a pupil")


def near(number, share=0.01):
    return pytest.approx(number, rel=share)


async def timing_a_pendulum(me):
    await me.rows(me.five("m"), lambda: me.stopwatch("pendulum-1"))
    await me.calculates("T^2", "up")
    slope, _ = await me.fit()
    await me.answers(FOUR_PI_SQUARED / slope)
    await me.run()
    small = me.timer("pendulum-1.period")
    assert [small] == near(me.given("s"))
    await me.answers(small)
    await me.run()
    me.notes(100 * ((wide := me.timer("pendulum-1.period")) / small - 1))
    await me.answers(wide)


async def sliding_down_a_ramp(me):
    await me.rows(me.five("m"), lambda: me.timer("gate-1.speed"))
    slope, _ = await me.fit(up="square")
    await me.answers(slope / 2)
    await me.run()
    (mass,), (height,), speed = me.given("kg"), me.given("m"), me.timer("gate-1.speed")
    energy = mass * speed**2 / 2
    assert energy == near(mass * G * height)
    await me.answers(speed, energy)
    await me.run()
    me.notes(energy - mass * (speed := me.timer("gate-1.speed")) ** 2 / 2)
    await me.answers(speed)


async def rolling_down_a_ramp(me):
    await me.rows(me.five("m"))
    slope, _ = await me.fit(up="square")
    await me.answers(slope)
    assert me.given("m/s") == near([math.sqrt(slope * me.given("m")[0])])
    await me.run()
    await me.answers(me.timer("gate-1.speed"))
    await me.rows([2, 2, 2])
    assert len(me.logged()) == 8
    await me.answers(100 * (1 - slope / me.given("m/s²")[0]))


async def a_mass_on_a_spring(me):
    await me.rows(me.five("kg"), lambda: me.stopwatch("spring-1"))
    await me.calculates("T^2", "up")
    slope, _ = await me.fit()
    await me.answers(stiffness := FOUR_PI_SQUARED / slope)
    await me.run()
    assert me.given("s") == near([math.sqrt(slope * me.given("kg")[0])])
    await me.answers(me.timer("spring-1.period"))
    await me.run()
    await me.answers(ten := me.stopwatch("spring-1"), stiffness * (ten / 10) ** 2 / FOUR_PI_SQUARED)


async def two_buckets(me):
    differences, total = me.five("kg"), me.given("kg")[-1]
    await me.rows(differences)
    slope, _ = await me.fit()
    await me.answers(slope * total)
    await me.run()
    light, heavy = me.given("N")
    tension = me.meter("pulley-1")
    assert tension == near(2 * light * heavy / (light + heavy))
    await me.answers(tension)
    await me.rows(differences)
    slope, _ = await me.fit()
    assert slope * total < 0.9 * G
    await me.answers(slope * total)


async def pushing_a_trolley(me):
    await me.rows(me.five("N"), lambda: me.timer("gate-1.time"))
    await me.answers((await me.fit())[0])
    await me.rows(me.five("kg"))
    await me.answers((await me.fit(across="inverse"))[0])
    await me.run()
    (mass,), (push,), (way,) = me.given("kg"), me.given("N"), me.given("m")
    await me.answers(acceleration := 2 * way / me.timer("gate-1.time") ** 2, push - mass * acceleration)


async def stretching_a_spring(me):
    (unstretched,) = me.given("m")
    await me.rows(me.five("kg"), lambda: me.ruler("ramp-1", "block-1"))
    stiffness, intercept = await me.fit()
    assert abs(intercept) < 0.05
    await me.answers(stiffness)
    await me.run()
    assert me.meter("coil-1") == me.meter("coil-2")
    extension = me.ruler("ramp-1", "block-1") - unstretched
    assert [2 * extension, unstretched] == near(me.given("m"))
    await me.answers(extension)
    await me.run()
    extension = me.ruler("ramp-1", "block-1") - unstretched
    assert extension == near(me.given("kg")[0] * G / stiffness)
    await me.answers(extension)


async def balancing_a_beam(me):
    _, arm = me.given("m")
    await me.rows(me.five("kg"), lambda: me.meter("rope-2"))
    await me.answers((await me.fit())[0])
    await me.run()
    distance = me.notes(abs(me.bench.design.find("rope-1").x - me.bench.design.find("lever-1").x) / 100)
    assert me.given("N") == [me.meter("rope-1")]
    assert me.notes(me.meter("rope-1") * distance) == near(me.meter("rope-2") * me.notes(arm))
    await me.answers(me.meter("rope-2"))
    await me.run()
    centre, arm = me.given("m")
    await me.answers(me.meter("rope-1"), me.meter("rope-1") * arm / centre)


async def static_and_sliding_friction(me):
    await me.rows(me.five("kg"), lambda: me.meter("rope-1"))
    await me.answers((await me.fit())[0])
    (mass,), (holds, moves, _) = me.given("kg"), me.given("N")
    while moves - holds > 0.11:
        await me.rows([push := round((holds + moves) / 2, 1)])
        holds, moves = (holds, push) if me.logged()[-1] else (push, moves)
    await me.rows([moves])
    me.diagram("block-1")
    await me.answers(moves, moves / (mass * G))
    await me.run()
    assert me.meter("rope-1") == near(0.4 * mass * G)
    await me.answers(me.meter("rope-1"))


async def terminal_velocity(me):
    def steady_speed():
        assert me.timer("gate-1.speed") == near(me.timer("gate-2.speed"), 0.001)
        return me.timer("gate-2.speed")

    await me.run()
    await me.answers(steady_speed())
    await me.rows(me.five("kg"), steady_speed)
    await me.answers((await me.fit(across="square"))[0])
    await me.run()
    forces = me.diagram("block-1")
    assert forces["drag"] + forces["upthrust"] == near(forces["weight"])
    await me.answers()
    await me.rows(me.given("kg"), steady_speed)
    assert (await me.fit())[1] == near(forces["upthrust"])
    await me.answers()


async def free_body_diagrams(me):
    await me.run()
    forces = me.diagram("block-1")
    assert forces["normal"] == forces["weight"] and len(forces) == 2
    await me.answers(forces["normal"])
    await me.rows(me.five("N"), lambda: me.diagram("block-1")["friction"])
    await me.answers((await me.fit())[0])
    await me.run()
    await me.answers(me.diagram("block-1")["normal"])
    await me.run()
    assert list(me.diagram("ball")) == ["weight"]
    await me.answers()


async def projectile_range(me):
    await me.rows(angles := me.given("°"))
    ranges = me.logged()
    assert ranges == near(ranges[::-1])
    me.notes(angles[ranges.index(max(ranges))])
    await me.answers()
    await me.rows(me.given("°"))
    await me.calculates("sin(2A)", "across")
    slope, _ = await me.fit()
    await me.answers(math.sqrt(slope * G))
    low = math.degrees(math.asin(me.given("m")[0] / slope)) / 2
    for angle in (low, 90 - low):
        await me.sets("ball", direction=-round(angle, 1))
        assert me.page.board("story")["challengeMet"]
    await me.answers()
    await me.rows(angles := me.given("°"))
    ranges = dict(zip(map(me.notes, angles), me.logged(), strict=True))
    assert max(ranges, key=ranges.get) < 45 and ranges[30] > ranges[60]
    await me.answers()


async def simple_machines(me):
    (weight,) = me.given("N")
    machines = (
        ("rope-2", 3, ["The motor’s end"]),
        ("rope-1", 2, []),
        ("rope-2", 4, ["A bigger wheel"]),
        ("rope-1", 2.5, ["A longer, gentler ramp"]),
        ("rope-2", 5, ["The big gear"]),
    )
    for rope, advantage, choices in machines:
        await me.run()
        (motor,), crate = (
            (it for it in me.bench.design.parts if getattr(it, "torque", 0)),
            me.bench.run.tracks["block-1"],
        )
        wound, risen = abs(motor.speed) * motor.drum * me.bench.run.duration, crate.y[0] - crate.y[-1]
        assert me.meter(rope) == near(weight / advantage) and me.notes(wound / risen) == near(advantage, 0.02)
        await me.answers(me.meter(rope), *choices)
    pulls = sorted(((advantage, weight / advantage) for _, advantage, _ in machines))
    assert list(zip(me.given("m")[1:], me.given("N"), strict=True)) == pulls
    assert me.copies(pulls) == [me.notes(weight * me.given("m")[0])] * 5
    await me.answers()
    for drum, works in ((0.3, False), (0.1, False), (0.2, True)):
        await me.sets("gear-1", drum=100 * me.notes(drum))
        assert me.page.board("story")["challengeMet"] == works
    await me.answers()


async def mystery_planet(me):
    await me.run()
    assert me.bench.run.events[0].t > me.given("s")[0]
    await me.answers("Weaker")
    await me.rows(me.five("m"))
    slope, _ = await me.fit(up="square")
    await me.answers(gravity := FOUR_PI_SQUARED / slope, "Mars")
    await me.sets("ball", speed=100 * me.notes(math.sqrt(me.given("m")[0] * gravity)))
    await me.answers()


@pytest.mark.parametrize("name", [*library.PRACTICALS, "simple-machines", "mystery-planet"])
async def test_it_is_carried_out(world, name):
    page = await doing(world, name)
    await practical.start(page)
    await globals()[name.replace("-", "_")](me := Pupil(page))
    place = me.bench.place
    assert {it.status(step) for it, step in zip(me.progress.records(place), place.lesson.steps, strict=True)} == {
        "done"
    }


async def test_the_model_does_not_take_the_readings_and_a_later_steps_time_stays_out_of_the_table(world):
    page = await doing(world, "a-mass-on-a-spring")
    await practical.start(page)
    await page.show("next-row")
    me, form = Pupil(page), page.session.state(ColumnForm)
    await me.rows((1, 3, 5), lambda: me.stopwatch("spring-1"))
    form.begin("")
    assert set(form.roles) == {"typed", "calculated"} and "take-reading" in page.html("next-row")
    slope, _ = await me.fit(up="square")
    await me.answers(FOUR_PI_SQUARED / slope)
    await me.run()
    assert me.bench.place.number == 1 and "take-reading" not in page.html("next-row")


COMES_TRUE = {
    "timing-a-pendulum": ("Four times as long", "The same"),
    "sliding-down-a-ramp": ("Doubles",),
    "rolling-down-a-ramp": ("Slower", "Slower"),
    "a-mass-on-a-spring": ("Doubles", "The same"),
    "two-buckets": ("Doubles",),
    "pushing-a-trolley": ("It keeps speeding up",),
    "stretching-a-spring": ("The extra length",),
    "static-and-sliding-friction": ("Doubles", "The same"),
    "terminal-velocity": ("The same",),
    "free-body-diagrams": ("Two", "The same", "Smaller", "No"),
}


def test_neither_its_place_nor_its_length_gives_the_right_choice_away():
    def asked(name, when):
        return [it for step in library.load(name).steps for it in step.questions if it.choices and it.when == when]

    predictions = [pair for name, true in COMES_TRUE.items() for pair in zip(asked(name, "before"), true, strict=True)]
    checked = [(it, it.answer) for name in library.NAMES for it in asked(name, "after")]
    for right in (predictions, checked):
        places = Counter(it.choices.index(choice) for it, choice in right)
        longest = sum(len(choice) > 2 + max(map(len, set(it.choices) - {choice})) for it, choice in right)
        assert max(places.values()) <= len(right) / 2 and longest <= len(right) / 4
        assert min(len(it.choices) for it, _ in right) >= 3


@pytest.mark.parametrize(("choices", "tries"), [("ab", 1), ("abc", 2), ("abcde", 3)])
def test_the_tries_run_out_before_the_choices_do(choices, tries):
    step = step_on(Design(), questions=(Question("Which?", "after", "choice", tuple(choices), answer=choices[-1]),))
    record = Record().running(step)
    for choice in choices[:tries]:
        record = record.answering(step, 0, choice).checking(step, 0)
    assert record.is_fixed(step, 0) and not record.is_right(step, 0)


def test_the_cart_lessons_scheme_has_its_collisions_numbers():
    first, second, _ = library.load("crash-and-stick").steps
    speed = float(first.carts.collision().after.a.velocity)
    assert unaccounted(first.questions[1].scheme, [speed, (first.carts.mass_a + first.carts.mass_b) * speed]) == []
    stopped = second.carts.replace(mass_b=second.questions[1].answer)
    assert stopped.collision().after.a.velocity == 0
    assert unaccounted(second.questions[1].scheme, [stopped.mass_b, stopped.mass_a * stopped.velocity_a]) == []


def test_the_puzzle_ladders_scheme_has_the_values_of_answers_that_work():
    for step in library.load("puzzle-ladder").steps:
        values = [abs(it) / (100 if "speed" in path else 1) for path, it in step.answer.get("values", {}).items()]
        assert judging.is_met(step, answered(step.design, step.answer)) and unaccounted(step.scheme, values) == []


@pytest.mark.parametrize("name", [it for it in library.NAMES if not library.starter_step(it)])
def test_a_teacher_has_all_that_it_takes_to_teach_it(name):
    lesson = library.load(name)
    assert lesson.minutes and lesson.aims and lesson.mistakes and schemes.total_marks(lesson)
    for step in lesson.steps:
        assert all(bool(it.marks and it.scheme) == (it.when == "after") for it in step.questions)
        assert bool(step.marks and step.scheme) == bool(step.rules)

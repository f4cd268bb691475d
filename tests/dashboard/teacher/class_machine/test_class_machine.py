"""The teams' sections on the teacher's page: what they are, their order, and what the projector is sent."""

import io
import json
import re
from dataclasses import replace
from tempfile import TemporaryFile

import pytest

from dashboard.builder.workbench.state import Workbench
from dashboard.lessons.authoring.state import Writer
from dashboard.lessons.player.state import LessonPlayer
from dashboard.server import features
from dashboard.storage import backup, deleting, hand_ins, roster, sections
from dashboard.teacher.class_machine.state import ClassMachine
from dashboard.teacher.classroom import Classroom
from learning.classroom import work
from learning.classroom.copies import ItemCopy
from learning.lessons import library
from learning.lessons.answers import answered
from learning.lessons.lesson import Lesson, step_on
from model.designs.design import Design
from model.errors import Refusal
from model.parts import Ball, Goal
from tests.dashboard.driver import unpacked
from tests.dashboard.pupil.hand_in.helpers import hand_in
from tests.dashboard.pupil.helpers import open_lesson, set_shipped
from tests.dashboard.pupils import pupil_page
from tests.dashboard.teacher.helpers import copy_of_board, send, set_lesson
from tests.dashboard.world import World

LIST = "class-machine"
STEP = library.load("class-machine").steps[0]
WORKS = answered(STEP.design, STEP.answer)
DROP = Design(ball=Ball(x=500, y=100), parts=[Goal(id="goal-1", x=500, y=540)])


async def watching(world):
    teacher = await world.page(features.TEACHER)
    await teacher.show("class", "assignment-controls", LIST)
    await teacher.settled()
    return teacher


async def order(teacher):
    await teacher.settled()
    return [it.pupil.name + "-" * it.is_left_out for it in teacher.session.state(ClassMachine).rows]


def sent(teacher):
    return [it for cue in teacher.cues if cue["cue"] == "sections" for it in cue["fresh"]]


async def test_a_teams_board_is_its_section_once_it_is_handed_in(world):
    assignment = await set_shipped(world, "class-machine")
    team = await pupil_page(world, "Otters")
    bench = await open_lesson(team, assignment)
    await bench.start()
    team.session.state(LessonPlayer).answer(bench.reference, 0, "From its height")
    await team.settled()
    teacher = await watching(world)
    assert "data-has-sections" in teacher.html("assignment-controls")
    assert "appears here when they hand it in" in teacher.text(LIST)
    assert (
        "1 team is still building, and has not handed in: Otters" in teacher.text(LIST) and await order(teacher) == []
    )
    await hand_in(team)
    await teacher.shows(LIST, "Otters 0 steps Needs a helping hand The ball ended at rest outside the goal.")
    assert "still building" not in teacher.text(LIST)
    await send(world, "Otters", copy_of_board(WORKS), assignment)
    await teacher.shows(LIST, "Otters 2 steps Goal in")
    assert await order(teacher) == ["Otters"] and [it["reached"] for it in sent(teacher)] == [False, True]


async def test_the_order_outlasts_whatever_happens_to_the_class(world, tmp_path_factory):
    assignment = await set_lesson(world, Lesson("Ours", (step_on(DROP, section=True),)))
    for name in "ABCD":
        await send(world, name, copy_of_board(DROP), assignment)
    teacher = await watching(world)
    ids = {it.name: it.id for it in teacher.session.state(Classroom).pupils}
    await teacher.press(LIST, "move", 0)  # The first cannot go earlier.
    assert await order(teacher) == list("ABCD")
    await teacher.press(LIST, "move", 1)
    await teacher.send("machine-player", do="drop", assignment=assignment, pupil=ids["D"], by=-9)
    await teacher.press(LIST, "leave_out", 2)
    assert await order(teacher) == ["D", "B", "A-", "C"] and "3 sections" in teacher.text(LIST)
    assert len(sent(teacher)) == 4  # Once each.

    for name in "EAD":
        await send(world, name, copy_of_board(DROP, "Again"), assignment)
    await world.restart()
    assert await order(await watching(world)) == ["D", "B", "A-", "C", "E"]
    late = await world.school.read(roster.called, 1, "E")
    await world.school.write("deletion", roster.merge_pupils, late.id, ids["B"])
    await world.school.write("deletion", roster.merge_pupils, ids["C"], ids["D"])
    assert await order(await watching(world)) == ["E", "A-", "C"]
    await deleting.pupil(world.school, late.id)

    folder, zipped = tmp_path_factory.mktemp("restored"), io.BytesIO()
    with TemporaryFile() as snapshot:
        await world.store.do(lambda: world.store.database.copy_to(snapshot))
        backup.write(snapshot, world.folder, zipped)
    (folder / "backup.zip").write_bytes(zipped.getvalue())
    backup.restore(folder / "backup.zip", folder)
    restored = World(folder)
    assert await order(await watching(restored)) == ["A-", "C"]
    await deleting.assignment(restored.school, assignment)
    assert await restored.school.read(lambda db: db.execute("SELECT * FROM sections").fetchall()) == []
    await restored.close()


async def test_what_a_hand_in_claims_does_not_count_and_a_damaged_one_stops_no_other(world):
    assignment = await set_shipped(world, "class-machine")
    own_run = ItemCopy(work.of_run(WORKS, label="", prediction="", experiment=""))
    await send(world, "Boast", copy_of_board(STEP.design), assignment)
    await send(world, "Moved", copy_of_board(STEP.design.with_values({"goal-1.x": 60, "goal-1.y": 60})), assignment)
    await send(world, "Broken", copy_of_board("{"), assignment)
    await send(world, "Elsewhere", replace(copy_of_board(STEP.design), items=[own_run]), assignment)
    await send(world, "Dropped", copy_of_board(STEP.design.with_things(Ball(id="ball-2", x=950, y=300))), assignment)
    teacher = await watching(world)
    text = teacher.text(LIST)
    assert "even without the first ball" in text.partition("Dropped")[2] and text.count("even without") == 1
    assert "Boast 0 steps Needs a helping hand" in text and "4 sections" in text
    assert re.search("Moved 0 steps Goal in 0.00 s It breaks a rule: Goal 1 . must stay as it is.", text)
    assert "Left out Broken This hand-in has no machine in it." in text and "3 Elsewhere 2 steps Goal in" in text


async def test_the_projector_gets_a_run_with_the_hidden_value_but_no_such_value_and_no_name(world):
    step = step_on(DROP.replace(gravity=321), section=True, hidden=("gravity", "ball.mass"))
    assignment = await set_lesson(world, Lesson("Ours", (step,)))
    own = DROP.replace(name="Zoe's", gravity=200).with_values({"ball.mass": 7.75})
    receipt = await send(world, "Zoe", copy_of_board(own), assignment)
    await send(world, "Sam", copy_of_board(own.with_values({"ball.x": 100})), assignment)
    teacher = await watching(world)
    machine = teacher.session.state(ClassMachine)
    played = await machine.playback(assignment, receipt)
    assert unpacked(played)["run"]["duration"] == pytest.approx((2 * 400 / 200) ** 0.5, abs=0.01)
    assert not re.search("Zoe|Sam|7.75", json.dumps(sent(teacher))) and sent(teacher)[1]["marks"] == []
    assert "ended at rest" not in teacher.text(LIST) and "Zoe" in teacher.text(LIST)
    teacher.session.state(Classroom).set_hiding(True)
    await teacher.shows(LIST, "Pupil 2")
    assert not re.search("Zoe|Sam", teacher.html(LIST))

    await world.school.write("deletion", hand_ins.delete, receipt)
    with pytest.raises(Refusal, match=sections.GONE):
        await machine.playback(assignment, receipt)


async def test_a_pupils_name_for_a_part_is_hidden_in_the_reason_for_a_stop(world):
    assignment = await set_shipped(world, "class-machine")
    waiting = Ball(id="ball-2", x=100, y=566, label="Zoe's ball")
    await send(world, "Zoe", copy_of_board(STEP.design.with_things(waiting)), assignment)
    teacher = await watching(world)
    assert "Zoe's ball" in teacher.text(LIST)
    teacher.session.state(Classroom).set_hiding(True)
    await teacher.shows(LIST, "Nothing set off Ball 2.")
    assert "Zoe" not in teacher.html(LIST)


async def test_another_assignment_has_no_sections(world):
    await send(world, "Zoe", copy_of_board(DROP), await set_lesson(world, Lesson("Plain", (step_on(DROP),))))
    teacher = await watching(world)
    assert teacher.text(LIST) == "This assignment is not a class machine."
    assert "data-has-sections" not in teacher.html("assignment-controls")


async def test_a_teacher_makes_a_step_of_their_own_a_section(world):
    teacher = await world.page(features.TEACHER)
    teacher.session.state(Workbench).open(DROP)
    writer = teacher.session.state(Writer)
    writer.begin()
    await teacher.show("writing-form")
    await teacher.settled()
    token = re.search(r'name="section" data-entry="([^"]+)"', teacher.html("writing-form"))[1]
    await teacher.send("writing-form", token=token, text="true")
    await send(world, "Zoe", copy_of_board(DROP), await set_lesson(world, writer.lesson))
    assert "Zoe 0 steps Goal in" in (await watching(world)).text(LIST)

"""Two classes are open at once, and each control acts on the class that it was drawn for."""

import re
from contextlib import suppress

import pytest

from dashboard.analysis.what_if.permission import Permission
from dashboard.session.units import UnitsSetting
from dashboard.storage import classes
from dashboard.teacher.class_graph.state import PooledResults
from tests.dashboard.analysis.results.practical import practical
from tests.dashboard.driver import Refused
from tests.dashboard.pupil.hand_in.helpers import hand_in, send_question
from tests.dashboard.pupil.helpers import PLANET, open_lesson, pupil_of, set_shipped
from tests.dashboard.pupils import guest_page, joined, stranger
from tests.dashboard.teacher.helpers import column, exported, teacher_page

MOUNTS = (
    *("class", "assign", "assignment-list", "assignment-controls", "class-answers", "hand-ins", "gradebook"),
    *("class-graph", "call-eyes-front", "roster-dialog", "class-list"),
)


async def two_classes(world):
    """The teacher's page, which shows the first, and a pupil of each."""
    codes = world.school.last_shown.code, (await world.school.write("classes", classes.add_class, "7B")).code
    teacher = await teacher_page(world)
    await teacher.show(*MOUNTS)
    await show(teacher, 1)
    ada, ben = [
        await joined(await stranger(world, it), it, code) for it, code in zip(("Ada", "Ben"), codes, strict=True)
    ]
    await teacher.settled()
    return teacher, ada, ben


async def show(teacher, class_id):
    await teacher.enter("class", "show_class", str(class_id))
    await teacher.settled()


async def each(pages, read):
    for page in pages:
        await page.settled()
    return list(map(read, pages))


async def test_both_join_and_hand_in_whichever_the_teacher_looks_at(world):
    teacher, ada, ben = await two_classes(world)
    assert [pupil_of(it).class_id for it in (ada, ben)] == [1, 2]
    for class_id, question in ((2, "For 7B?"), (1, "For mine?")):
        await show(teacher, class_id)
        await send_question(teacher, question)
    asked = await each([ada, ben], lambda it: set(re.findall(r"For \w+\?", str(it.params))))
    assert asked == [{"For mine?"}, {"For 7B?"}]
    for page in (ada, ben):
        await page.press("class-task", "open")
        await hand_in(page, "Mine")
    for class_id, name, work in ((1, "Ada", "1. For mine?"), (2, "Ben", "1. For 7B?")):
        await show(teacher, class_id)
        assert (column(teacher, "Pupil"), column(teacher, "Work")) == ([name], [work])
        await teacher.press("gradebook", "export")
        assert [(row["pupil"], row[work]) for row in exported(teacher)] == [(name, "handed in")]


async def test_each_has_its_own_units_and_what_if_and_a_guest_has_the_rules_of_both(world):
    teacher, ada, ben = await two_classes(world)
    await teacher.enter("class", "set_units", "pixels")
    await teacher.enter("class", "allow_what_if", "false")
    await show(teacher, 2)

    def rules(page):
        return page.session.state(UnitsSetting).units.name, "switched this off" in page.session.state(
            Permission
        ).why_not

    expected = [("pixels", True), ("metres", False), ("metres", True)]
    assert await each([ada, ben, await guest_page(world)], rules) == expected
    await world.restart()
    assert await each([await stranger(world, it) for it in ("Ada", "Ben", "guest")], rules) == expected


async def test_eyes_front_pauses_one_class_and_stays_while_the_teacher_looks_at_the_other(world):
    teacher, *pupils = await two_classes(world)
    pupils.append(await guest_page(world))

    def paused():
        return each(pupils, lambda it: "data-called" in it.html("carts"))

    await teacher.press("call-eyes-front", "call")
    await show(teacher, 2)
    assert await paused() == [True, False, True] and "pages of My class are paused" in teacher.text("call-eyes-front")
    await teacher.press("call-eyes-front", "call")
    assert await paused() == [True, True, True]
    await teacher.press("call-eyes-front", "release", 1)
    assert await paused() == [False, True, True]


async def test_the_shown_graph_reaches_only_its_class(world):
    teacher, ada, ben = await two_classes(world)
    await hand_in(await practical(ada, "0.5", "1"), where="results")
    await teacher.settled()
    await teacher.session.state(PooledResults).show_to_all(1)
    await show(teacher, 2)
    pages = [ada, ben, await guest_page(world)]
    assert await each(pages, lambda it: "See the class’s graph" in it.text("class-task")) == [True, False, False]
    assert not teacher.session.state(PooledResults).is_on_screen


@pytest.mark.parametrize("how", ["looks at the other", "deleted in another tab"])
async def test_no_control_that_was_drawn_for_one_class_acts_on_another(world, how):
    teacher, ada, ben = await two_classes(world)
    for class_id, pupil in ((1, ada), (2, ben)):
        await open_lesson(pupil, await set_shipped(world, PLANET, class_id))
        await hand_in(await practical(pupil, "0.5", "1"), where="results")
    await teacher.enter("assign", "question", "Why?")
    await teacher.enter("class", "type_name", "7A")
    await teacher.press("roster-dialog", "add_list")
    await teacher.enter("class-list", "paste", "Cy")
    await teacher.settled()
    drawn = [(mount, it) for mount in MOUNTS for it in re.findall(r'data-(?:press|entry)="(.*?)"', teacher.html(mount))]
    if how == "looks at the other":
        await show(teacher, 2)
    else:
        await world.school.write("deletion", classes.delete_class, 1)
        await teacher.settled()

    async def of_7b():
        await ben.settled()
        tables = ("classes", "pupils", "assignments", "hand_ins", "marks")
        rows = await world.store.read(
            lambda db: [tuple(row) for it in tables for row in db.execute(f"SELECT * FROM {it}")]
        )
        return rows, ben.html("carts"), ben.html("class-task"), teacher.files

    before, names = await of_7b(), {token.rpartition("-")[0] for _, token in drawn}
    assert names >= {"assign", "hold_at", "set_open", "set_units", "renew_code", "call", "show_to_all", "export", "add"}
    of_the_page = "show_class", "hide_names", "download_csv"  # The last saves whichever graph is on the screen.
    for mount, token in (it for it in drawn if not it[1].startswith(of_the_page)):
        for text in ("true", "false", "metres", "0"):
            with suppress(Refused):
                await teacher.send(mount, token=token, text=text)
    assert await of_7b() == before and teacher.files == [] and teacher.text("deleting") == ""

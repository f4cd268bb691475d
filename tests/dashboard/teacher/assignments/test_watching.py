"""The table of pupils against steps, and whose work it counts."""

import pytest

from dashboard.builder.saved_builds.recent import RecentWork
from dashboard.builder.workbench.state import Workbench
from dashboard.server import features
from dashboard.session.notebooks import NotebookList
from dashboard.teacher.assignments import progress
from dashboard.teacher.roster.state import Roster
from tests.dashboard.pupil.hand_in.helpers import open_hand_in
from tests.dashboard.pupil.helpers import PLANET, answer, land, measure_gravity, open_lesson, pupil_of, set_shipped
from tests.dashboard.pupils import give_name, give_pass, guest_page, joined, pupil_page, stranger
from tests.dashboard.teacher.helpers import column, exported, headings

LANDED = "✓ Done a) Make it longer b) Weaker right, try 1"
MEASURED = "✓ Done a) 3.7 m/s² right, try 1 b) Mars right, try 1"


async def watching(world):
    teacher = await world.page(features.TEACHER)
    await teacher.show("class", "assignment-controls", "class-answers")
    await teacher.settled()
    return teacher


def table(teacher):
    """By name, the cells of each row."""
    columns = [column(teacher, it, "class-answers") for it in headings(teacher, "class-answers")]
    return {name: cells for name, *cells in zip(*columns, strict=True)}


def work_in(page):
    """Of the notebook that is open: its answers, its boards and its conclusion."""
    stored, notebook = page.session.locker.notebooks, page.session.state(Workbench).reference.notebook
    boards = {at: it.steps for at, it in stored.boards.items() if at.notebook == notebook}
    return stored.records_in(notebook), boards, stored.by_id[notebook].conclusion


async def two_steps_done(world, lesson):
    sam = await pupil_page(world, "Sam")
    await open_lesson(sam, lesson)
    await land(sam)
    await measure_gravity(sam)
    await open_hand_in(sam)
    await sam.enter("hand-in", "conclude", "It may be Mars")
    return sam


async def assert_all_stays(world, work, lesson):
    await world.restart()
    assert table(await watching(world)) == {"Sam": [LANDED, MEASURED, "–"]}
    for device in ("Sam", "other"):
        page = await stranger(world, device)
        bench = await open_lesson(page, lesson)
        assert work_in(page) == work and bench.reference.number == 1
        await open_hand_in(page)
        assert 'data-value="It may be Mars"' in page.html("hand-in") and "4 of the 5 questions" in page.text("hand-in")
    assert table(await watching(world)) == {"Sam": [LANDED, MEASURED, "–"]}
    return page


@pytest.mark.parametrize("is_first_kept", [True, False])
@pytest.mark.parametrize("twins_answer", ["", "Nothing"])
async def test_merging_sam_with_sam_2_loses_nothing_and_the_fuller_notebook_counts(world, is_first_kept, twins_answer):
    sam = await two_steps_done(world, lesson := await set_shipped(world, PLANET))
    twin = await joined(await stranger(world, "other"), "Sam", world.school.last_shown.code)
    twins_notebook = (await open_lesson(twin, lesson)).reference.notebook
    if twins_answer:
        answer(twin, 0, twins_answer)
    teacher, work, ids = await watching(world), work_in(sam), [pupil_of(it).id for it in (sam, twin)]
    assert list(table(teacher)) == ["Sam", "Sam (2)"]
    kept, gone = ids if is_first_kept else ids[::-1]
    await teacher.session.state(Roster).merge(kept, gone)
    await teacher.session.state(Roster).rename(kept, "Sam")
    page = await assert_all_stays(world, work, lesson)
    if twins_answer:
        assert twins_notebook in [it.id for it in page.session.state(RecentWork).listed]
        page.session.state(RecentWork).open(twins_notebook)
        assert work_in(page)[0][0].answer(0) == twins_answer


@pytest.mark.parametrize("is_set_first", [False, True])
async def test_a_guest_who_opened_the_librarys_lesson_gives_their_pass_and_loses_nothing(world, is_set_first):
    guest = await guest_page(world, "other")
    await open_lesson(guest, PLANET)
    answer(guest, 0, "Nothing")
    if is_set_first:
        await set_shipped(world, PLANET)
    sam = await two_steps_done(world, PLANET)
    await set_shipped(world, PLANET)
    await sam.settled()
    work = work_in(sam)
    await guest.press("join", "ask")
    await give_name(guest, "Sam", world.school.last_shown.code)
    await give_pass(guest, sam.personal_pass)
    page = await assert_all_stays(world, work, PLANET)
    assert "Nothing" in [it.answer(0) for it in page.session.state(NotebookList).stored.records.values()]


async def test_an_ended_lessons_table_and_export_are_current_in_a_second_tab(world, monkeypatch):
    monkeypatch.setattr(progress, "LOOK_EVERY", 0.01)
    sam = await pupil_page(world, "Sam")
    await open_lesson(sam, await set_shipped(world, PLANET))
    await land(sam)
    first, second = await watching(world), await watching(world)
    await second.show_only("class")
    await measure_gravity(sam)
    await first.press("assignment-controls", "set_open")
    await second.show("assignment-controls", "class-answers")
    await second.until(lambda: table(second) == {"Sam": [LANDED, MEASURED, "–"]})
    assert "The mystery planet (ended) Open it again" in second.text("assignment-controls")
    await second.press("class-answers", "export")
    assert [row["answer"] for row in exported(second)] == ["Make it longer", "Weaker", "3.7", "Mars", ""]

    await first.session.state(Roster).rename(pupil_of(sam).id, "Samuel")
    await second.until(lambda: list(table(second)) == ["Samuel"])


async def test_one_damaged_row_of_progress_costs_only_its_own_step(world):
    await two_steps_done(world, lesson := await set_shipped(world, PLANET))
    al = await pupil_page(world, "Al")
    await open_lesson(al, lesson)
    await land(al)
    await world.restart()
    sams = "step = 0 AND notebook_id = (SELECT notebook_id FROM progress WHERE step = 1)"
    for rubbish in ("''", "'{'", "'[]'", "7", "x'ff'", "CAST(x'ff' AS TEXT)", """'{"tries": {"1": [5]}}'"""):
        await world.store.write(
            lambda db, it=rubbish: db.execute(f"UPDATE progress SET record = {it} WHERE {sams}").close()
        )
        teacher = await watching(world)
        assert table(teacher) == {"Al": [LANDED, "–", "–"], "Sam": ["Working", MEASURED, "–"]}, rubbish
    await teacher.press("class-answers", "export")
    assert [row["answer"] for row in exported(teacher) if row["answer"]] == ["Make it longer", "Weaker", "3.7", "Mars"]
    assert (await pupil_page(world, "Sam")).session.state(Workbench).reference.number == 1

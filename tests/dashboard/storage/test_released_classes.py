"""A class database of version 2, and its backup: everyone finds on their page what they found in that release."""

import re
import shutil
import sqlite3
import time
from contextlib import closing
from copy import deepcopy

import pytest

import presets
from dashboard.builder.saved_builds.library import Bin, SavedBuilds
from dashboard.builder.workbench.state import Workbench
from dashboard.cli.main import main
from dashboard.lessons.player.state import LessonPlayer
from dashboard.pupil.assignments.state import PupilAssignments
from dashboard.pupil.hand_in.state import HandingIn
from dashboard.pupil.presence.state import PupilPage
from dashboard.pupil.sign_in.membership import Membership
from dashboard.server.secret import TeacherSecret
from dashboard.session.lessons import LessonList
from dashboard.session.notebooks import NotebookList
from dashboard.storage.database import FILE_NAME, Database
from learning.lessons import lessonfile
from model.errors import Refusal
from model.runs.measures import measured
from tests.dashboard.pupils import answered, give_pass, stranger
from tests.dashboard.storage.reading import back_with_pass, of_classes, of_pupil, of_teacher, of_work
from tests.dashboard.teacher.helpers import teacher_page
from tests.dashboard.world import World
from tests.released import FOLDER, assert_holds, of_design, of_tables, stored

READ = stored("read-2.json")
_, TAUGHT = READ["classes"]
PASSES = {pupil["name"]: pupil["pass"] for it in READ["classes"] for pupil in it["pupils"]}
DAY = 24 * 3600


@pytest.fixture(autouse=True)
def seconds_later(request, monkeypatch):
    """Guests, sittings and the bin expire, so the clock runs from a set time after the database was written."""
    real = time.time
    ahead = READ["left_at"] + getattr(request, "param", DAY) - real()
    monkeypatch.setattr(time, "time", lambda: real() + ahead)


def after(seconds):
    return pytest.mark.parametrize("seconds_later", [seconds], indirect=True)


@pytest.fixture
def folder(request, tmp_path):
    data = tmp_path / "data"
    if getattr(request, "param", "") == "backup":
        main(["restore", str(FOLDER / "backup-2.zip"), "--data", str(data)])
    else:
        data.mkdir()
        shutil.copyfile(FOLDER / "classes-2.sqlite", data / FILE_NAME)
    return data


also_from_backup = pytest.mark.parametrize("folder", ["database", "backup"], indirect=True)


@pytest.fixture
def world(folder, caplog):
    yield World(folder)
    assert [record for record in caplog.get_records("call") if record.exc_info] == []


async def back(world, name):
    (code,) = (it["code"] for it in READ["classes"] if name in [pupil["name"] for pupil in it["pupils"]])
    return await back_with_pass(world, name, code, PASSES[name])


def holds(found, recorded):
    try:
        assert_holds(found, recorded)
    except AssertionError:
        return False
    return True


def assert_work(found, recorded):
    """The release had one undo history across all designs, and drafts of them. Each board now has its own."""
    recorded = dict(recorded)
    undo, position = recorded.pop("undo", []), recorded.pop("undo_position", 0)
    starters = [of_design(presets.load(name)) for name in presets.NAMES]
    for design in undo:
        assert any(holds(it, design) for it in (*starters, *(it for own in found["boards"] for it in own["history"])))
    if undo:
        past, future = found["can_undo"], found["can_redo"]
        assert_holds([*past, found["board"], *future], undo[position - len(past) : position + 1 + len(future)])
    for draft in recorded.pop("drafts"):
        wanted = {"name": draft["name"], "design": draft["design"]}
        assert any(
            holds(board, wanted) or holds({**board, "design": board["history"][-1]}, wanted)
            for board in found["boards"]
        )
    for run in recorded.pop("last_runs"):
        assert any(holds(it, run) for board in found["boards"] for it in board["runs"])
    if recorded["report"]["question"] == TAUGHT["task"]:  # Nobody typed it: the task stood in every report.
        recorded["report"] = {name: it for name, it in recorded["report"].items() if name != "question"}
    assert_holds(found, recorded)


def assert_pupil(found, recorded):
    recorded = dict(recorded)
    assert_work(found["work"], recorded.pop("work"))
    recorded["to_hand_in"] = {
        it["title"]: {"ticked": it["ticked"], "receipts": it["receipts"]} for it in recorded["to_hand_in"]
    }
    assert_holds(found, recorded)


@also_from_backup
async def test_the_teacher_has_the_classes_with_their_hand_ins_marks_and_gradebooks(world):
    recorded = deepcopy(READ["classes"])
    # The release took Sam's one wrong try to finish the step.
    (row,) = (it for it in recorded[1]["answers"] if it["right"] == "false" and it["step_done"] == "true")
    assert (row["pupil"], row["tries"]) == ("Sam", "1")
    row["step_done"], recorded[1]["gradebook"][1]["Timing a pendulum: steps done of 1"] = "false", "0"
    assert_holds(await of_classes(await teacher_page(world)), recorded)


async def test_the_teacher_has_their_own_work_and_lessons(world):
    found, recorded = await of_teacher(await teacher_page(world)), dict(READ["teacher"])
    assert_work(found["work"], recorded.pop("work"))
    assert_holds(found, recorded)


def test_a_lesson_that_was_set_has_the_file_that_setting_it_again_would_look_for(folder):
    with closing(Database(folder)) as opened, opened.transaction(writing=False) as db:
        files = [file for (file,) in db.execute("SELECT file FROM assignments WHERE question_number IS NULL")]
    assert files and files == [lessonfile.dumps(lessonfile.loads(it)) for it in files]


@also_from_backup
def test_it_exports_the_same_cells(folder):
    main(["export", "--data", str(folder), "--csv", str(folder / "out")])
    # The measures that were added since have rows of their own.
    added = re.compile(rb"\d+,(.*\.(range|flight_time|distance|tension|extension)|(ball|block).*\.acceleration),")
    path = folder / "out/measures.csv"
    path.write_bytes(b"".join(row for row in path.read_bytes().splitlines(keepends=True) if not added.match(row)))
    assert_holds(of_tables(folder / "out", digits=8), READ["export"])


@pytest.mark.parametrize("folder", ["backup"], indirect=True)
def test_the_backup_has_the_teachers_secret(folder):
    assert TeacherSecret(folder).matches(READ["teacher_secret"])


@pytest.mark.parametrize(
    ("folder", "name"), [*(("database", name) for name in PASSES), ("backup", "Zoë")], indirect=["folder"]
)
@pytest.mark.usefixtures("pixels")
async def test_a_pupil_comes_back_with_their_pass_to_all_their_work(world, name):
    assert_pupil(await of_pupil(await back(world, name)), READ["pupils"][name])


@pytest.mark.parametrize("has_news", [False, True])
async def test_a_question_stays_put_away_until_there_is_news(folder, has_news):
    """Zoë put it away before the spread was shown."""
    if not has_news:
        with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
            db.execute("UPDATE tasks SET spread_shown = 0, result = NULL WHERE is_current")
    world = World(folder)
    assert (await back(world, "Zoë")).session.state(PupilAssignments).is_put_away != has_news
    await world.close()


async def test_a_pupil_goes_on_with_the_lesson_under_its_hold_and_with_its_hidden_value(world):
    page = await back(world, "Zoë")
    player, bench, lesson_list, notebooks = map(page.session.state, (LessonPlayer, Workbench, LessonList, NotebookList))
    (first,) = (notebooks.for_lesson(it.reference) for it in lesson_list.to_do if not it.is_question)
    with pytest.raises(Refusal, match="Wait here"):
        player.go(first.at(3))
    player.go(first.at(0))
    await page.shows("lesson", "Reach the goal")
    assert "More of its weight acts along the slope." in page.html("lesson")
    player.go(first.at(1))
    # 2π √(150 / 371), and a little more for a swing of 10°.
    assert measured(await bench.start())["pendulum-1.period"] == pytest.approx(4.0, abs=0.01)
    assert bench.design.gravity != 371


async def test_an_unsent_conclusion_is_sent_with_the_next_receipt_number(world):
    page = await back(world, "Zoë")
    handing = page.session.state(HandingIn)
    await handing.begin(
        page.session.state(NotebookList).for_lesson(page.session.state(LessonList).to_do[0].reference).notebook
    )
    await handing.send()
    sent, last = handing.receipts.own[-1], max(it["id"] for it in TAUGHT["hand_ins"])
    assert (sent.id, sent.conclusion) == (last + 1, "I have not finished this")
    assert [it.label for it in sent.items] == ["Steeper"]
    assert (handing.place.heading, sent.version) == (TAUGHT["task"], 3)


async def test_a_removed_save_can_be_brought_back_and_opened(world):
    page = await back(world, "Zoë")
    removed, library = page.session.state(Bin), page.session.state(SavedBuilds)
    (item,) = (it for it in removed.items if it.name == "A mistake")
    removed.bring_back(item.id)
    await library.open(item.id)
    assert (library.bench.design.ball.mass, library.bench.design.find("ramp-1").length) == (2, 260)


@pytest.mark.usefixtures("pixels")
async def test_a_guest_comes_back_with_their_pass(world):
    page = await stranger(world, "guest", "later", arriving=True)
    await page.press("join", "carry_on_as_guest")
    await give_pass(page, READ["guest_pass"])
    assert_work(await of_work(page), READ["guest"])


async def test_only_a_pupils_own_device_lets_them_in_unasked(world):
    own, shared = [await stranger(world, name, "later", arriving=True) for name in ("Sam", "Zoë")]
    assert own.session.state(Membership).pupil.name == "Sam"
    assert await answered(shared) and "Zoë" in shared.text("join")


@after(60)
async def test_open_tabs_go_on_after_a_quick_upgrade_and_a_hand_stays_up(world):
    for name, hand_is_up in (("Zoë", False), ("Sam", True)):
        page = await stranger(world, name)
        await page.settled()
        assert (page.session.state(Membership).pupil.name, page.session.state(PupilPage).hand_is_up) == (
            name,
            hand_is_up,
        )


@after(31 * DAY)
async def test_after_a_month_only_the_guest_and_what_was_removed_have_gone(world):
    page = await stranger(world, "guest", "later", arriving=True)
    assert await answered(page) and not page.tokens("join", "carry_on_as_guest")
    read = READ["pupils"]["Zoë"]
    assert_pupil(await of_pupil(await back(world, "Zoë")), read | {"work": read["work"] | {"removed": []}})

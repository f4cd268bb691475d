"""Work on a practical of one step, as a release stored it, in the whole lesson that the practical has become."""

import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from dashboard.analysis.results.graphing import OwnGraphing
from dashboard.analysis.results.state import ResultsTables
from dashboard.session.notebooks import Progress
from dashboard.session.table_items import results_of
from dashboard.storage.database import FILE_NAME
from learning.lessons import lessonfile, library, progress
from learning.lessons.progress import Record
from tests.dashboard.analysis.results import practical
from tests.dashboard.pupil.helpers import check, go_to_step, open_lesson
from tests.dashboard.storage.reading import back_with_pass
from tests.dashboard.world import World
from tests.released import FOLDER, stored

RELEASED = {name: lessonfile.from_data(data) for name, data in stored("practicals-1.json").items()}


@pytest.mark.parametrize("name", RELEASED)
def test_each_answer_stays_on_its_question_with_the_verdict_that_it_had(name):
    for before, now in zip(RELEASED[name].steps, library.load(name).steps, strict=False):
        assert [(it.kind, it.when, it.unit, it.choices) for it in before.asked] == [
            (it.kind, it.when, it.unit, it.choices) for it in now.asked[: len(before.asked)]
        ]
        assert (before.may_change, before.hidden) == (now.may_change, now.hidden)
        for off in (0, 0.99, -0.99, 1.01):
            given = {
                str(place): str(it.answer + off * it.within if it.within else it.answer)
                for place, it in enumerate(before.asked)
            }
            record = Record(given, {place: [it] for place, it in given.items()}, opened=True, ran=True)
            assert record.status(now) == record.status(before)
    lesson = library.load(name)
    right = Record({"0": str(answer := lesson.steps[0].asked[0].answer)}, {"0": [str(answer)]}, opened=True, ran=True)
    assert name not in library.PRACTICALS or progress.furthest(lesson, progress.records_of(lesson, {0: right})) == 1


@pytest.fixture
def world(tmp_path, monkeypatch):
    real = time.time
    ahead = stored("read-2.json")["left_at"] + 24 * 3600 - real()
    monkeypatch.setattr(time, "time", lambda: real() + ahead)
    shutil.copyfile(FOLDER / "classes-2.sqlite", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:  # Sam's assignment becomes work from the library.
        for table, column in (("items", "about"), ("notes", "name"), ("steps", "starter")):
            db.execute(f"UPDATE {table} SET {column} = replace({column}, 'set-2', 'timing-a-pendulum')")
    return World(tmp_path)


async def test_a_released_notebook_keeps_its_table_and_its_try_and_goes_on_to_the_new_steps(world):
    (taught,) = (it for it in stored("read-2.json")["classes"] if any(own["name"] == "Sam" for own in it["pupils"]))
    (pupil,) = (it for it in taught["pupils"] if it["name"] == "Sam")
    page = await back_with_pass(world, pupil["name"], taught["code"], pupil["pass"])
    await practical.start(page)
    tables = page.session.state(ResultsTables)
    (item,) = tables.tables
    before = [(row.value("L") / 100, row.value("T")) for row in results_of(item).rows]
    bench = await open_lesson(page, "timing-a-pendulum")
    assert len(bench.place.lesson.steps) == 3 and page.session.state(Progress).of(bench.place).tries == {"0": ["9.5"]}
    points = page.session.state(OwnGraphing).analysis.graph.points
    assert tables.open_id == item.id and [(it.x, it.y) for it in points] == before != []
    await practical.add_rows(page, "0.5 m", "2 m")
    practical.fit_squares(page)
    await check(page, 0, "9.8")
    go_to_step(page, 1)
    assert bench.place.number == 1

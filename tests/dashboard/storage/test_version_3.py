"""A run that was handed in to version 1 is still known when it is sent again, whichever way its database came."""

import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from dashboard.cli.main import main
from dashboard.storage import database, hand_ins
from dashboard.storage.database import FILE_NAME, Database
from dashboard.teacher import export
from learning.classroom import work
from model.errors import Refusal
from tests.dashboard.storage.helpers import run_of
from tests.released import FOLDER

OLD_RUNS = 3


@pytest.fixture(params=[1, 2], ids="version {}".format)
def folder(request, tmp_path, monkeypatch):
    shutil.copyfile(FOLDER / "classes-1.sqlite", tmp_path / FILE_NAME)
    with monkeypatch.context() as released:
        released.setattr(database, "VERSION", request.param)
        with closing(Database(tmp_path)) as opened:
            if request.param == 2:
                hand_ins.hand_in(opened.connection, 1, run_of(seconds=1))
    return tmp_path


def execute(folder, query):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        return db.execute(query).fetchall()


def assert_every_run_is_known(folder, create=True):
    with closing(Database(folder, create=create)) as opened:
        db = opened.connection
        runs = export.entries(db, [it for it in hand_ins.of_class(db, None) if it.kind == "run"])
        assert sum(entry.trace().run.model_version == "1" for entry in runs) == OLD_RUNS
        for entry in runs:
            (again,) = work.of_file(entry.record.encode())
            assert again.fingerprint == entry.hand_in.fingerprint
            assert hand_ins.take_file(db, entry.pupil.id, [again]) == 0
        (again,) = work.of_file(runs[0].record.encode())
        assert hand_ins.hand_in(db, runs[0].pupil.id, again).id == runs[0].hand_in.id


@pytest.mark.parametrize("create", [True, False], ids=["served", "only read"])
def test_old_runs_are_known(folder, create):
    assert_every_run_is_known(folder, create)


def test_old_runs_are_known_after_a_restore(folder):
    with zipfile.ZipFile(folder / "backup.zip", "w") as archive:
        archive.write(folder / FILE_NAME, FILE_NAME)
    main(["restore", str(folder / "backup.zip"), "--data", str(folder / "restored")])
    assert_every_run_is_known(folder / "restored")


def test_only_the_old_runs_change(folder):
    query = "SELECT fingerprint, id, pupil_id, label, prediction, conclusion, setup, picture, record FROM hand_ins"
    before = execute(folder, query)
    Database(folder).close()
    after = execute(folder, query)
    assert [row[1:] for row in after] == [row[1:] for row in before]
    assert len(set(after) - set(before)) == OLD_RUNS


@pytest.mark.parametrize("column", ["setup", "record", "prediction", "experiment"])
def test_a_damaged_run_does_not_stop_the_upgrade(folder, column):
    content = (folder / FILE_NAME).read_bytes()
    wrong = """'{"version": 2, "design": 1, "traces": [{"seconds": [], "through_goal": 9e999}]}'"""
    for rubbish in ("'{'", "'[]'", wrong, "9e999", "CAST(x'ff' AS TEXT)", "x'ff'"):
        (folder / FILE_NAME).write_bytes(content)
        execute(folder, f"UPDATE hand_ins SET {column} = {rubbish} WHERE id = 1")
        before = execute(folder, "SELECT fingerprint FROM hand_ins WHERE id > 1")
        Database(folder).close()
        assert len(set(execute(folder, "SELECT fingerprint FROM hand_ins WHERE id > 1")) - set(before)) == OLD_RUNS - 1


def test_a_python_step_that_fails_undoes_every_step(folder, monkeypatch):
    def fail(db, upgrade=database.STEPS[3]):
        upgrade(db)
        raise Refusal("Stopped.")

    monkeypatch.setitem(database.STEPS, 3, fail)
    before = (folder / FILE_NAME).read_bytes()
    with pytest.raises(Refusal, match="Stopped"):
        Database(folder)
    assert (folder / FILE_NAME).read_bytes() == before

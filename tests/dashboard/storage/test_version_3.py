"""A run that was handed in to version 1 is still known when it is sent again, whichever way its database came."""

import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from dashboard.cli.main import main
from dashboard.storage import database, hand_in_list, hand_ins
from dashboard.storage.database import FILE_NAME, Database
from learning.classroom import work
from learning.classroom.copies import ItemCopy, NotebookCopy
from model.errors import Refusal
from tests.released import FOLDER

OLD_RUNS = 3


@pytest.fixture(params=[1, 2], ids="version {}".format)
def folder(request, tmp_path, monkeypatch):
    shutil.copyfile(FOLDER / "classes-1.sqlite", tmp_path / FILE_NAME)
    with monkeypatch.context() as released:
        released.setattr(database, "VERSION", request.param)
        Database(tmp_path).close()
    return tmp_path


def execute(folder, query):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        return db.execute(query).fetchall()


def assert_every_run_is_known(folder, create=True):
    with closing(Database(folder, create=create)) as opened:
        db = opened.connection
        runs = [
            (it.pupil_id, item) for it in hand_in_list.of_class(db, None) for item in it.items if item.kind == "run"
        ]
        records = hand_ins.records(db, [item.id for _, item in runs])
        assert sum(work.opened("run", it).run.model_version == "1" for it in records.values()) == OLD_RUNS
        for pupil_id, item in runs:
            (again,) = work.of_file(records[item.id].encode())
            assert again.fingerprint == item.fingerprint
            assert hand_ins.take_file(db, pupil_id, NotebookCopy([ItemCopy(again)])) == 0


@pytest.mark.parametrize("create", [True, False], ids=["served", "only read"])
def test_old_runs_are_known(folder, create):
    assert_every_run_is_known(folder, create)


def test_old_runs_are_known_after_a_restore(folder):
    with zipfile.ZipFile(folder / "backup.zip", "w") as archive:
        archive.write(folder / FILE_NAME, FILE_NAME)
    main(["restore", str(folder / "backup.zip"), "--data", str(folder / "restored")])
    assert_every_run_is_known(folder / "restored")


def test_only_the_old_runs_change(folder):
    query = "SELECT items.fingerprint, items.id, pupil_id, label, prediction, conclusion, setup, picture, record FROM"
    before = execute(folder, f"{query} hand_ins AS items")
    Database(folder).close()
    after = execute(folder, f"{query} hand_in_items AS items JOIN hand_ins ON hand_ins.id = hand_in_id")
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
        assert (
            len(set(execute(folder, "SELECT fingerprint FROM hand_in_items WHERE id > 1")) - set(before))
            == OLD_RUNS - 1
        )


@pytest.mark.parametrize(
    "table", ["notes", "items", "steps", "benches", "tasks", "predictions", "set_lessons", "hand_ins", "marks"]
)
@pytest.mark.parametrize("rubbish", ["'{'", "'[]'", """'{"0": 7}'""", "-3", "x'ff'"])
def test_no_damaged_column_of_version_2_stops_the_upgrade(tmp_path, table, rubbish):
    shutil.copyfile(FOLDER / "classes-2.sqlite", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as released:
        query = "SELECT name FROM pragma_table_info(?) WHERE NOT pk AND name NOT LIKE '%\\_id' ESCAPE '\\'"
        for (column,) in released.execute(query, [table]).fetchall():
            with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
                released.backup(db)
                db.execute(f"UPDATE OR IGNORE {table} SET {column} = {rubbish}")
                db.execute("PRAGMA foreign_keys = ON")
                database._migrate(db, 2, 3)
                assert db.execute("SELECT count(*) FROM hand_in_items").fetchone()[0] == 9, column
                assert db.execute("PRAGMA foreign_key_check").fetchall() == []


def test_a_python_step_that_fails_undoes_every_step(folder, monkeypatch):
    def fail(db, upgrade=database.STEPS[3]):
        upgrade(db)
        raise Refusal("Stopped.")

    monkeypatch.setitem(database.STEPS, 3, fail)
    before = (folder / FILE_NAME).read_bytes()
    with pytest.raises(Refusal, match="Stopped"):
        Database(folder)
    assert (folder / FILE_NAME).read_bytes() == before

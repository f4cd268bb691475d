import csv
import os
import random
import shutil
import sqlite3
import stat
import tempfile
from contextlib import closing, contextmanager
from dataclasses import replace
from operator import methodcaller
from pathlib import Path

import pytest

from dashboard.cli.main import main
from dashboard.storage import classes, hand_in_list, hand_ins, marks, roster
from dashboard.storage.database import FILE_NAME, STEPS, VERSION, Database, _columns_of_version
from dashboard.storage.lock import LOCK_NAME, locked
from dashboard.storage.school import School
from dashboard.storage.store import Store
from learning.classroom.copies import AnswerCopy, StepCopy
from learning.lessons import lessonfile
from model.designs import buildfile
from model.errors import Refusal
from tests.dashboard.storage.helpers import asked, copy_of, joined, run_of, trial_of, works_of
from tests.released import FOLDER, stored

FIXTURE = FOLDER / "classes-1.sqlite"
PUPIL = next(iter(stored("read-1.json")["pupils"].values()))["id"]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copyfile(FIXTURE, tmp_path / "old" / FILE_NAME)
    return tmp_path / "old"


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "data")) as opened:
        with opened.transaction(writing=True) as db:
            classes.ensure_a_class(db)
        yield opened


@pytest.fixture
def upgraded(folder):
    Database(folder).close()
    return (folder / FILE_NAME).read_bytes()


@contextmanager
def school_in(folder):
    with closing(Store(folder)) as store:
        yield School(store)


def test_what_a_released_class_was_offered_becomes_a_lesson_of_one_step(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as old:
        offered = old.execute(
            "SELECT question, design FROM classes WHERE question != '' OR design IS NOT NULL"
        ).fetchall()
    with closing(Database(folder)) as opened, opened.transaction(writing=False) as db:
        stored = db.execute("SELECT json_extract(about, '$.lesson') FROM items WHERE kind = 'lessons' ORDER BY id")
        steps = [step for (text,) in stored for step in lessonfile.loads(text).steps]
    assert any(question and design for question, design in offered)
    assert [("".join(it.ask for it in step.questions), step.design) for step in steps] == [
        (question, buildfile.loads(design or "{}")) for question, design in offered
    ]


def test_only_its_owner_can_read_it(database, folder):
    assert stat.S_IMODE(database.path.parent.stat().st_mode) == 0o700
    with database.transaction(writing=True) as db:
        joined(db, "Sam")
        assert [stat.S_IMODE(file.stat().st_mode) for file in database.path.parent.iterdir()] == [0o600, 0o600]
    (folder / FILE_NAME).chmod(0o644)
    Database(folder).close()
    assert stat.S_IMODE((folder / FILE_NAME).stat().st_mode) == 0o600


def add_steps(monkeypatch, *scripts):
    steps = STEPS | {version: methodcaller("execute", script) for version, script in enumerate(scripts, VERSION + 1)}
    monkeypatch.setattr("dashboard.storage.database.STEPS", steps)
    # What these made-up versions hold must not be remembered for the next test.
    monkeypatch.setattr("dashboard.storage.database._columns_of_version", _columns_of_version.__wrapped__)
    monkeypatch.setattr("dashboard.storage.database.VERSION", VERSION + len(scripts))


@pytest.mark.parametrize(("name", "rows"), [("old", [(7,), (7,)]), ("new", [])])
def test_migrations_are_taken_in_order_and_once(folder, monkeypatch, name, rows):
    add_steps(monkeypatch, "ALTER TABLE pupils ADD age DEFAULT 6", "UPDATE pupils SET age = age + 1")
    for _ in range(2):
        with closing(Database(folder.with_name(name))) as database:
            assert [tuple(row) for row in database.connection.execute("SELECT age FROM pupils")] == rows


def test_a_migration_that_fails_changes_nothing_and_leaves_a_copy_until_one_succeeds(folder, monkeypatch):
    add_steps(monkeypatch, "DELETE FROM hand_ins", "UPDATE pupils SET name = NULL")
    before = contents(folder)
    with pytest.raises(Refusal, match="untouched"):
        Database(folder)
    assert contents(folder)[FILE_NAME] == before[FILE_NAME]
    with (
        closing(sqlite3.connect(folder / "classes-version-1.sqlite")) as copy,
        closing(sqlite3.connect(FIXTURE)) as old,
    ):
        assert list(copy.iterdump()) == list(old.iterdump())
    monkeypatch.undo()
    Database(folder).close()
    assert contents(folder).keys() == {FILE_NAME}


def newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {VERSION + 1}")


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


def without_a_table(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("DROP TABLE hand_ins")


def overwritten(start, filler):
    def damage(path):
        content = path.read_bytes()
        path.write_bytes(content[:start] + filler + content[start + len(filler) :])

    return damage


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (newer, "newer chainlab"),
        (foreign, "not a chainlab"),
        (without_a_table, "damaged"),
        (lambda path: path.write_text("Dear diary " * 100), "damaged"),
        (lambda path: path.write_bytes(b"S"), "not a chainlab"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (overwritten(0, bytes(100)), "damaged"),
        (overwritten(3000, b"\xff" * 200), "damaged"),
        (overwritten(4096, bytes(8192)), "damaged"),
    ],
)
@pytest.mark.parametrize(
    "command", [["serve", "--port", "0", "--no-browser"], ["export", "--csv", "out"]], ids=lambda c: c[0]
)
def test_a_newer_or_damaged_database_is_refused_untouched(folder, spoil, message, command, capsys, monkeypatch):
    monkeypatch.chdir(folder)
    spoil(folder / FILE_NAME)
    before = contents(folder)
    with pytest.raises(Refusal):  # first, since a server that started would never return
        Database(folder)
    with pytest.raises(SystemExit, match="2"):
        main([*command, "--data", str(folder)])
    said = capsys.readouterr().err
    assert message in said and "untouched" in said
    assert contents(folder) in (before, before | {LOCK_NAME: b""})


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = ON", "read-only")]
)
def test_a_full_or_read_only_database_stores_nothing_and_recovers(database, pragma, cause):
    db = database.connection
    pupil = joined(db, "Sam")
    db.executescript(f"VACUUM; PRAGMA {pragma}")
    with pytest.raises(Refusal, match=cause), database.transaction(writing=True):
        hand_ins.hand_in(db, pupil, run_of())
    assert hand_in_list.of_class(db, None) == []
    db.executescript("PRAGMA max_page_count = 100000; PRAGMA query_only = OFF")
    with database.transaction(writing=True) as db:
        hand_ins.hand_in(db, pupil, run_of())
    assert len(hand_in_list.of_class(db, None)) == 1


@contextmanager
def ordinary_users_folder():
    """Root may write anywhere, so root acts as nobody for a moment."""
    own = os.geteuid()
    os.seteuid(own or 65534)
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
    finally:
        os.seteuid(own)


def test_a_read_only_folder_can_be_read_and_stores_nothing(upgraded):
    content, trial = upgraded, trial_of(mass_a=2)
    with ordinary_users_folder() as folder:
        (folder / FILE_NAME).write_bytes(content)
        folder.chmod(0o500)
        with locked(folder), closing(Database(folder)) as database:
            with pytest.raises(Refusal, match="could not store that"), database.transaction(writing=True) as db:
                hand_ins.hand_in(db, PUPIL, trial)
            assert len(hand_in_list.of_class(database.connection, None)) == 5
        assert contents(folder) == {FILE_NAME: content}


@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o500, 0o600), (0o700, 0o400), (0o500, 0o400)])
async def test_a_read_only_start_is_warned_of_and_works_once_it_is_writable(upgraded, folder_mode, file_mode):
    content, trial = upgraded, trial_of(mass_a=2)
    with ordinary_users_folder() as folder:
        (folder / FILE_NAME).write_bytes(content)
        (folder / FILE_NAME).chmod(file_mode)
        folder.chmod(folder_mode)
        with school_in(folder) as school:
            assert f"cannot write to {folder}" in school.warning and await school.look_again()
            with pytest.raises(Refusal, match="could not store that"):
                await school.write("hand-ins", hand_ins.hand_in, PUPIL, trial)
            folder.chmod(0o700)
            (folder / FILE_NAME).chmod(0o600)
            assert (await school.write("hand-ins", hand_ins.hand_in, PUPIL, trial)).id == 6
            assert await school.look_again() == ""
            await school.write("deletion", classes.delete_class, 1)
            assert {found.pupil_id for found in await school.read(hand_in_list.of_class, None)} == {2}


def test_an_older_database_in_a_read_only_folder_can_be_exported_but_not_served():
    content = FIXTURE.read_bytes()
    with ordinary_users_folder() as folder:
        (folder / FILE_NAME).write_bytes(content)
        folder.chmod(0o500)
        with pytest.raises(Refusal, match="older chainlab, and cannot be upgraded"):
            Database(folder)
        with closing(Database(folder, create=False)) as database:
            assert len(hand_in_list.of_class(database.connection, None)) == 5
        assert contents(folder) == {FILE_NAME: content}


def test_a_writable_start_gives_no_warning_and_changes_no_byte(folder, upgraded):
    before = contents(folder)
    with school_in(folder) as school:
        assert school.warning == ""
    assert contents(folder) == before


async def test_deleting_leaves_no_byte_in_the_data_folder(tmp_path):
    chance, (trial,) = random.Random(6), works_of(trial_of())
    kinds = "conclusion", "record", "label", "board", "answer", "comment"

    def fill(db):
        pupils = {number: joined(db, f"<{number}>name") for number in range(20)}
        for turn in range(400):  # interleaved, so that rows move between pages
            number = chance.randrange(20)
            words = {name: f"<{number}>{name}" * chance.randrange(1, 60) for name in kinds}
            copy = copy_of(replace(trial, record=words["record"], label=words["label"]), conclusion=words["conclusion"])
            step = StepCopy("", "", None, "", words["board"], (AnswerCopy("", "after", "", words["answer"], 0, None),))
            sent = hand_ins.hand_in(db, pupils[number], replace(copy, steps=[step]), 1)
            for answer_id in (None, turn + 1):
                marks.write(db, sent.id, answer_id, "comment", words["comment"])

    with school_in(tmp_path) as school:
        await school.write("classes", asked, "<question>")
        await school.write("hand-ins", fill)
        for number, pupil in enumerate((await school.read(roster.pupils))[:10]):
            assert f"<{number}>".encode() in b"".join(contents(tmp_path).values())
            await school.write("deletion", roster.delete_pupil, pupil.id)
            assert f"<{number}>".encode() not in b"".join(contents(tmp_path).values())
        await school.write("deletion", classes.delete_class, 1)
        left = b"".join(contents(tmp_path).values())
    assert not any(f">{word}".encode() in left for word in ("name", *kinds)) and b"<question>" not in left


def rows(file, delimiter=","):
    with file.open(encoding="utf-8-sig", newline="") as text:
        return list(csv.DictReader(text, delimiter=delimiter))


def test_export_writes_every_hand_in_with_its_sender(folder, tmp_path):
    before = contents(folder)
    main(["export", "--data", str(folder), "--csv", str(tmp_path / "out")])
    runs, trials = rows(tmp_path / "out/runs.csv"), rows(tmp_path / "out/cart-trials.csv")
    assert [(run["class"], run["pupil"], run["prediction"], run["conclusion"]) for run in runs[::2]] == [
        ("My class", 'Pupil A, "é"', "'=1+1 更快", "It went on past the goal."),
        ("7B", "Pupil B", "It reaches the goal", "It did."),
    ]
    assert (trials[0]["pupil"], trials[0]["velocity_a_after_m_per_s"]) == ('Pupil A, "é"', "-1")
    assert {row["run"] for row in rows(tmp_path / "out/samples.csv")} == {run["run"] for run in runs}
    assert contents(folder) == before


def test_export_can_leave_names_out(folder, tmp_path):
    main(["export", "--data", str(folder), "--csv", str(tmp_path / "out"), "--hide-names", "--semicolons"])
    assert rows(tmp_path / "out/runs.csv", ";")[0]["pupil"] == "Pupil 1"
    assert b"Pupil A" not in b"".join(contents(tmp_path / "out").values())


def test_export_makes_no_database(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["export", "--data", str(tmp_path / "typo"), "--csv", str(tmp_path / "out")])
    assert "no class database" in capsys.readouterr().err and list(tmp_path.iterdir()) == []


def test_an_old_sqlite_is_named_and_no_file_is_blamed(folder, tmp_path, monkeypatch, capsys):
    main(["backup", str(tmp_path / "backup.zip"), "--data", str(folder)])
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    for command in (["export", "--csv", str(tmp_path / "out")], ["restore", str(tmp_path / "backup.zip")]):
        with pytest.raises(SystemExit, match="2"):
            main([*command, "--data", str(folder if command[0] == "export" else tmp_path / "new")])
        assert "needs SQLite 3.35" in (said := capsys.readouterr().err) and "damaged" not in said
    with pytest.raises(Refusal, match=r"needs SQLite 3\.35"):
        Database(tmp_path / "first")

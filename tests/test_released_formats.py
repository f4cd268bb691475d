"""A file of each released format opens whole, with what that release read from it."""

import shutil
from contextlib import closing
from dataclasses import asdict

import pytest

from dashboard.builds import links
from dashboard.classroom import export, handins, register
from dashboard.classroom.database import FILE_NAME, Database
from dashboard.cli import main
from learning import tracefile
from learning.carts import trials
from model import buildfile
from tests.released import FOLDER, assert_holds, of_design, of_tables, of_trace, of_trial, stored

READ = stored("read-1.json")


@pytest.fixture
def folder(tmp_path):
    shutil.copyfile(FOLDER / "classes-1.sqlite", tmp_path / FILE_NAME)
    return tmp_path


@pytest.fixture
def db(folder):
    with closing(Database(folder)) as database:
        yield database.connection


def test_a_build_file_of_version_2():
    assert_holds(of_design(buildfile.loads((FOLDER / "build-2.json").read_bytes())), READ["build"])


def test_a_link_of_version_2():
    packed = (FOLDER / "link-2.txt").read_text(encoding="utf-8").strip().removeprefix("#design=")
    assert_holds(of_design(links.unpack(packed)), READ["build"])


def test_a_trace_file_of_version_1_even_after_it_is_exported_again():
    opened = tracefile.loads((FOLDER / "traces-1.json").read_bytes())
    for traces in (opened, tracefile.loads(tracefile.dumps(opened))):
        assert_holds([of_trace(trace) for trace in traces], READ["traces"])


def test_cart_trials_of_version_1():
    opened = trials.loads((FOLDER / "cart-trials-1.json").read_bytes())
    assert_holds([of_trial(trial) for trial in opened], READ["trials"])


def test_a_database_of_version_1_has_its_classes_and_their_task(db):
    found = [
        asdict(taught) | {"design": taught.design and of_design(buildfile.loads(taught.design))}
        for taught in register.classes(db)
    ]
    assert_holds(found, READ["classes"])


@pytest.mark.parametrize(("key", "pupil"), READ["pupils"].items(), ids=["first", "second"])
def test_a_database_of_version_1_knows_a_pupil_by_their_key(db, key, pupil):
    register.teach(db, pupil["class_id"])
    assert_holds(asdict(register.member(db, key)), pupil)


def test_a_database_of_version_1_has_its_hand_ins(db):
    found = [
        asdict(entry.hand_in)
        | {"record": of_trace(entry.trace()) if entry.hand_in.kind == "run" else of_trial(entry.trial())}
        for entry in export.entries(db, handins.of_class(db, None))
    ]
    assert_holds(found, READ["hand_ins"])


def test_a_database_of_version_1_exports_the_same_cells(folder):
    main(["export", "--data", str(folder), "--csv", str(folder / "out")])
    assert_holds(of_tables(folder / "out"), READ["export"])

"""A file of each released format opens whole, with what that release read from it.

The class database of version 2 is opened through people's pages, in tests/dashboard/storage/test_released_classes.py.
"""

import csv
import json
import shutil
from contextlib import closing
from dataclasses import asdict

import numpy as np
import pytest

from dashboard.builder.saved_builds import links
from dashboard.cli.main import main
from dashboard.storage import classes, devices, hand_in_list, hand_ins, roster
from dashboard.storage.database import FILE_NAME, Database
from learning.carts import trials
from learning.classroom import pictures, work
from learning.classroom.copies import ItemCopy, NotebookCopy
from learning.exports.evidence import run_data
from learning.exports.tables import Table, to_csv
from learning.lessons import lessonfile
from learning.reports.report import lab_report
from learning.results import tablefile
from learning.traces import tracefile
from model.designs import buildfile
from model.errors import Refusal
from model.geometry.board import FLOOR
from model.parts import Pendulum
from tests.released import FOLDER, assert_holds, of_design, of_lesson, of_results, of_tables, of_trace, of_trial, stored

READ, READ_2 = stored("read-1.json"), stored("read-2.json")


@pytest.fixture
def folder(tmp_path):
    shutil.copyfile(FOLDER / "classes-1.sqlite", tmp_path / FILE_NAME)
    return tmp_path


@pytest.fixture
def db(folder):
    with closing(Database(folder)) as database:
        yield database.connection


@pytest.mark.parametrize(("name", "read"), [("build-2.json", READ), ("build-3.json", READ_2)], ids=["2", "3"])
def test_a_build_file(name, read):
    assert_holds(of_design(buildfile.loads((FOLDER / name).read_bytes())), read["build"])


@pytest.mark.parametrize(("name", "read"), [("link-2.txt", READ), ("link-3.txt", READ_2)], ids=["2", "3"])
def test_a_link(name, read):
    packed = (FOLDER / name).read_text(encoding="utf-8").strip().removeprefix("#design=")
    assert_holds(of_design(links.unpack(packed)), read["build"])


@pytest.mark.parametrize(("name", "read"), [("traces-1.json", READ), ("traces-2.json", READ_2)], ids=["1", "2"])
def test_a_trace_file_even_after_it_is_exported_again(name, read):
    opened = tracefile.loads((FOLDER / name).read_bytes())
    for traces in (opened, tracefile.loads(tracefile.dumps(opened))):
        assert_holds([of_trace(trace) for trace in traces], read["traces"])


@pytest.mark.parametrize(
    ("name", "read"), [("cart-trials-1.json", READ), ("cart-trials-2.json", READ_2)], ids=["1", "2"]
)
def test_cart_trials_even_after_they_are_exported_again(name, read):
    opened = trials.loads((FOLDER / name).read_bytes())
    for found in (opened, trials.loads(trials.dumps(opened))):
        assert_holds([of_trial(trial) for trial in found], read["trials"])


def test_a_results_table_of_version_1_even_after_it_is_stored_again():
    opened = tablefile.from_data(stored("results-1.json"))
    for results in (opened, tablefile.from_data(tablefile.to_data(opened))):
        assert_holds(of_results(results), READ_2["results"])


def test_a_lesson_file_of_version_1_even_after_it_is_exported_again():
    opened = lessonfile.loads((FOLDER / "lesson-1.json").read_bytes())
    for lesson in (opened, lessonfile.loads(lessonfile.dumps(opened))):
        assert_holds(of_lesson(lesson), READ_2["lesson"])


def test_a_database_of_version_1_has_its_classes_and_their_task(db):
    def of_task(assignment):
        start = of_design(assignment.lesson.steps[0].design)
        return {"question": assignment.question.ask, "experiment": assignment.library, "design": start}

    unset = {"question": "", "experiment": "", "design": None}
    found = [vars(it) | (of_task(*it.assignments) if it.assignments else unset) for it in classes.with_assignments(db)]
    assert_holds(found, READ["classes"])


@pytest.mark.parametrize(("key", "pupil"), READ["pupils"].items(), ids=["first", "second"])
def test_a_database_of_version_1_knows_a_pupil_by_their_key(db, key, pupil):
    (use,) = devices.uses(db, key)
    assert_holds(asdict(roster.pupil_of(db, use.person_id)), pupil)


def handed_in(db):
    """Each hand-in, oldest first, with its one item and that item's record."""
    for hand_in in sorted(hand_in_list.of_class(db, None), key=lambda it: it.id):
        (item,) = hand_in.items
        yield hand_in, item, hand_ins.records(db, [item.id])[item.id]


def test_a_database_of_version_1_has_its_hand_ins(db):
    read = {"run": of_trace, "trial": of_trial}
    found = [
        item._asdict() | hand_in._asdict() | {"record": read[item.kind](work.opened(item.kind, record))}
        for hand_in, item, record in handed_in(db)
    ]
    assert_holds(found, READ["hand_ins"])


def test_a_database_of_version_1_exports_the_same_cells(folder):
    main(["export", "--data", str(folder), "--csv", str(folder / "out")])
    # The release wrote a resting ball's height with the solver's last digits. Only those may differ.
    path = folder / "out/samples.csv"
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    designs = of_tables(folder / "out")["runs.csv"]["design"]
    for row in rows:
        gap = FLOOR - float(row["y_px"]) - designs[int(row["run"]) - 1]["ball"]["radius"]
        if row["height_px"] == "0":
            assert abs(gap) < 1e-3
            row["height_px"] = repr(gap).removesuffix(".0")
    path.write_bytes(to_csv(Table("samples", list(rows[0]), [list(map(_number, row.values())) for row in rows])))
    assert_holds(of_tables(folder / "out"), READ["export"])


def _number(cell):
    return float(cell) if cell else None


def test_a_trace_of_version_1_has_its_bobs_tracks_and_claims_no_chain():
    traces = tracefile.loads((FOLDER / "traces-1.json").read_bytes())
    run = traces[0].run
    (bob,) = run.design.parts_of(Pendulum)
    angle, spin, track = np.radians(run.angles[bob.id]), np.radians(run.angular_speeds[bob.id]), run.tracks[bob.id]
    assert track.x == pytest.approx(bob.x + bob.length * np.sin(angle))
    assert track.y == pytest.approx(bob.y + bob.length * np.cos(angle))
    assert track.vx == pytest.approx(bob.length * spin * np.cos(angle))
    assert {(event.kind, event.by) for event in run.events} == {("contact", "ball"), ("goal", "ball"), ("fallen", None)}
    assert run_data(traces[0])["measures"]["steps"] is None
    assert json.loads(tracefile.dumps(traces))["traces"][0]["chain"] is None
    report = lab_report(traces)
    assert "did not record what set off what" in report and "chain has" not in report


@pytest.mark.parametrize("key", stored("traces-1.json")["traces"][0])
def test_a_damaged_trace_of_version_1_is_refused(key):
    data = stored("traces-1.json")
    entry = data["traces"][0]
    for damaged in ({name: entry[name] for name in entry if name != key}, entry | {key: [[3]]}):
        with pytest.raises(Refusal, match="Trace 1"):
            tracefile.loads(json.dumps(data | {"traces": [damaged]}))


def old_runs(db):
    found = [(hand_in.pupil_id, item.id, record) for hand_in, item, record in handed_in(db) if item.kind == "run"]
    assert len(found) >= 3
    return found


def taken(db, pupil_id, works):
    return hand_ins.take_file(db, pupil_id, NotebookCopy(list(map(ItemCopy, works))))


def test_a_run_that_was_handed_in_to_version_1_is_not_stored_twice(db):
    before = old_runs(db)
    for pupil_id, _, record in before:
        assert taken(db, pupil_id, work.of_file(record.encode())) == 0
    assert old_runs(db) == before


def test_the_same_design_run_by_the_new_model_is_new_work(db):
    pupil_id, _, record = old_runs(db)[1]
    old = work.opened("run", record)
    fresh = work.of_run(old.run.design, label="Again", prediction=old.prediction, experiment="")
    assert taken(db, pupil_id, [fresh]) == 1


def test_an_imported_trace_of_version_1_is_run_again_and_says_so():
    for ready in work.of_file((FOLDER / "traces-1.json").read_bytes()):
        (trace,) = tracefile.loads(ready.record)
        assert (
            trace.run.model_version != "1"
            and work.OTHER_MODEL in pictures.read(ready.picture, trace.run.design)["notes"]
        )


def test_a_stored_picture_shows_where_its_run_ended(db):
    for _, item_id, record in old_runs(db):
        (row,), run = hand_ins.pictures(db, [item_id]), work.opened("run", record).run
        poses = dict(pictures.read(row["picture"], buildfile.loads(row["setup"]))["poses"])
        assert poses.keys() == {"ball", *run.angles}
        for name, pose in poses.items():
            ended = run.pose(run.design.find(name), -1)
            assert pose == pytest.approx({key: getattr(ended, key) for key in pose}, abs=0.051)

"""Pupils and work for the tests."""

import csv

import presets
from dashboard.cli.main import main
from dashboard.storage import assignments, classes, hand_ins
from learning.carts.trials import Trial
from learning.classroom import work
from learning.classroom.copies import ItemCopy, NotebookCopy
from learning.lessons import lessonfile, questions
from model.carts import Carts


def joined(db, name):
    """The id of a new pupil of the class that the teacher looked at last."""
    seat = "(SELECT count(*) + 1 FROM pupils WHERE class_id = ?1)"
    query = f"INSERT INTO pupils (class_id, seat, name) VALUES (?1, {seat}, ?2)"
    return db.execute(query, [max(classes.every_class(db), key=lambda it: it.turn).id, name]).lastrowid


def copy_of(*works, conclusion=""):
    """A notebook that holds just these."""
    library = works[-1].experiment if works[-1].experiment in presets.NAMES else ""
    return NotebookCopy([ItemCopy(it) for it in works], works[-1].label, conclusion, library=library)


def run_of(values=None, starter="marble-delivery", *, design=None, seconds=None, conclusion="", **words):
    design = design or presets.load(starter).with_values(values or {})
    words = {"label": "Try", "prediction": "", "experiment": starter} | words
    return copy_of(work.of_run(design.with_ending(seconds), **words), conclusion=conclusion)


def trial_of(conclusion="", **changes):
    inputs = {"mass_a": 1, "mass_b": 4, "velocity_a": 5, "velocity_b": 0, "restitution": 0.5} | changes
    trial = Trial.of(Carts(**inputs), id="t", label="Trial 1", prediction="A comes back")
    return copy_of(work.of_trial(trial), conclusion=conclusion)


def works_of(*copies):
    return [item.work for it in copies for item in it.items]


def asked(db, question, design=None, class_id=1):
    """The id of a new assignment."""
    lesson = questions.checked_lesson(questions.typed_question(question), design)
    return assignments.assign(db, class_id, lesson.title, lessonfile.dumps(lesson), 1, is_question=True)


def stored_work(db, item):
    """The trace, trial or table that a hand-in's item holds."""
    return work.opened(item.kind, hand_ins.records(db, [item.id])[item.id])


def exported_by_command(database, *options):
    """By the name of each file, its rows."""
    out = database.path.parent.with_name("out")
    main(["export", "--data", str(database.path.parent), "--csv", str(out), *options])
    return {it.name: list(csv.DictReader(it.read_text(encoding="utf-8-sig").splitlines())) for it in out.iterdir()}

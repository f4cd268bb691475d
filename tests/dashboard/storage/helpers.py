"""Pupils and work for the tests."""

import presets
from dashboard.storage import classes
from learning.carts.trials import Trial
from learning.classroom import work
from learning.classroom.copies import ItemCopy, NotebookCopy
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

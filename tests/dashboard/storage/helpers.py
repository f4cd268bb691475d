"""Pupils and work for the tests."""

import presets
from dashboard.storage import classes
from learning.carts.trials import Trial
from learning.classroom import work
from model.carts import Carts


def joined(db, name):
    """The id of a new pupil of the class being taught."""
    seat = "(SELECT count(*) + 1 FROM pupils WHERE class_id = ?1)"
    query = f"INSERT INTO pupils (class_id, seat, name) VALUES (?1, {seat}, ?2)"
    return db.execute(query, [classes.current_class(db).id, name]).lastrowid


def run_of(values=None, starter="marble-delivery", *, design=None, seconds=None, conclusion="", **words):
    design = design or presets.load(starter).with_values(values or {})
    words = {"label": "Try", "prediction": "", "experiment": starter} | words
    return work.of_run(design.with_ending(seconds), **words).concluded(conclusion)


def trial_of(conclusion="", **changes):
    inputs = {"mass_a": 1, "mass_b": 4, "velocity_a": 5, "velocity_b": 0, "restitution": 0.5} | changes
    return work.of_trial(Trial.of(Carts(**inputs), id="t", label="Trial 1", prediction="A comes back")).concluded(
        conclusion
    )

"""Pupils and work for the tests."""

import secrets

import presets
from dashboard.classroom import classes, register, work
from learning.carts.trials import Trial
from model.carts import Carts


def joined(db, name):
    """The key of a new pupil."""
    key = secrets.token_hex(12)
    register.join(db, classes.current_class(db).code, name, key)
    return key


def run_of(values=None, starter="marble-delivery", *, design=None, seconds=None, **words):
    design = design or presets.load(starter).with_values(values or {})
    words = {"label": "Try", "prediction": "", "experiment": starter, "conclusion": ""} | words
    return work.of_run(design.with_ending(seconds), **words)


def trial_of(conclusion="", **changes):
    inputs = {"mass_a": 1, "mass_b": 4, "velocity_a": 5, "velocity_b": 0, "restitution": 0.5} | changes
    return work.of_trial(Trial.of(Carts(**inputs), id="t", label="Trial 1", prediction="A comes back"), conclusion)

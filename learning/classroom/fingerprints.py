"""What tells that two pieces of work are the same. They are stored, so a change needs a step of the database."""

import hashlib
import json
from dataclasses import astuple
from typing import Any

import presets
from learning.carts.trials import Trial
from learning.results.table import Results
from model.designs.design import Design
from model.fields import Declared


def run_fingerprint(design: Design, prediction: str, experiment: str, model_version: str) -> str:
    """It leaves out values that are at their defaults, so that a field which a later release adds changes nothing."""

    def chosen(thing: Declared) -> dict[str, object]:
        fields = thing.fields().items()
        return {name: value for name, field in fields if (value := getattr(thing, name)) != field.default}

    things = [(thing.kind, chosen(thing)) for thing in design.things]
    return _fingerprint(chosen(design) | {"name": ""}, things, prediction, known_experiment(experiment), model_version)


def trial_fingerprint(trial: Trial) -> str:
    return _fingerprint(trial.carts.values(), trial.prediction, *([trial.errors.values()] if trial.errors else ()))


def table_fingerprint(results: Results) -> str:
    return _fingerprint(results.seed, [astuple(row) for row in results.rows], astuple(results.plot))


def copy_fingerprint(*contents: object) -> str:
    """Of a whole hand-in."""
    return _fingerprint(*contents)


def known_experiment(experiment: str) -> str:
    return experiment if experiment in presets.NAMES else ""


def _fingerprint(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()

"""A kept trial: five inputs, the results as they were recorded, and what a pupil said about them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from learning.exports.tables import Cell, Table
from learning.traces.trace import LONGEST_LABEL, LONGEST_PREDICTION, checked_text, text_shape
from model import filekinds
from model.buildfile import LARGEST_FILE, parse_json
from model.carts import MODEL_VERSION, Carts
from model.errors import Refusal, quote
from model.fields import Quantity
from model.migrations import HEADING, Steps, migrate
from model.schema import Schema, list_of, record

RECORD_FORMAT = "cart-trial"
FILE_FORMAT = filekinds.TRIALS
VERSION = 1
RECORD_MIGRATIONS: Steps = {}
FILE_MIGRATIONS: Steps = {}
MOST_TRIALS = 200

_INPUT_COLUMNS = {
    "mass_a": "mass_a_kg",
    "mass_b": "mass_b_kg",
    "velocity_a": "velocity_a_before_m_per_s",
    "velocity_b": "velocity_b_before_m_per_s",
    "restitution": "restitution",
}
_RESULT_COLUMNS = {
    "collides": "collides",
    "velocity_a": "velocity_a_after_m_per_s",
    "velocity_b": "velocity_b_after_m_per_s",
    "impulse": "impulse_on_b_n_s",
    "momentum_before": "momentum_before_kg_m_per_s",
    "momentum_after": "momentum_after_kg_m_per_s",
    "energy_before": "energy_before_j",
    "energy_after": "energy_after_j",
    "energy_lost": "energy_lost_j",
}

_RECORD = Schema(
    record(
        {
            **HEADING,
            "id": text_shape("id", LONGEST_LABEL),
            "label": text_shape("label", LONGEST_LABEL),
            "prediction": text_shape("prediction", LONGEST_PREDICTION),
            "model_version": text_shape("model version", LONGEST_LABEL),
            "inputs": record(Carts.shapes()),
            "results": record(dict.fromkeys(_RESULT_COLUMNS, Quantity().shape) | {"collides": bool}),
        }
    )
)
_FILE = Schema(record({**HEADING, "trials": list_of(dict, "Trial", most=MOST_TRIALS)}))
"""Each trial is a `_RECORD` once it has been brought from its own version to today's."""


@dataclass(frozen=True)
class Trial:
    id: str
    label: str
    prediction: str
    carts: Carts
    results: Mapping[str, float | bool]
    model_version: str

    def __post_init__(self) -> None:
        checked_text(self.id, "id", LONGEST_LABEL)
        checked_text(self.label, "label", LONGEST_LABEL)
        checked_text(self.prediction, "prediction", LONGEST_PREDICTION)
        checked_text(self.model_version, "model version", LONGEST_LABEL)

    @classmethod
    def of(cls, carts: Carts, *, id: str = "", label: str = "", prediction: str = "") -> Self:
        """A trial with the results of today's model."""
        return cls(id, label, prediction, carts, carts.collision().results(), MODEL_VERSION)

    @classmethod
    def from_record(cls, data: object, what: str = "The trial") -> Self:
        """The trial in a stored record, with the results that it holds, or a Refusal."""
        kept = _RECORD.read(migrate(data, RECORD_FORMAT, VERSION, RECORD_MIGRATIONS, what), what)
        carts = Carts(**kept["inputs"])
        return cls(kept["id"], kept["label"], kept["prediction"], carts, kept["results"], kept["model_version"])

    def recalculated(self) -> Self:
        """This trial with the results worked out here, for one that came from someone else's browser."""
        return self.of(self.carts, id=self.id, label=self.label, prediction=self.prediction)

    def to_record(self) -> dict[str, Any]:
        return {
            "format": RECORD_FORMAT,
            "version": VERSION,
            "id": self.id,
            "label": self.label,
            "prediction": self.prediction,
            "model_version": self.model_version,
            "inputs": self.carts.values(),
            "results": dict(self.results),
        }


def dumps(trials: Iterable[Trial]) -> str:
    content = {"format": FILE_FORMAT, "version": VERSION, "trials": [trial.to_record() for trial in trials]}
    return json.dumps(content, indent=2, ensure_ascii=False) + "\n"


def loads(content: bytes | str) -> list[Trial]:
    """Every trial in a file, or a Refusal that names what is wrong with it."""
    filekinds.refuse_other_kinds(content, FILE_FORMAT)
    if len(content) > LARGEST_FILE:
        raise Refusal("The file is over 1 MB, which is too large for a file of trials.")
    file = migrate(parse_json(content), FILE_FORMAT, VERSION, FILE_MIGRATIONS)
    trials: dict[str, Trial] = {}
    for number, data in enumerate(_FILE.read(file, "The file")["trials"], 1):
        trial = Trial.from_record(data, f"Trial {number}")
        if trials.setdefault(trial.id, trial) is not trial:
            raise Refusal(f"Trial {number}: the id {quote(trial.id)} is taken by an earlier trial.")
    return list(trials.values())


def trials_table(trials: Sequence[Trial], extra: Mapping[str, Sequence[Cell]] | None = None) -> Table:
    """One row a trial. `extra` adds columns, such as the pupil, each with a cell for every trial."""
    extra = extra or {}
    columns = ["trial", *extra, "label", "prediction", *_INPUT_COLUMNS.values(), *_RESULT_COLUMNS.values()]
    rows = (
        [
            index + 1,
            *(cells[index] for cells in extra.values()),
            trial.label,
            trial.prediction,
            *(getattr(trial.carts, name) for name in _INPUT_COLUMNS),
            *(trial.results[name] for name in _RESULT_COLUMNS),
            trial.model_version,
        ]
        for index, trial in enumerate(trials)
    )
    return Table("cart-trials", [*columns, "model_version"], rows)

"""A kept trial: five inputs, the results as they were recorded, and what a pupil said about them."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from learning.exports.tables import Cell, Table
from learning.traces.trace import LONGEST_LABEL, LONGEST_PREDICTION, checked_text
from model import filekinds
from model.buildfile import LARGEST_FILE, as_object, parse_json
from model.carts import MODEL_VERSION, Carts
from model.errors import Refusal, quote
from model.fields import Quantity, refuse_unknown
from model.migrations import Steps, migrate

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
_RECORD_FIELDS = ("format", "version", "id", "label", "prediction", "model_version", "inputs", "results")
_ANY_NUMBER = Quantity()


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
    def from_record(cls, data: object) -> Self:
        """The trial in a stored record, with the results that it holds, or a Refusal."""
        record = migrate(as_object(data, "The trial"), RECORD_FORMAT, VERSION, RECORD_MIGRATIONS)
        _whole(record, _RECORD_FIELDS, "The trial")
        carts = Carts(**_whole(record["inputs"], _INPUT_COLUMNS, "The trial's inputs"))
        results = _whole(record["results"], _RESULT_COLUMNS, "The trial's results")
        checked = {name: _result(name, results[name]) for name in _RESULT_COLUMNS}
        return cls(record["id"], record["label"], record["prediction"], carts, checked, record["model_version"])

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
    data = migrate(as_object(parse_json(content), "The file"), FILE_FORMAT, VERSION, FILE_MIGRATIONS)
    return from_records(_whole(data, ("format", "version", "trials"), "The file")["trials"])


def from_records(records: object) -> list[Trial]:
    if not isinstance(records, list):
        raise Refusal(f"The file: trials is {quote(records)}; it must be a list in square brackets.")
    if len(records) > MOST_TRIALS:
        raise Refusal(f"There are {len(records)} trials; at most {MOST_TRIALS} are allowed.")
    trials: dict[str, Trial] = {}
    for number, record in enumerate(records, 1):
        try:
            trial = Trial.from_record(record)
        except Refusal as refusal:
            raise Refusal(f"Trial {number}: {refusal}") from None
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


def _whole(data: object, names: Collection[str], owner: str) -> dict[str, Any]:
    """An object with exactly these fields: a missing one must not turn into a default."""
    values = as_object(data, owner)
    refuse_unknown(values, names, owner)
    for name in names:
        if name not in values:
            raise Refusal(f"{owner}: {name} is missing.")
    return values


def _result(name: str, value: object) -> float | bool:
    if name == "collides":
        if isinstance(value, bool):
            return value
        raise Refusal(f"The trial's results: collides is {quote(value)}; it must be true or false.")
    number = _ANY_NUMBER.checked(value)
    if number is None:
        raise Refusal(f"The trial's results: {name} is {quote(value)}; it must be {_ANY_NUMBER.allowed}.")
    return number

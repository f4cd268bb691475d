"""A kept trial: inputs or measurements, the results as they were recorded, and what a pupil said about them."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

from learning.carts import real
from learning.exports.tables import Cell, Table
from learning.traces.trace import LONGEST_LABEL, LONGEST_PREDICTION, checked_text, text_shape
from model.carts import MODEL_VERSION, Carts, Explosion, Measurements, Uncertainties
from model.designs.buildfile import LARGEST_FILE, parse_json
from model.errors import Refusal, quote
from model.fields import Quantity
from model.formats import kinds
from model.formats.migrations import HEADING, Steps, migrate
from model.formats.schema import Schema, by_tag, list_of, record
from model.language.messages import Message

RECORD_FORMAT = "cart-trial"
FILE_FORMAT = kinds.TRIALS
VERSION = 2
RECORD_MIGRATIONS: Steps = {1: lambda old: {"kind": "model", **old}}
FILE_MIGRATIONS: Steps = {1: lambda old: old}
MOST_TRIALS = 200
_DEFAULT_LABEL = re.compile(r"Trial ([1-9][0-9]{0,5})")
"""How files and the database spell the number of a trial that has no name of its own, in any language."""

_THE_TRIAL = Message("The trial")

Setup = Carts | Explosion | Measurements
KINDS: dict[str, type[Setup]] = {"model": Carts, "explosion": Explosion, "real": Measurements}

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
_LAST_COLUMNS = (
    "kind",
    "centre_of_mass_before_m_per_s",
    "centre_of_mass_after_m_per_s",
    "momentum_kept",
    "momentum_uncertainty_kg_m_per_s",
    *(f"mass_{who}_uncertainty_kg" for who in "ab"),
    *(f"velocity_{who}_{moment}_uncertainty_m_per_s" for moment in ("before", "after") for who in "ab"),
    "warnings",
)

_RECORD = Schema(
    by_tag(
        "kind",
        *(
            record(
                {
                    **HEADING,
                    "id": text_shape("id", LONGEST_LABEL),
                    "label": text_shape("label", LONGEST_LABEL),
                    "prediction": text_shape("prediction", LONGEST_PREDICTION),
                    "model_version": text_shape("model version", LONGEST_LABEL),
                    "kind": Literal[name],
                    "inputs": record(kind.shapes()),
                    **({"uncertainties": record(Uncertainties.shapes())} if kind is Measurements else {}),
                    "results": record(dict.fromkeys(_RESULT_COLUMNS, Quantity().shape) | {"collides": bool}),
                },
                optional=["uncertainties"],
            )
            for name, kind in KINDS.items()
        ),
    )
)
_FILE = Schema(record({**HEADING, "trials": list_of(dict, Message("Trial"), most=MOST_TRIALS)}))
"""Each trial is a `_RECORD` once it has been brought from its own version to today's."""


def default_label(number: int) -> str:
    return Message("Trial {number}", number=number)


def number_in(label: str) -> int:
    """That of a stored default label, or else 0."""
    return int(found[1]) if (found := _DEFAULT_LABEL.fullmatch(label)) else 0


def shown_label(label: str) -> str:
    """A stored default label is in its reader's language. Any other is its writer's own text."""
    return default_label(number) if (number := number_in(label)) else label


@dataclass(frozen=True)
class Trial:
    id: str
    label: str
    prediction: str
    carts: Setup
    results: Mapping[str, float | bool]
    model_version: str
    errors: Uncertainties | None = None
    """Of a real trial, if they are known."""
    is_covered: bool = False
    """Whether a lesson covers its verdict. That is not stored."""

    def __post_init__(self) -> None:
        checked_text(self.id, "id", LONGEST_LABEL)
        checked_text(self.label, "label", LONGEST_LABEL)
        checked_text(self.prediction, "prediction", LONGEST_PREDICTION)
        checked_text(self.model_version, "model version", LONGEST_LABEL)
        object.__setattr__(self, "label", shown_label(self.label))

    @property
    def kind(self) -> str:
        return next(name for name, kind in KINDS.items() if isinstance(self.carts, kind))

    @property
    def start(self) -> dict[str, float | None]:
        """Under the names of the lab's five inputs. An explosion has no restitution."""
        if isinstance(self.carts, Carts):
            return self.carts.values()
        collision = self.carts.collision()
        (a, b), restitution = collision.before, real.restitution_of(collision)
        values = a.mass, b.mass, a.velocity, b.velocity, restitution
        return {name: None if it is None else float(it) for name, it in zip(_INPUT_COLUMNS, values, strict=True)}

    @property
    def momentum(self) -> real.Momentum | None:
        """The verdict on a real trial, unless it is covered."""
        is_judged = isinstance(self.carts, Measurements) and not self.is_covered
        return real.momentum_of(self.carts.collision(), self.errors) if is_judged else None

    @property
    def warnings(self) -> list[str]:
        """What cannot be right in a real trial, apart from momentum."""
        return real.problems_of(self.carts.collision()) if isinstance(self.carts, Measurements) else []

    @classmethod
    def of(
        cls, carts: Setup, errors: Uncertainties | None = None, *, id: str = "", label: str = "", prediction: str = ""
    ) -> Self:
        """A trial with the results of today's model."""
        return cls(id, label, prediction, carts, carts.collision().results(), MODEL_VERSION, errors)

    @classmethod
    def from_record(cls, data: object, what: str = _THE_TRIAL) -> Self:
        """The trial in a stored record, with the results that it holds, or a Refusal."""
        kept = _RECORD.read(migrate(data, RECORD_FORMAT, VERSION, RECORD_MIGRATIONS, what), what)
        carts = KINDS[kept["kind"]](**kept["inputs"])
        errors = Uncertainties(**kept["uncertainties"]) if "uncertainties" in kept else None
        return cls(kept["id"], kept["label"], kept["prediction"], carts, kept["results"], kept["model_version"], errors)

    def recalculated(self) -> Self:
        """This trial with the results worked out here, for one that came from someone else's browser."""
        return self.of(self.carts, self.errors, id=self.id, label=self.label, prediction=self.prediction)

    def to_record(self) -> dict[str, Any]:
        return {
            "format": RECORD_FORMAT,
            "version": VERSION,
            "id": self.id,
            "label": self.label,
            "prediction": self.prediction,
            "model_version": self.model_version,
            "kind": self.kind,
            "inputs": self.carts.values(),
            **({"uncertainties": self.errors.values()} if self.errors else {}),
            "results": dict(self.results),
        }


def dumps(trials: Iterable[Trial]) -> str:
    content = {"format": FILE_FORMAT, "version": VERSION, "trials": [trial.to_record() for trial in trials]}
    return json.dumps(content, indent=2, ensure_ascii=False) + "\n"


def loads(content: bytes | str) -> list[Trial]:
    """Every trial in a file, or a Refusal that names what is wrong with it."""
    kinds.refuse_other_kinds(content, FILE_FORMAT)
    if len(content) > LARGEST_FILE:
        raise Refusal("The file is over 1 MB, which is too large for a file of trials.")
    file = migrate(parse_json(content), FILE_FORMAT, VERSION, FILE_MIGRATIONS)
    trials: dict[str, Trial] = {}
    for number, data in enumerate(_FILE.read(file, Message("The file"))["trials"], 1):
        trial = Trial.from_record(data, default_label(number))
        if trials.setdefault(trial.id, trial) is not trial:
            raise Refusal(
                "Trial {number}: the id {typed} is taken by an earlier trial.", number=number, typed=quote(trial.id)
            )
    return list(trials.values())


def trials_table(trials: Sequence[Trial], extra: Mapping[str, Sequence[Cell]] | None = None, first: int = 1) -> Table:
    """One row a trial. `extra` adds columns, such as the pupil, each with a cell for every trial."""
    extra = extra or {}
    columns = ["trial", *extra, "label", "prediction", *_INPUT_COLUMNS.values(), *_RESULT_COLUMNS.values()]
    rows = (
        [
            first + index,
            *(cells[index] for cells in extra.values()),
            trial.label,
            trial.prediction,
            *map(trial.start.get, _INPUT_COLUMNS),
            *(trial.results[name] for name in _RESULT_COLUMNS),
            trial.model_version,
            *_last_cells(trial),
        ]
        for index, trial in enumerate(trials)
    )
    return Table("cart-trials", [*columns, "model_version", *_LAST_COLUMNS], rows)


def _last_cells(trial: Trial) -> list[Cell]:
    collision, momentum = trial.carts.collision(), trial.momentum
    return [
        trial.kind,
        float(collision.before.centre_velocity),
        float(collision.after.centre_velocity),
        momentum.conserved if momentum else None,
        float(momentum.margin) if momentum else None,
        *(getattr(trial.errors, name, None) for name in Uncertainties.fields()),
        " ".join(trial.warnings),
    ]


def setup_of(values: Mapping[str, float]) -> Setup:
    """Of whichever kind has these fields."""
    return next((kind for kind in KINDS.values() if kind.fields().keys() == values.keys()), Carts)(**values)

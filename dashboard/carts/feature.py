"""The cart lab's requests. It keeps no state: the browser holds the inputs and the trials."""

from dataclasses import replace
from typing import Any

from dashboard.carts.figures import restitution_figures
from dashboard.shell.feature import Feature, request
from dashboard.workbench.packing import uploaded
from learning.carts import derivation, lab, real, trials
from learning.carts.numbers import read_typed
from learning.carts.trials import Trial
from learning.exports.filenames import file_name
from learning.exports.tables import to_csv
from learning.traces.trace import LONGEST_LABEL, LONGEST_PREDICTION
from model.carts import Carts, Measurements
from model.errors import Refusal


class CartLab(Feature):
    folder = "carts"

    @classmethod
    def template_values(cls) -> dict[str, object]:
        values = {
            "fields": Carts.fields(),
            "start": lab.typed_inputs(Carts()),
            "cases": {name: lab.typed_inputs(carts) for name, carts in lab.CASES.items()},
            "measurements": Measurements.fields(),
            "steps": derivation.STEPS,
            "longest_label": LONGEST_LABEL,
            "longest_prediction": LONGEST_PREDICTION,
            "most_trials": trials.MOST_TRIALS,
        }
        return {"cart_lab": values}

    @request
    def collide(self, typed: dict[str, object]) -> object:
        return lab.lab_view(read_typed(Carts, typed))

    @request
    def figures(self) -> object:
        return restitution_figures()

    @request
    def check_real(self, typed: dict[str, object]) -> object:
        return real.check(read_typed(Measurements, typed).collision())

    @request
    def record(self, typed: dict[str, object], id: str, label: str, prediction: str) -> object:
        return Trial.of(read_typed(Carts, typed), id=id, label=label, prediction=prediction).to_record()

    @request
    def rename(self, record: dict[str, Any], label: str) -> object:
        return replace(Trial.from_record(record), label=label).to_record()

    @request
    def rows(self, records: list[object]) -> object:
        """A row for each record, or the reason why it cannot be read: one such record must not hide the others."""
        rows: list[dict[str, object]] = []
        previous = None
        for record in _limited(records):
            try:
                trial = Trial.from_record(record)
            except Refusal as refusal:
                rows.append({"problem": str(refusal)})
                continue
            rows.append(lab.trial_row(trial, previous))
            previous = trial
        return rows

    @request
    def export_csv(self, records: list[object], semicolons: bool) -> object:
        table = trials.trials_table(trials.from_records(records))
        return {"name": file_name(table.name, ".csv"), "content": to_csv(table, semicolons=semicolons)}

    @request
    def export_file(self, records: list[object]) -> object:
        return {"name": file_name(trials.FILE_FORMAT, ".json"), "content": trials.dumps(trials.from_records(records))}

    @request
    def import_file(self, content: str) -> object:
        return [trial.to_record() for trial in trials.loads(uploaded(content))]


def _limited(records: list[object]) -> list[object]:
    # Two tabs that keep trials at once can overfill the shelf a little, and the table is the way to remove some.
    if len(records) > 2 * trials.MOST_TRIALS:
        raise Refusal(f"There are {len(records)} trials; at most {trials.MOST_TRIALS} are allowed.")
    return records

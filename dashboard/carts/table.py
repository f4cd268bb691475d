"""The table of kept trials, and its files."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd
import panel as pn

from dashboard.carts.kept import KeptTrials
from dashboard.exports.views import TableFiles
from dashboard.shell import widgets
from dashboard.shell.files import File, Upload, download
from dashboard.shell.page import Page
from dashboard.shell.templates import templates
from dashboard.shell.view import View, follows
from dashboard.visit.state import uses
from learning.carts import trials
from learning.carts.lab import trial_row
from learning.exports.filenames import file_name
from learning.traces.trace import LONGEST_LABEL
from model.buildfile import LARGEST_FILE
from model.errors import Refusal


class _Column(NamedTuple):
    title: str
    unit: str = ""
    classes: str = "number"
    least_width: int = 92
    growth: int = 1

    @property
    def label(self) -> str:
        """On a narrow screen it stands over each cell."""
        return f"{self.title} ({self.unit})" if self.unit else self.title


_CELLS: Any = templates.get_template("carts/cells.html").module
_COLUMNS = {
    "name": _Column("Trial", classes="name", least_width=120, growth=2),
    "mass_a": _Column("Mass of A", "kg", "number cart-a"),
    "mass_b": _Column("Mass of B", "kg", "number cart-b"),
    "velocity_a": _Column("A before", "m/s", "number cart-a"),
    "velocity_b": _Column("B before", "m/s", "number cart-b"),
    "restitution": _Column("Restitution", least_width=96),
    "result_velocity_a": _Column("A after", "m/s", "number result cart-a"),
    "result_velocity_b": _Column("B after", "m/s", "number result cart-b"),
    "result_momentum_after": _Column("Momentum", "kg m/s", "number result", 100),
    "result_energy_lost": _Column("Energy lost", "J", "number result", 100),
    "prediction": _Column("Prediction", classes="prediction", least_width=160, growth=4),
    "actions": _Column("Actions", classes="actions", least_width=96, growth=0),
}
_LABELS = [column.label for column in _COLUMNS.values()]


class TrialsTable(View):
    mount = "cart-trials"
    template = "carts/trials.html"

    kept = uses(KeptTrials)

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.upload = Upload(self, self.take_in, accept=".json,application/json", megabytes=LARGEST_FILE / 1e6)

    @cached_property
    def table(self) -> pn.widgets.Tabulator:
        """Made with the first trial."""
        columns = [
            {"field": it.label, "cssClass": it.classes, "minWidth": it.least_width, "widthGrow": it.growth}
            for it in _COLUMNS.values()
        ]
        return widgets.table(
            pd.DataFrame(columns=_LABELS),
            "assets/carts/trials.widget.css",
            css_classes=["stacked"],
            titles={it.label: f"<span>{it.title}</span> <small>{it.unit}</small>" for it in _COLUMNS.values()},
            formatters=dict.fromkeys(_LABELS, widgets.HTML),
            sortable=False,
            configuration={"columns": columns},
        )

    def put_in_lab(self, item_id: str) -> None:
        place = self.kept.put_in_lab(item_id)
        self.reveal(f"#{place}")
        self.focus(f"#{place} input")

    def remove(self, item_id: str) -> None:
        self.kept.remove(item_id)
        self._stay_in_row(item_id)

    def restore(self, item_id: str) -> None:
        self.kept.restore(item_id)
        self._stay_in_row(item_id)

    async def download_csv(self) -> None:
        kept = self.kept.readable()
        await self.page.view(TableFiles).download("cart-trials", lambda: [trials.trials_table(kept)], several=False)

    async def export(self) -> None:
        await download(self.page, file_name(trials.FILE_FORMAT, ".json"), await self.kept.export())

    async def take_in(self, files: list[File]) -> None:
        await self.kept.take_in(files[0].content)

    def _stay_in_row(self, item_id: str) -> None:
        """Remove and Undo take each other's place, and the keyboard's focus."""
        self.focus(f'[data-trial="{_key(item_id)}"] button:last-child')

    @follows("kept.items")
    def _draw(self) -> None:
        if self.kept.items:
            cells = [[str(row.get(name, "")) for name in _COLUMNS] for row in self._rows()]
            widgets.show(self.table, pd.DataFrame(cells, columns=_LABELS))

    def _rows(self) -> Iterator[dict[str, object]]:
        kept, controls, previous = self.kept, self.controls("rows"), None
        for item in kept.items:
            key = _key(item.id)
            renaming = controls.entry(kept.rename, item.id, value=item.name, on="change")
            name, remove = _CELLS.name(item, renaming, LONGEST_LABEL), controls.press(self.remove, item.id)
            if item.removed_at:
                undo = _CELLS.undo(key, controls.press(self.restore, item.id))
                yield {"name": name, "prediction": _CELLS.removed(), "actions": undo}
                continue
            try:
                trial = kept.trial(item)
            except Refusal as why:  # One such trial must not hide the others.
                yield {"name": name, "prediction": _CELLS.unread(why), "actions": _CELLS.actions(key, None, remove)}
                continue
            row, previous = trial_row(trial, previous), trial
            yield {
                "name": name + _CELLS.kind(row["kind"], row["kept"]),
                **{field: _CELLS.input(text, field in row["changed"]) for field, text in row["inputs"].items()},
                **{f"result_{field}": text for field, text in row["results"].items()},
                "result_momentum_after": _CELLS.momentum(
                    row["results"]["momentum_after"], row["momentum_before"] if row["kind"] == "real" else ""
                ),
                "result_energy_lost": _CELLS.lost(row["results"]["energy_lost"], row["collides"]),
                "prediction": _CELLS.words(trial.prediction),
                "actions": _CELLS.actions(key, controls.press(self.put_in_lab, item.id), remove),
            }


def _key(item_id: str) -> str:
    """Safe in a selector."""
    return item_id.encode().hex()

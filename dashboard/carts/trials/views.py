"""The table of kept trials, and its files."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from dashboard.carts.cover import CartCover
from dashboard.carts.trials.state import KeptTrials
from dashboard.session.state import uses
from dashboard.storage.locker import Item
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.files import File, Upload, download
from dashboard.ui.page import Page
from dashboard.ui.view import View
from learning.carts import trials
from learning.carts.lab import trial_row
from learning.exports.filenames import file_name
from learning.traces.trace import LONGEST_LABEL
from model.designs.buildfile import LARGEST_FILE
from model.errors import Refusal


class _Row(NamedTuple):
    item: Item
    key: str
    numbers: dict[str, Any] | None = None
    """None for a trial that is removed or cannot be read."""
    prediction: str = ""
    problem: str = ""


class TrialsTable(View):
    mount = "cart-trials"
    template = "carts/trials/trials.html"
    longest_label, shown_label = LONGEST_LABEL, staticmethod(trials.shown_label)

    kept = uses(KeptTrials)
    cover = uses(CartCover)

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.upload = Upload(self, self.take_in, accept=".json,application/json", megabytes=LARGEST_FILE / 1e6)

    def rows(self) -> Iterator[_Row]:
        previous = None
        for item in self.kept.items:
            if item.removed_at:
                yield _Row(item, _key(item.id))
                continue
            try:
                trial = self.kept.trial(item)
            except Refusal as why:  # One such trial must not hide the others.
                yield _Row(item, _key(item.id), problem=str(why))
                continue
            yield _Row(item, _key(item.id), trial_row(trial, previous), trial.prediction)
            previous = trial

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
        await self.page.view(TableDownloads).download("cart-trials", lambda: [trials.trials_table(kept)], several=False)

    async def export(self) -> None:
        await download(self.page, file_name(trials.FILE_FORMAT, ".json"), await self.kept.export())

    async def take_in(self, files: list[File]) -> None:
        await self.kept.take_in(files[0].content)

    def _stay_in_row(self, item_id: str) -> None:
        """Remove and Undo take each other's place, and the keyboard's focus."""
        self.focus(f'#cart-trials [data-key="{_key(item_id)}"] button:last-child')


def _key(item_id: str) -> str:
    """Safe in a selector."""
    return item_id.encode().hex()

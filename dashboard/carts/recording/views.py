"""A sensor's file: its columns, its plots and its verdict."""

from math import isfinite

import param

from dashboard.carts.cover import CartCover
from dashboard.carts.recording.figures import RecordingPlots
from dashboard.carts.recording.state import CheckedRecording, OpenRecording
from dashboard.carts.transfer import try_on_board
from dashboard.carts.trials.state import KeptTrials
from dashboard.session.state import uses
from dashboard.ui.files import File, Upload
from dashboard.ui.page import Page
from dashboard.ui.view import View, follows
from learning.carts import real
from learning.recordings import reading
from learning.recordings.cells import MOST_MEGABYTES
from learning.recordings.headings import UNITS

_PREVIEW_ROWS = 4


class RecordingView(View):
    mount = "cart-recording"
    template = "carts/recording/recording.html"
    units, velocities = tuple(UNITS), staticmethod(real.velocities)

    recording = uses(OpenRecording)
    cover = uses(CartCover)
    settings_shown = param.Boolean()

    def __init__(self, page: Page) -> None:
        self.plots: RecordingPlots | None = None
        super().__init__(page)
        self.upload = Upload(self, self.take_in, accept=".csv,.tsv,.txt,.xlsx,.dat", megabytes=MOST_MEGABYTES)

    @property
    def preview(self) -> list[list[str]]:
        take = self.recording.take
        return [
            [self.reader.digits(f"{it:g}") if isfinite(it) else "" for it in row]
            for row in take.numbers[:_PREVIEW_ROWS, take.own]
        ]

    def notes(self, judged: CheckedRecording | None) -> list[str]:
        motion, found = self.recording.analysis.motion, self.recording.analysis.reading
        conserved = judged.check.momentum.conserved if judged and not self.cover.is_on else None
        return reading.notes_on(motion, found, conserved) if motion and found else []

    def figures(self) -> RecordingPlots:
        """Made with the first recording."""
        if self.plots is None:
            self.plots = RecordingPlots(self.recording.move)
            self._draw()
        return self.plots

    async def take_in(self, files: list[File]) -> None:
        await self.recording.open(*files[0])

    async def keep(self) -> None:
        judged = await self.recording.result()
        await self.session.state(KeptTrials).keep_other(judged.measured, judged.errors, judged.source)

    async def try_on_board(self) -> None:
        self.reveal(try_on_board(self.session, (await self.recording.result()).measured.collision()))

    @param.depends("recording.analysis", watch=True, on_init=True)
    def _ask(self) -> None:
        self.settings_shown = self.settings_shown or self.recording.analysis.is_unclear

    @follows("recording.analysis", "recording.weighed")
    def _draw(self) -> None:
        if self.plots:
            self.plots.show(self.recording.analysis, self.recording.shown_ends, self.recording.judged)

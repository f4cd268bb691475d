import inspect
from collections.abc import Callable

import param

import presets
from dashboard.builder.board import figures
from dashboard.builder.board.kinds import fields, kinds, palette
from dashboard.builder.board.messages import Gesture, Press
from dashboard.builder.board.scene import scene_of
from dashboard.builder.board.story import Story
from dashboard.builder.board.transfer import NextPiece, first_piece
from dashboard.builder.editor.state import PartEditor
from dashboard.builder.workbench.history import History, step_of
from dashboard.builder.workbench.packing import pack
from dashboard.builder.workbench.run_memory import RunMemory
from dashboard.builder.workbench.state import Workbench
from dashboard.session.state import uses
from dashboard.ui.component import Component
from dashboard.ui.page import Page
from dashboard.ui.view import BaseView, follows
from model.designs.design import DEFAULT_SECONDS, LONGEST_SECONDS
from model.errors import Refusal
from model.geometry import board
from model.language import amounts
from model.language.reader import Reader
from model.runs.run import DEFAULT_RATE
from model.units import IN_SI


class Board(Component):
    """It draws, plays and takes gestures in the browser. Its bytes are made by `pack`, and empty for none.

    `run`, `overlays`, `replay` and `forces` hold only a `first_piece`.
    """

    scene = param.Bytes(b"", doc="The starting design.")
    attempt = param.String(doc="The id of the run that belongs on the board, even while it is being worked out.")
    run = param.Bytes(b"", doc="That run's samples and log.")
    story = param.Bytes(b"", doc="Its guidance and its chain, which the board holds back until their time.")
    overlays = param.Bytes(b"", doc="The compared runs.")
    ghost = param.String(doc="The id of an earlier run to show faintly, which the board has played or is given.")
    replay = param.Bytes(b"", doc="An earlier run that the board has not played.")
    forces = param.Bytes(b"", doc="Those of the run, or of its start, while they are wanted.")
    picked = param.String(doc="The id of the compared run that is brought forward.")
    selection = param.List(item_type=str)
    editor = param.String(doc="What the part editor is open on.")
    units = param.String(doc="The name of those that it shows.")


class BoardView(BaseView):
    mount = "viewer"
    always = True

    bench = uses(Workbench)
    story = uses(Story)

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.board = Board(role="board")
        self._others: dict[str, Callable[[], bytes]] = {}
        page.listen(self.board, Gesture | NextPiece, self._hear)

    def __panel__(self) -> Board:
        return self.board

    @classmethod
    def constants(cls, reader: Reader) -> dict[str, object]:
        first = presets.load(presets.NAMES[0])
        values = {
            "sizes": {"WIDTH": board.WIDTH, "HEIGHT": board.HEIGHT, "FLOOR": board.FLOOR, "RATE": DEFAULT_RATE},
            "inSi": IN_SI,
            "ownUnits": {own: Reader(reader.language).say(amounts.unit_of(own)) for own in IN_SI},
            "kinds": kinds(),
            "fields": fields(),
            "palette": palette(),
            "figures": {"board": figures.board(), "chart": figures.chart(reader)},
            "backdrop": scene_of("", presets.title(presets.NAMES[0]), first, History((step_of(first),)), reader),
        }
        return {"board_constants": values, "time_limits": (10, DEFAULT_SECONDS, 60, LONGEST_SECONDS)}

    @follows("bench.history", "bench.place", "bench.marked", "reader")
    def _show_scene(self) -> None:
        bench = self.bench
        self.board.scene = pack(
            scene_of(
                str(bench.reference),
                bench.title,
                bench.design,
                bench.history,
                self.reader,
                bench.lesson_step,
                bench.marked,
            )
        )

    @follows("bench.selection", "bench.editor", "story.packed", "reader")
    def _show_bench(self) -> None:
        bench = self.bench
        self.board.param.update(
            selection=bench.selection, editor=bench.editor, units=self.reader.units.name, story=self.story.packed
        )

    @follows("bench.attempt", "bench.playback")
    def _show_run(self) -> None:
        attempt = self.bench.attempt.id if self.bench.attempt else ""
        if self.bench.playback or attempt != self.board.attempt:  # One that has been let go of stays on offer.
            self.board.param.update(attempt=attempt, run=first_piece(self.bench.playback))

    def show_others(self, **readers: Callable[[], bytes]) -> None:
        """While redrawing: what gives `overlays`, `replay` or `forces`."""
        self._others |= readers
        self.board.param.update({name: first_piece(read()) for name, read in readers.items()})

    async def _hear(self, message: Gesture | NextPiece) -> None:
        if isinstance(message, NextPiece):
            content = await self._playback() if message.of == "run" else self._others.get(message.of, bytes)()
            if piece := message.cut_from(content):
                await self.page.send_bytes(piece, "piece", of=message.of, id=message.id, start=message.start)
            return
        if isinstance(message, Press) and message.do == "run" and not message.again and self.bench.editor:
            self._apply_values()
        if inspect.iscoroutine(done := message.apply(self.bench)):
            await done

    def _apply_values(self) -> None:
        """Or the run would not be of the values that are showing."""
        editor = self.session.state(PartEditor)
        editor.apply()
        if editor.has_error:
            self.focus("#editor [aria-invalid=true]")
            raise Refusal("Correct the value in the red box first.")

    async def _playback(self) -> bytes:
        if self.bench.attempt and not self.bench.playback:
            await self.bench.start()
        self.session.shared(RunMemory).use(self.bench, "playback")
        return self.bench.playback

    @param.depends("bench.opened", watch=True)
    def _come_forward(self) -> None:
        self.page.cue("opened")


VIEWS = [BoardView]

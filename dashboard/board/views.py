import param

import presets
from dashboard.board import figures
from dashboard.board.kinds import fields, kinds, offers
from dashboard.board.messages import Gesture
from dashboard.board.scene import scene_of
from dashboard.lesson.state import Story
from dashboard.shell.component import Component
from dashboard.shell.page import Page
from dashboard.shell.view import Part, follows
from dashboard.traces.state import Comparison
from dashboard.units.state import Scale
from dashboard.visit.state import uses
from dashboard.workbench.history import History, step_of
from dashboard.workbench.packing import pack
from dashboard.workbench.state import Workbench
from model import board
from model.design import DEFAULT_SECONDS, LONGEST_SECONDS
from model.run import DEFAULT_RATE
from model.units import IN_SI


class Board(Component):
    """It draws, plays and takes gestures in the browser. Its bytes are made by `pack`, and empty for none."""

    scene = param.Bytes(b"", doc="The starting design.")
    attempt = param.String(doc="The id of the run that belongs on the board, even while it is being worked out.")
    run = param.Bytes(b"", doc="That run's samples and log.")
    story = param.Bytes(b"", doc="Its guidance and its chain, which the board holds back until their time.")
    overlays = param.Bytes(b"", doc="The compared runs.")
    ghost = param.String(doc="The id of an earlier run to show faintly, which the board has played or is given.")
    replay = param.Bytes(b"", doc="An earlier run that the board has not played.")
    picked = param.String(doc="The id of the compared run that is brought forward.")
    selection = param.List(item_type=str)
    editor = param.String(doc="What the part editor is open on.")
    units = param.String(doc="The name of those that it shows.")


class BoardView(Part):
    mount = "viewer"
    always = True

    bench = uses(Workbench)
    scale = uses(Scale)
    story = uses(Story)
    comparison = uses(Comparison)

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._board = Board(role="board")
        page.listen(self._board, Gesture, lambda gesture: gesture.apply(self.bench))

    def __panel__(self) -> Board:
        return self._board

    @classmethod
    def constants(cls) -> dict[str, object]:
        first = presets.load(presets.NAMES[0])
        values = {
            "sizes": {"WIDTH": board.WIDTH, "HEIGHT": board.HEIGHT, "FLOOR": board.FLOOR, "RATE": DEFAULT_RATE},
            "inSi": IN_SI,
            "kinds": kinds(),
            "fields": fields(),
            "offers": offers(),
            "figures": {"board": figures.board(), "chart": figures.chart()},
            "backdrop": scene_of(first, History((step_of(first, None),))),
        }
        return {"board_constants": values, "time_limits": (10, DEFAULT_SECONDS, 60, LONGEST_SECONDS)}

    @follows("bench.history", "bench.place", "bench.marked")
    def _show_scene(self) -> None:
        bench = self.bench
        self._board.scene = pack(scene_of(bench.design, bench.history, bench.lesson_step, bench.marked))

    @follows("bench.attempt", "bench.playback", "bench.selection", "bench.editor", "story.packed", "scale.units")
    def _show_bench(self) -> None:
        bench = self.bench
        played = {
            "attempt": bench.attempt.id if bench.attempt else "",
            "run": bench.playback,
            "story": self.story.packed,
        }
        self._board.param.update(selection=bench.selection, editor=bench.editor, units=self.scale.units.name, **played)

    @follows("comparison.overlays", "comparison.ghost", "comparison.picked", "comparison.before.replay")
    def _show_comparison(self) -> None:
        compared = {name: getattr(self.comparison, name) for name in ("overlays", "ghost", "picked")}
        self._board.param.update(compared, replay=self.comparison.before.replay)

    @param.depends("bench.opened", watch=True)
    def _come_forward(self) -> None:
        self.page.cue("opened")


VIEWS = [BoardView]

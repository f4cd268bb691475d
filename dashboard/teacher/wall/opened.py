"""One tile, opened. The pupil's design is held in memory only, apart from the teacher's own work."""

import param

from dashboard.builder.workbench.packing import pack
from dashboard.builder.workbench.playback import drawing, light_playback
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import run_counts
from dashboard.storage.roster import Pupil
from dashboard.teacher.hidden_names import with_parts_unnamed
from dashboard.teacher.wall import boards
from dashboard.teacher.wall.boards import NO_BOARD, BoardPicture
from dashboard.teacher.wall.state import Wall
from learning.comparing.comparison import outcome_of
from learning.words.wording import ENDINGS
from model.designs.design import Design
from model.errors import Refusal
from model.language.messages import Message
from model.language.reader import Reader
from model.simulate import simulate

UNNAMED = Message("From the live wall")


class OpenedBoard(State):
    wall = uses(Wall)
    pupil_id: int | None = held()
    projected = param.Boolean(doc="Whether it fills the screen, without a name.")
    held_board: BoardPicture | None = held(doc="What is played or projected, which the pupil's edits no longer change.")
    playback = param.Bytes(b"", doc="Its things and its run, packed for player.js.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._playing = session.jobs.group()
        self.remember_for_page("pupil_id", "projected")
        self._follow_pupil()

    @property
    def pupil(self) -> Pupil | None:
        return self.wall.pupils.get(self.pupil_id or 0)

    @property
    def board(self) -> BoardPicture:
        return self.held_board or self.wall.boards.get(self.pupil_id or 0, NO_BOARD)

    def open(self, pupil_id: int | None) -> None:
        self.param.update(pupil_id=pupil_id, projected=False)
        self.go_live()

    def go_live(self) -> None:
        self._hold(None)

    def project(self) -> None:
        self.param.update(projected=True, held_board=self.board)

    async def play(self) -> None:
        await self._play(self.board)

    async def play_last_run(self) -> None:
        jobs = self._playing
        build = await self.wall.classroom.school.read(run_counts.last_build, self.pupil_id or 0)
        await self._play(await jobs.do(boards.of_step, self.wall.classroom.school, build))

    def open_on_workbench(self) -> None:
        """Without the pupil's names for it and its parts: what is on the workbench is kept, and outlasts a deletion."""
        design = with_parts_unnamed(_design_of(self.board))
        self.session.state(Workbench).open(design.replace(name=self.session.reader.say(UNNAMED)))
        self.open(None)

    async def _play(self, board: BoardPicture) -> None:
        design = _design_of(board)
        self._hold(board)
        self.playback = await self._playing.do(_played, design, self.session.reader)

    def _hold(self, board: BoardPicture | None) -> None:
        self._playing = self._playing.renewed()
        self.param.update(held_board=board, playback=b"")

    @param.depends("wall.classroom.everyone", "wall.classroom.shown", "wall.boards", watch=True)
    def _follow_pupil(self) -> None:
        if self.pupil_id and self.wall.classroom.is_read and not self.pupil:
            self.open(None)
        elif self.projected and self.board is not NO_BOARD:  # as after a lost connection
            self.held_board = self.board


def _design_of(board: BoardPicture) -> Design:
    if board.design is None:
        raise Refusal("There is no machine on this board just now.")
    return board.design


def _played(design: Design, reader: Reader) -> bytes:
    run = simulate(design)
    ending = reader.say(ENDINGS[outcome_of(run)])
    return pack({"things": drawing(design)["things"], "run": light_playback(run), "ending": ending})

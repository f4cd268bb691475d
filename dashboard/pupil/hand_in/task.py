"""The teacher's task as a pupil has it. Nothing opens unless the pupil asks."""

import zlib

import param

from dashboard.analysis.results.class_graph import ClassGraph, SharedGraph
from dashboard.builder.workbench.state import Workbench
from dashboard.lessons.player.question import CurrentQuestion
from dashboard.params import held
from dashboard.pupil.sign_in.membership import Membership
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import tasks
from dashboard.storage.school import School
from dashboard.storage.tasks import Task
from learning.lessons.reference import StepReference
from model.designs import buildfile
from model.errors import Refusal
from model.units import read_number


class CurrentTask(State):
    member = uses(Membership)
    task: Task | None = held(doc="None for a guest.")
    prediction: float | None = held(doc="This pupil's, as it is stored.")
    spread: list[float] = held([], doc="Everyone's, in order of size. Empty until the teacher shows them.")
    graph: ClassGraph | None = held(doc="While the teacher shows one to this class.")
    typed: dict[str, str] = held({}, doc="The number as it was last typed, by its task.")
    put_away = param.Integer(doc="A checksum of the task as it was when it was put away, so that any news shows.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._school = session.shared(School)
        self.remember("assignment", "typed", "put_away")
        session.at_close.callback(self._school.follow(self._follow, "classes", "predictions", "pupils", "deletion"))
        session.watch(session.shared(SharedGraph), self._follow, "graph")
        self._follow()

    @property
    def is_out(self) -> bool:
        return self.task is not None and self.put_away != self._checksum()

    def hide(self) -> None:
        self.put_away = self._checksum()

    def bring_back(self) -> None:
        self.put_away = 0

    async def open_start(self) -> None:
        """The strip goes unless it still wants an answer: the question stays beside the board."""
        if not (task := self.task) or task.design is None:
            raise Refusal("There is no starting design just now.")
        self.session.state(Workbench).open(
            await self.session.jobs.do(buildfile.loads, task.design), StepReference.parse(task.experiment)
        )
        if not task.takes_predictions or self.prediction is not None:
            self.hide()

    async def predict(self, task_id: int, value: float) -> None:
        if self.member.pupil is None:
            raise Refusal("Join the class first.")
        await self._school.write("predictions", tasks.predict, self.member.pupil.id, task_id, value)

    def number_for(self, task_id: int) -> str:
        return self.typed.get(str(task_id), "" if self.prediction is None else f"{self.prediction:.12g}")

    def type_number(self, task_id: int, text: str) -> None:
        self.typed = {str(task_id): text}

    async def predict_number(self, task_id: int) -> None:
        await self.predict(task_id, read_number(self.number_for(task_id), (self.task and self.task.unit) or ""))

    def _checksum(self) -> int:
        return zlib.crc32(repr(self.task).encode())

    @param.depends("member.pupil", watch=True)
    def _follow(self) -> None:
        """A classmate's prediction changes nothing here, so it costs this page no drawing."""
        taught, pupil = self._school.taught, self.member.pupil
        task = taught.task if pupil and pupil.class_id == taught.id else None
        graph = self.session.shared(SharedGraph).graph
        now = {
            "graph": graph if graph and pupil and graph.class_id == pupil.class_id == taught.id else None,
            "task": task,
            "prediction": taught.predictions.get(pupil.id) if task and pupil else None,
            "spread": sorted(taught.predictions.values()) if task and task.spread_shown else [],
        }
        self.param.update({name: value for name, value in now.items() if value != getattr(self, name)})
        self.session.state(CurrentQuestion).set_question = task.question if task else ""

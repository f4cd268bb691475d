from functools import partial

import param

from dashboard.builder.workbench.playback import drawing
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.pupil.predictions import answers
from dashboard.pupil.predictions.figures import SpreadFigure
from dashboard.session.lessons import LessonList
from dashboard.session.state import uses
from dashboard.teacher import export
from dashboard.teacher.assignments.form import AssignmentForm
from dashboard.teacher.assignments.progress import ClassProgress
from dashboard.teacher.assignments.state import Assignments
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.deleting.views import DeleteDialog
from dashboard.teacher.hand_ins.state import ClassHandIns
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.page import Page
from dashboard.ui.view import BaseView, View, follows
from learning.lessons import library
from learning.lessons.lessonfile import LONGEST
from learning.lessons.reference import LessonReference
from model.language.messages import Message, joined
from model.language.reader import isolated


class SettingWork(View):
    mount = "assign"
    template = "teacher/assignments/form.html"
    longest = LONGEST

    classroom = uses(Classroom)
    lesson_list = uses(LessonList)
    form = uses(AssignmentForm)

    titles: dict[str, str] = held({}, doc="Of the shipped lessons.")
    things: list[object] = held([], doc="Of the design on the workbench, for its picture.")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.session.start(self._load())

    @property
    def own(self) -> dict[LessonReference, str]:
        """Titles, the latest first."""
        return {LessonReference("own", it.id): self.classroom.masked(it.name) for it in reversed(self.lesson_list.own)}

    async def assign(self, class_id: int) -> None:
        """Work that has no due date is for now, so the teacher is taken on to watch it."""
        is_homework, name = bool(self.form.due), self.classroom.shown.name
        await self.form.assign(class_id)
        self.session.say(Message("That is set for {group}.", group=isolated(name)))
        if not is_homework:
            self.reveal("#assignment-controls")
            self.focus("#watching-tab")

    async def _load(self) -> None:
        self.titles = await self.session.jobs.do(lambda: {name: library.load(name).title for name in library.NAMES})

    @param.depends("shown", watch=True)
    def _look_at_design(self) -> None:
        """The workbench is on another tab, so its design does not change while this shows."""
        if self.shown:
            self.things = drawing(self.session.state(Workbench).design)["things"]


class AssignmentList(View):
    mount = "assignment-list"
    template = "teacher/assignments/list.html"

    classroom = uses(Classroom)
    assignments = uses(Assignments)
    class_hand_ins = uses(ClassHandIns)

    def watch(self, assignment_id: int) -> None:
        self.assignments.watch(assignment_id)
        self.reveal("#class-answers")
        self.focus("#class-answers-tab")

    def correct(self, assignment_id: int) -> None:
        self.session.state(AssignmentForm).begin_correcting(assignment_id)
        self.focus("#assign [name=question]")

    def delete(self, assignment_id: int) -> None:
        if assignment := self.classroom.shown.assignment(assignment_id):
            title = isolated(self.classroom.masked(assignment.title))
            self.page.view(DeleteDialog).ask(
                Message("Delete {title} from {group}?", title=title, group=isolated(self.classroom.shown.name)),
                Message("This removes your pupils’ answers, boards, hand-ins and marks for it. It cannot be undone."),
                partial(self.assignments.delete, assignment_id),
                done=Message("Deleted {title}.", title=title),
                focus="#setting-tab",
            )


class _Watching(View):
    classroom = uses(Classroom)
    assignments = uses(Assignments)
    progress = uses(ClassProgress)

    @param.depends("shown", "assignments.wanted", "classroom.shown", watch=True)
    def _watch(self) -> None:
        watched = self.assignments.watched
        self.progress.watch(self.mount, [watched] if watched and self.shown else [])


class AssignmentControls(_Watching):
    mount = "assignment-controls"
    template = "teacher/assignments/controls.html"

    async def show_spread(self, assignment_id: int) -> None:
        await self.assignments.show(assignment_id, True)
        self.page.view(ProjectedSpread)
        self.reveal("#projected-spread")


class ClassAnswers(_Watching):
    mount = "class-answers"
    template = "teacher/assignments/board.html"

    async def export(self, class_id: int, assignment_id: int) -> None:
        classroom = self.classroom
        found = await classroom.read_for_export(export.Selection(class_id, frozenset([assignment_id])))
        title = joined([*(it.name for it in found.classes), *(classroom.masked(it.title) for it in found.assignments)])
        await self.page.view(TableDownloads).download(title, lambda: [export.answers_table(found)], several=False)


class ProjectedSpread(View):
    mount = "projected-spread"
    template = "teacher/assignments/projected.html"

    assignments = uses(Assignments)
    classroom = uses(Classroom)
    number = param.String(doc="The result, as typed.")
    measure = param.String(doc="The name of the one that is chosen.")

    def __init__(self, page: Page) -> None:
        self.figure = SpreadFigure("26px")
        super().__init__(page)

    @property
    def predictions(self) -> answers.Predictions | None:
        return answers.shown_for(self.assignments.watched, self.classroom.masked)

    async def show_number(self, assignment_id: int) -> None:
        await self.assignments.show_number(assignment_id, self.number)
        self.number = ""

    def chosen_measure(self, assignment_id: int) -> str:
        measures = self.assignments.measures(assignment_id)
        return self.measure if self.measure in measures else next(iter(measures), "")

    def choose_measure(self, name: str) -> None:
        self.measure = name

    async def show_measure(self, assignment_id: int) -> None:
        await self.assignments.show_measure(assignment_id, self.chosen_measure(assignment_id))

    @follows(
        "reader",
        "assignments.wanted",
        "classroom.shown",
        "classroom.hide_names",
        "classroom.everyone",
        "classroom.is_read",
    )
    def _draw(self) -> None:
        self.figure.show(shown := self.predictions, self.reader)
        if not shown:
            self.dismiss("#projected-spread")


VIEWS: list[type[BaseView]] = [SettingWork, AssignmentList, AssignmentControls, ClassAnswers, ProjectedSpread]

"""Setting work: a lesson, or a question that is typed on the spot."""

import param

from dashboard.builder.workbench.state import Workbench
from dashboard.params import choice, held
from dashboard.session.lessons import LessonList
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import assignments
from dashboard.storage.locker import Lockers
from dashboard.teacher.assignments.state import Assignments
from dashboard.teacher.classroom import Classroom
from learning.lessons import lessonfile, questions
from learning.lessons.checking import finished
from learning.lessons.lesson import Question
from learning.lessons.reference import LessonReference
from learning.lessons.texts import for_editing
from model.errors import Refusal
from model.language.messages import Message

_TYPED = ("question", "kind", "choices", "unit")


class AssignmentForm(State):
    classroom = uses(Classroom)
    lesson_list = uses(LessonList)

    lesson = param.String(doc="The reference of the one that is about to be set. Empty for a question.")
    question = param.String(doc="As typed, like `kind`, `choices` and `unit`.")
    kind: str = choice(
        {
            Message("Answer in words"): "words",
            Message("Pick from choices"): "choices",
            Message("Predict a number"): "number",
        }
    )
    choices = param.String(doc="One on each line.")
    unit = param.String()
    with_design = param.Boolean(doc="Whether the question goes with the design that is on the workbench.")
    whom: str = choice({Message("The whole class"): "class", Message("Some pupils"): "some"})
    ticked: list[int] = held([])
    due = param.String()
    correcting = param.Integer(0, doc="The id of the assignment whose question is in the boxes.")
    set_aside: dict[str, str] = held({}, doc="What they held before that.")
    typed_in: list[str] = held([], doc="The boxes that were typed in on this page since names were hidden.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember("question", *_TYPED, "correcting", "set_aside")
        self.remember_for_page("lesson", "with_design", "whom", "ticked", "due", "typed_in")
        self.param.watch(self._note_typing, list(_TYPED))
        self._follow_class()

    @property
    def corrected(self) -> assignments.Assignment | None:
        return self.classroom.shown.assignment(self.correcting)

    def hides_name(self, box: str) -> bool:
        """Whether a box has a name that is hidden. It cannot be edited then, since that would lose the name."""
        text: str = getattr(self, box)
        return box not in self.typed_in and self.classroom.masked(text) != text

    def tick(self, pupil_id: int, text: str) -> None:
        others = [it for it in self.ticked if it != pupil_id]
        self.ticked = [*others, pupil_id] if text == "true" else others

    async def assign(self, class_id: int) -> int:
        """Pupils get a copy, so later edits do not change the lesson under them. Returns the assignment's id."""
        members = {it.id for it in self.classroom.everyone.values() if it.class_id == class_id}
        pupils = None if self.whom == "class" else [it for it in self.ticked if it in members]
        if pupils == []:
            raise Refusal("Tick the pupils who are to have it.")
        jobs, source, typed, due = self.session.jobs, LessonReference.parse(self.lesson), self._typed, self.due
        if source:
            library = source.lesson_id if source.kind == "library" else None
            lesson = await jobs.do(finished, self.lesson_list.lesson(source))
        else:
            bench = self.session.state(Workbench)
            design, library = (bench.shareable(), bench.starter) if self.with_design else (None, None)
            lesson = await jobs.do(questions.checked_lesson, self._asked(), design)
        copy = class_id, lesson.title, await jobs.do(lessonfile.dumps, lesson), len(lesson.steps)
        number = await self.classroom.school.write(
            "classes", assignments.assign, *copy, library=library, is_question=not source, pupils=pupils, due=due
        )
        await self.classroom.refresh()
        self.session.state(Assignments).wanted = number
        self.param.update(ticked=[], whom="class", due="")
        if not source:
            self._clear(typed)
        return number

    def begin_correcting(self, assignment_id: int) -> None:
        assignment = self.classroom.shown.assignment(assignment_id)
        lesson = for_editing(assignment.lesson, self.session.reader) if assignment and assignment.lesson else None
        asked = next(iter(lesson.steps[0].questions if lesson else ()), Question())
        kind = {"text": "words", "choice": "choices", "number": "number"}[asked.kind]
        self.param.update(set_aside=self.set_aside or self._typed, lesson="", correcting=assignment_id)
        self._fill({"question": asked.ask, "kind": kind, "choices": "\n".join(asked.choices), "unit": asked.unit})

    def stop_correcting(self) -> None:
        self._clear(self._typed)

    async def correct(self, assignment_id: int) -> None:
        typed = self._typed
        if (asked := self._asked()) is None:
            raise Refusal("Type the question first.", field="question")
        if before := await self.classroom.school.write("classes", assignments.correct, assignment_id, asked):
            self._reword_open_notebooks(assignment_id, before, asked)
        await self.classroom.refresh()
        self._clear(typed)
        self.session.say(Message("Your pupils have the corrected question."))

    @property
    def _typed(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in _TYPED}

    def _asked(self) -> Question | None:
        choices = tuple(self.choices.split("\n")) if self.kind == "choices" else None
        return questions.typed_question(self.question, choices, self.unit if self.kind == "number" else None)

    def _clear(self, sent: dict[str, str]) -> None:
        """Unless the teacher has typed on while the disk took the question."""
        if self._typed == sent:
            self._fill(self.set_aside or {"question": "", "choices": ""})
            self.param.update(correcting=0, set_aside={})

    def _fill(self, boxes: dict[str, str]) -> None:
        self.param.update(boxes)
        self.typed_in = []

    def _reword_open_notebooks(self, assignment_id: int, before: Question, after: Question) -> None:
        """As the store has done. Pupils' open pages do not read their answers from it again."""
        for stored in [it.notebooks for it in self.session.shared(Lockers).open_now.values()]:
            for at, record in list(stored.records.items()):
                if stored.by_id[at.notebook].assignment_id == assignment_id:
                    stored.put_record(at, questions.reworded(record, before, after))

    def _note_typing(self, *events: param.parameterized.Event) -> None:
        if self.classroom.hide_names:
            self.typed_in = sorted({*self.typed_in, *(it.name for it in events)})

    @param.depends("classroom.hide_names", watch=True)
    def _put_names_away(self) -> None:
        self.typed_in = []

    @param.depends("classroom.shown", watch=True)
    def _follow_class(self) -> None:
        if self.correcting and not self.corrected:
            self.stop_correcting()

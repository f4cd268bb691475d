"""Finding the board that is to be opened, and making one that is not there yet."""

from contextlib import suppress

import presets
from dashboard.builder.workbench.history import first_readable, step_of
from dashboard.session.notebooks import LessonPlace, NotebookList
from dashboard.session.state import State, uses
from dashboard.storage.notebooks import SavedBoard
from learning.lessons import hiding
from learning.lessons.reference import LessonReference, StepReference
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal
from model.language.messages import Message, joined
from model.parts import Ball

_LONGEST_NAME = 80


def blank() -> Design:
    return Design(ball=Ball(x=120, y=80))


def start_of(place: LessonPlace | None) -> Design:
    """The design that a step begins with, as a pupil may have it."""
    if place is None or (place.assignment and not place.assignment.has_design):
        return blank()
    design = hiding.masked(place.step.design, place.step)
    is_named = place.starter or place.is_question
    return design if is_named else design.replace(name=" ".join(place.lesson.title.split())[:_LONGEST_NAME])


class Boards(State):
    notebook_list = uses(NotebookList)

    def for_design(
        self, design: Design, starter: str | None, *, fresh: bool = False, anywhere: bool = False
    ) -> StepReference:
        """A notebook whose board has this design already, unless another page has that open; or else a new one."""
        notebooks, stored, step = self.notebook_list, self.notebook_list.stored, step_of(design)
        others = (page for page in self.session.locker.pages if page != self.session.browser.page)
        taken = {stored.pages.get(page) for page in others if not anywhere}
        for at, board in reversed(stored.boards.items()) if not fresh else ():
            notebook = stored.by_id[at.notebook]
            is_alike = notebook.lesson == (starter and LessonReference("library", starter)) and not notebook.removed_at
            if is_alike and board.build == step.build and at not in taken:
                return at
        stored.put_board(at := notebooks.begin(library=starter), SavedBoard((step,)))
        return at

    def saved(self, at: StepReference, place: LessonPlace | None) -> tuple[SavedBoard, Design]:
        """A step that has no board yet gets its first. A damaged one goes on from the last design that can be read."""
        stored = self.notebook_list.stored
        if at not in stored.boards:
            stored.put_board(at, SavedBoard((step_of(start_of(place)),)))
        board = stored.boards[at]
        try:
            return board, buildfile.reopened(board.build)
        except Refusal as refusal:  # It stays in the history, in case a later chainlab can read it.
            self.session.say(joined((Message("Your last design could not be opened."), str(refusal))), problem=True)
            found = first_readable(board.steps, range(board.position, -1, -1))
            design = found[1] if found else start_of(place)
            stored.put_board(at, board := SavedBoard((*board.steps, step_of(design)), len(board.steps)))
            return board, design

    def can_be_open(self, at: StepReference) -> bool:
        with suppress(Refusal):
            place = self.notebook_list.checked(at)
            return not (place and place.step.carts)
        return False

    def nearest(self, wanted: StepReference | None) -> StepReference:
        """This if it can be open; or an earlier step of it; or the board that was used last; or the first starter."""
        notebooks, by_id = self.notebook_list, self.notebook_list.stored.by_id
        earlier = [wanted.at(number) for number in range(wanted.number, -1, -1)] if wanted else []
        used = sorted(notebooks.stored.boards, key=lambda at: by_id[at.notebook].opened_at)
        for at in (*earlier, *(it for it in reversed(used) if not by_id[it.notebook].removed_at)):
            if self.can_be_open(at):
                notebooks.adopt(at.notebook)
                return at
        if copy := notebooks.lesson_list.set_copy(first := presets.NAMES[0]):
            return notebooks.for_lesson(copy.reference)
        return StepReference(notebooks.stored.add(library=first).id)

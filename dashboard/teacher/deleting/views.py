"""Asking before anything is deleted."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import param

from dashboard.params import held
from dashboard.session.state import uses
from dashboard.teacher.classroom import Classroom
from dashboard.ui.view import View


class _Deletion(NamedTuple):
    title: str
    text: str
    delete: Callable[[], Awaitable[object]]
    done: str
    focus: str


class DeleteDialog(View):
    mount = "deleting"
    template = "teacher/deleting/dialog.html"

    classroom = uses(Classroom)
    asked: _Deletion | None = held()
    open = param.Boolean()

    def ask(self, title: str, text: str, delete: Callable[[], Awaitable[object]], *, done: str, focus: str) -> None:
        """Once `delete` has been awaited, `done` is said and the element that `focus` selects takes the focus."""
        self.param.update(asked=_Deletion(title, text, delete, done, focus), open=True)

    async def confirm(self, title: str) -> None:
        """The title ties the button to the question that it was drawn for."""
        if not (asked := self.asked) or asked.title != title:
            return
        await asked.delete()
        await self.classroom.refresh()
        if self.asked is asked:  # or names may have been hidden meanwhile
            self.session.say(asked.done)
        self.open = False
        self.dismiss("#deleting")
        self.focus(asked.focus)

    @param.depends("classroom.hide_names", watch=True)
    def _close(self) -> None:
        self.open = False

    @param.depends("open", watch=True)
    def _forget(self) -> None:
        if not self.open:
            self.asked = None

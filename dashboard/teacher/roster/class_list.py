"""A class list on its way in: what was read, and which of its names will be added."""

from contextlib import suppress
from typing import NamedTuple

import param

from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import roster
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.roster import spreadsheet
from dashboard.teacher.roster.spreadsheet import Sheet
from learning.classroom import names
from model.errors import Refusal


class ClassListLine(NamedTuple):
    place: int
    name: str
    problem: str
    is_new: bool


class ClassList(State):
    classroom = uses(Classroom)

    open = param.Boolean()
    pasted = param.String()
    sheet: Sheet | None = held()
    columns: list[int | None] = held([None, None], doc="Those that make up a name.")
    left_out: list[int] = held([], doc="The places of the rows that are not ticked.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember_for_page("open", "pasted", "columns", "left_out")
        if self.classroom.hide_names:
            self._put_away()
        elif self.pasted.strip():
            with suppress(Refusal):
                self.sheet = spreadsheet.of_text(self.pasted)

    def paste(self, text: str) -> None:
        self.param.update(pasted=text, sheet=None)
        if text.strip():
            self._take(spreadsheet.of_text(text))

    async def read_file(self, content: bytes) -> None:
        self.clear()
        self._take(await self.session.jobs.do(spreadsheet.of_file, content))

    def choose_column(self, which: int, text: str) -> None:
        offered = {str(place): place for place in range(len(self.sheet.titles) if self.sheet else 0)}
        self.columns = [offered.get(text) if place == which else it for place, it in enumerate(self.columns)]

    def tick(self, place: int, ticked: str) -> None:
        self.left_out = [it for it in self.left_out if it != place] + [place] * (ticked != "true")

    def lines(self) -> list[ClassListLine]:
        """Two lines with one name are two pupils, so the second gets a number."""
        taken, present = set[str](), {names.look(pupil.name) for pupil in self.classroom.pupils}
        lines = []
        for place, row in enumerate(self.sheet.rows if self.sheet else ()):
            if not (name := " ".join(row[it] for it in dict.fromkeys(self.columns) if it is not None).strip()):
                continue
            try:
                name = names.checked_name(name)
            except Refusal as refusal:
                lines.append(ClassListLine(place, name[:80], str(refusal), False))
                continue
            if place not in self.left_out:
                name = names.unlike(name, taken)
                taken.add(names.look(name))
            lines.append(ClassListLine(place, name, "", names.look(name) not in present))
        return lines

    def wanted(self) -> list[str]:
        return [line.name for line in self.lines() if line.is_new and line.place not in self.left_out]

    async def add(self) -> int:
        """Returns how many were added."""
        added = await self.classroom.school.write("pupils", roster.add_list, self.classroom.shown.id, self.wanted())
        self.clear()
        await self.classroom.refresh()
        return len(added)

    def clear(self) -> None:
        self.param.update(pasted="", sheet=None)

    @param.depends("classroom.hide_names", watch=True)
    def _put_away(self) -> None:
        self.open = False
        self.clear()

    def _take(self, sheet: Sheet) -> None:
        first, second, *_ = *sheet.name_columns, None, None
        self.param.update(sheet=sheet, columns=[first, second], left_out=[])

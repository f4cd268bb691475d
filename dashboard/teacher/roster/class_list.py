"""A class list on its way in: what was read, and which of its names will be added."""

import re
from contextlib import suppress
from typing import NamedTuple

import param

from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import roster
from dashboard.storage.roster import Pupil
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.roster import encodings, spreadsheet
from dashboard.teacher.roster.layout import Sheet, name_in
from learning.classroom import names
from learning.traces.trace import checked_text
from model.errors import Refusal, quote
from model.language.messages import Message

_LONGEST_ID = 254
"""That of an e-mail address."""


class ClassListLine(NamedTuple):
    place: int
    name: str
    """As the file has it."""
    shown: str
    """With the number that a second pupil of one name gets, or else all the text of a row that is left out."""
    school_id: str = ""
    problem: str = ""
    ticked: bool = False
    present: Pupil | None = None
    """Who this is, if they are in the class already."""

    @property
    def changes_nothing(self) -> bool:
        return self.present is not None and self.school_id in ("", self.present.school_id)


class ClassList(State):
    classroom = uses(Classroom)

    open = param.Boolean()
    pasted = param.String()
    sheet: Sheet | None = held()
    encoding = param.String(doc="That in which the file was read, if it leaves a doubt.")
    spellings: dict[str, str] = held({}, doc="Some of its words, by encoding.")
    columns: list[int | None] = held([None, None, None], doc="The two that make up a name, and that of the ids.")
    left_out: list[int] = held([], doc="The places of the rows that are not ticked.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._file = b""
        self.remember_for_page("open", "pasted", "columns", "left_out")
        if self.classroom.hide_names:
            self._put_away()
        elif self.pasted.strip():
            with suppress(Refusal):
                self.sheet = spreadsheet.of_text(self.pasted)

    def paste(self, text: str) -> None:
        self.clear(text)
        if text.strip():
            self._take(spreadsheet.of_text(text))

    async def read_file(self, content: bytes) -> None:
        self.clear()
        self._file = content
        await self._read("")

    async def choose_encoding(self, encoding: str) -> None:
        if encoding in self.spellings:
            await self._read(encoding)

    def choose_column(self, which: int, text: str) -> None:
        offered = {str(place): place for place in range(len(self.sheet.titles) if self.sheet else 0)}
        self.columns = [offered.get(text) if place == which else it for place, it in enumerate(self.columns)]

    def tick(self, place: int, ticked: str) -> None:
        self.left_out = [it for it in self.left_out if it != place] + [place] * (ticked != "true")

    @property
    def id_heading(self) -> str:
        """A column without one is taken to hold the kind of id that the class has."""
        if self.sheet is None or (column := self.columns[2]) is None:
            return ""
        own = self.sheet.headings[column] if self.sheet.headings else ""
        return own[:_LONGEST_ID] or self.classroom.shown.school_id_heading or "ID"

    def lines(self) -> list[ClassListLine]:
        """One for each row of the list."""
        lines = list(map(self._line, range(len(self.sheet.rows) if self.sheet else 0)))
        firsts: dict[str, int] = {}
        for line in lines:
            if line.ticked and line.school_id and firsts.setdefault(line.school_id, line.place) != line.place:
                lines[line.place] = line._replace(problem=Message("A line above has the same id."))
        ticked = [line for line in lines if line.ticked]
        pupils = roster.with_ids_under(self.id_heading, self.classroom.shown, self.classroom.pupils)
        taken = {names.look(pupil.name) for pupil in pupils}
        found = roster.matched(pupils, [it.name for it in ticked], [it.school_id for it in ticked])
        for line, present in zip(ticked, found, strict=True):
            shown = present.name if present else names.unlike(line.name, taken)
            taken.add(names.look(shown))
            lines[line.place] = line._replace(shown=shown, present=present)
        return lines

    def wanted(self) -> list[str]:
        return [line.shown for line in self.lines() if line.ticked and not line.present]

    def losing_ids(self, lines: list[ClassListLine]) -> int:
        """How many pupils have an id from another column, and get none from this one."""
        if self.id_heading in ("", self.classroom.shown.school_id_heading):
            return 0
        given = {line.present.id for line in lines if line.present and line.school_id}
        return sum(1 for pupil in self.classroom.pupils if pupil.school_id and pupil.id not in given)

    async def add(self, class_id: int) -> int:
        """Returns how many were added."""
        ticked = [line for line in self.lines() if line.ticked]
        if wrong := next((line for line in ticked if line.problem), None):
            raise Refusal(
                "The id of {pupil} cannot be used. Untick that line, or choose another column.",
                pupil=quote(wrong.shown),
            )
        listed = [line.name for line in ticked], [line.school_id for line in ticked], self.id_heading
        added = await self.classroom.school.write(
            "pupils", roster.add_list, class_id, *listed, self.session.reader.language
        )
        self.clear()
        await self.classroom.refresh()
        return len(added)

    def clear(self, pasted: str = "") -> None:
        self._file = b""
        self.param.update(pasted=pasted, sheet=None, encoding="", spellings={})

    @param.depends("classroom.hide_names", "classroom.wanted", watch=True)
    def _put_away(self) -> None:
        self.open = False
        self.clear()

    async def _read(self, chosen: str) -> None:
        content, before = self._file, self.sheet
        sheet, encoding = await self.session.jobs.do(
            spreadsheet.of_file, content, self.session.browser.language, chosen
        )
        spellings = await self.session.jobs.do(encodings.spellings, content, encoding) if encoding else {}
        if content is not self._file:  # Another list has come meanwhile, or names have been hidden.
            return
        self.param.update(encoding=encoding, spellings=spellings)
        if before and _layout(before) == _layout(sheet):
            self.sheet = sheet
        else:
            self._take(sheet)

    def _take(self, sheet: Sheet) -> None:
        first, second, *_ = *sheet.name_columns, None, None
        self.param.update(sheet=sheet, columns=[first, second, None], left_out=sorted(sheet.others))

    def _line(self, place: int) -> ClassListLine:
        assert self.sheet
        row, (*name_columns, id_column) = self.sheet.rows[place], self.columns
        name = name_in(row, [it for it in dict.fromkeys(name_columns) if it is not None])
        line = ClassListLine(place, name, " · ".join(filter(None, row))[:80], ticked=place not in self.left_out)
        if not name:
            return line._replace(problem=Message("There is no name in this line."), ticked=False)
        try:
            name = names.checked_name(name)
        except Refusal as refusal:
            return line._replace(problem=str(refusal), ticked=False)
        if not line.ticked and place in self.sheet.others:
            return line
        school_id = "" if id_column is None else row[id_column]
        problem = _problem_of_id(school_id) if line.ticked else ""
        return line._replace(name=name, shown=name, school_id=school_id, problem=problem)


def _layout(sheet: Sheet) -> tuple[object, ...]:
    return len(sheet.rows), len(sheet.titles), sheet.others, sheet.name_columns


def _problem_of_id(school_id: str) -> str:
    if re.fullmatch(r"(?i)\d[.,]\d+e\+\d+", school_id):
        return Message("A spreadsheet has rounded this id. Use the school's own file.")
    try:
        checked_text(school_id, "id", _LONGEST_ID)
    except Refusal as refusal:
        return str(refusal)
    return ""

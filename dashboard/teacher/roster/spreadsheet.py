"""Reading a class list as spreadsheets save it, and as people paste it."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from dashboard.teacher.roster import encodings
from dashboard.teacher.roster.headings import name_columns
from dashboard.teacher.roster.layout import Row, Sheet, sheet_of
from learning import spreadsheets
from learning.classroom.limits import MOST_PUPILS
from model.errors import Refusal
from model.language.messages import Message
from model.pausing import paced

MOST_MEGABYTES = 1
_MOST_ROWS, _MOST_COLUMNS = 2000, 60
_WANTED = Message("Save the list as .xlsx or .csv, or copy the names and paste them.")
_SURNAME_FIRST = re.compile(r'[^,;|\t"]+, [^,;|\t"]+')
_NUMBERING = re.compile(r"^(\d{1,3}[.)] ?|[-•*] )(?=[^\W\d])")
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'(\d+)""")
"""How a CSV file tells Excel to keep the zeros of 0042."""
_WITH_ADDRESS = re.compile(r'"?([^<>"]+?)"? ?<([^<>@]+@[^<>@]+)>')


class ListFile(NamedTuple):
    sheet: Sheet
    encoding: str
    """Empty if the file leaves no doubt."""


def of_file(content: bytes, language: str = "en", encoding: str = "") -> ListFile:
    """In the `encoding` that the teacher chose, or else in one that suits their `language`."""
    if len(content) > MOST_MEGABYTES * 1e6:
        raise Refusal(
            "A class list may be at most {limit} MB. Copy the names and paste them instead.", limit=MOST_MEGABYTES
        )
    if spreadsheets.is_workbook(content):
        rows = spreadsheets.workbook_rows(content, _WANTED, most_rows=3 * _MOST_ROWS, most_columns=_MOST_COLUMNS)
        return ListFile(_sheet(rows), "")
    text, guess = spreadsheets.decoded(content, _WANTED, otherwise=encoding or encodings.of_language(language))
    return ListFile(of_text(text), guess)


def of_text(text: str) -> Sheet:
    lines = [line for line in text.splitlines() if line.strip()]
    surname_first = 2 * sum(bool(_SURNAME_FIRST.fullmatch(line)) for line in lines) > len(lines)
    return _sheet(spreadsheets.text_rows(text, _WANTED), surname_first=surname_first)


def _sheet(found: Iterable[Sequence[object]], *, surname_first: bool = False) -> Sheet:
    cells = list(
        islice(filter(any, ([_text(it) for it in row[: MOST_PUPILS + 1]] for row in paced(found))), _MOST_ROWS + 1)
    )
    if len(cells) > _MOST_ROWS:
        raise Refusal(
            "That list has more than {limit} lines. Copy the names of one class and paste them.", limit=_MOST_ROWS
        )
    if not cells:
        raise Refusal("There are no names in that.")
    if len(cells) == 1 and _is_run_on(cells[0]):
        cells, surname_first = [[cell] for cell in cells[0] if cell], False
    if 2 * sum(bool(_NUMBERING.match(row[0])) for row in cells) > len(cells):
        cells = [[_NUMBERING.sub("", first), *rest] for first, *rest in cells]
    cells = [list(split.groups()) if (split := _WITH_ADDRESS.fullmatch(it[0])) and not it[1:] else it for it in cells]
    rows: list[Row] = list(zip(*islice(zip_longest(*cells, fillvalue=""), _MOST_COLUMNS), strict=True))
    sheet = sheet_of(rows, surname_first=surname_first and len(rows[0]) > 1)
    if not sheet.name_columns:
        raise Refusal("There are no names in that.")
    if len(rows) - len(sheet.others) > MOST_PUPILS:
        raise Refusal(
            "That list has more than {limit} pupils, which is the most that a class can have.", limit=MOST_PUPILS
        )
    return sheet


def _text(cell: object) -> str:
    text = "" if cell is None else " ".join(str(cell).split())
    if isinstance(cell, float):
        return text.removesuffix(".0")
    kept = _KEPT_AS_TEXT.fullmatch(text)
    return (kept[1] or kept[2] or "").strip() if kept else text


def _is_run_on(row: list[str]) -> bool:
    """Whether one line holds the whole list, as "Ada, Ben, Cy" and an e-mail's recipients do."""
    filled = list(filter(None, row))
    if all(map(_WITH_ADDRESS.fullmatch, filled)):
        return True
    return len(filled) > 2 and not name_columns(row) and not any(re.match(r"\d|\S+@", cell) for cell in filled)

"""A recording's file as blocks of numbers, each under its rows of headings."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import isfinite, nan
from unicodedata import normalize

import numpy as np

from learning import spreadsheets
from learning.recordings.headings import meaning_of
from model.errors import Refusal, quote
from model.language.messages import Message, joined
from model.pausing import paced
from model.runs.run import Series
from model.typed_numbers import plainly

MOST_MEGABYTES = 5
MOST_ROWS, MOST_COLUMNS, MOST_CELLS, MOST_BLOCKS = 100_000, 500, 2_000_000, 100
_WANTED = Message("Export the recording as CSV, text or .xlsx.")
_TOO_MUCH = Message("Export fewer runs, or only the seconds around the collision.")
_MOST = Message("A recording may have at most {rows} rows, {columns} columns and {cells} cells.")
TOO_MANY_RUNS = joined((Message("A recording may have at most {number} runs.", number=MOST_BLOCKS), _TOO_MUCH))
_FIGURES = re.compile(r"[-+]?[.,]?\d[\d.,]*(e[-+]?\d+)?", re.IGNORECASE)
_NOTHING = re.compile(r"(|-+|–|\?|nan|n/?a|#[\w/]+[!?]?|null|none|-?inf)", re.IGNORECASE)
_WITH_UNIT = re.compile(r"[-−+]?[\d.,]+ ?([cm]?m(/s)?|m?s)")
_THOUSANDS_SPACE = re.compile(r"(?<=\d) (?=\d{3}\b)")
_COMMA_IN_POWER = re.compile(r"(?<![\d.])(\d),(?=\d{3,}E[-+−]?\d)")
_TWO_USES = Message(
    "This file has commas both between its columns and as its decimal mark, so its numbers cannot be told apart. "
    "Export it again with tabs or semicolons between the columns."
)
_GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+([.,]\d*)?") for mark in ".,"}


@dataclass(frozen=True)
class NumberBlock:
    above: list[list[str]]
    """The rows of words before its numbers: titles, headings and units."""
    numbers: Series
    """By row and column. A gap is NaN."""


def blocks_of(content: bytes) -> list[NumberBlock]:
    """Most files are one block. Logger Pro's text has one for each run."""
    if len(content) > MOST_MEGABYTES * 1e6:
        raise Refusal(joined((Message("A recording may be at most {number} MB.", number=MOST_MEGABYTES), _TOO_MUCH)))
    if spreadsheets.is_workbook(content):
        found = spreadsheets.workbook_rows(content, _WANTED, most_rows=MOST_ROWS + 1, most_columns=MOST_COLUMNS + 1)
        return _blocks(_tidied(found))
    text = spreadsheets.decoded(content, _WANTED).text
    if not {"\t", ";"} & set(text[len(text) // 2 :]):
        text = _COMMA_IN_POWER.sub(r"\1.", text)  # Tracker's 0,000000E0,-1,555276E1 can be read in only one way.
    return _blocks(_tidied(spreadsheets.text_rows(text, _WANTED, of_numbers=True)))


def _is_number(cell: str) -> bool:
    return bool(_FIGURES.fullmatch(cell if cell.isascii() else plainly(cell)))


def _tidied(found: Iterable[Sequence[object]]) -> list[list[str]]:
    rows, widest = [], 0
    for count, cells in enumerate(found, 1):
        row = ["" if cell is None else normalize("NFKC", str(cell)).strip() for cell in cells]
        while row and not row[-1]:
            row.pop()
        widest = max(widest, len(row))
        if count > MOST_ROWS or widest > MOST_COLUMNS or widest * count > MOST_CELLS:
            limits = _MOST.format(rows=_spaced(MOST_ROWS), columns=MOST_COLUMNS, cells=_spaced(MOST_CELLS))
            raise Refusal(joined((limits, _TOO_MUCH)))
        if row:
            rows.append(row)
    return rows


def _spaced(count: int) -> str:
    """A comma or a point between its thousands would be a decimal mark to someone."""
    return f"{count:_}".replace("_", "\u202f")


def _blocks(rows: list[list[str]]) -> list[NumberBlock]:
    grouping = _grouping_mark(rows)
    if with_unit := next((cell for cell in rows[len(rows) // 2] if _WITH_UNIT.fullmatch(cell)), "") if rows else "":
        raise Refusal(
            "The cell {typed} has a unit in it. Put each unit in its column's heading instead.", typed=quote(with_unit)
        )
    found: list[tuple[list[list[str]], list[list[float]]]] = []
    words: list[list[str]] = []
    for row in paced(rows):
        numbers = [_number(cell, grouping) for cell in row]
        texts = sum(number is nan and not _NOTHING.fullmatch(cell) for number, cell in zip(numbers, row, strict=True))
        if (texts and texts >= len(row) - numbers.count(nan)) or row[0] == "MARKER_NAMES":
            words.append(row)
            continue
        # A remark among the numbers, or the same headings again, begins nothing new.
        if not found or any(_is_heading(it) and it not in found[-1][0] for it in words[-50:]):
            found.append((words[-50:], []))
        if len(found) > MOST_BLOCKS:
            raise Refusal(TOO_MANY_RUNS)
        found[-1][1].append(numbers)
        words = []
    blocks = [NumberBlock(above, _padded(numbers)) for above, numbers in found if len(numbers) > 2]
    if not blocks:
        raise Refusal(joined((Message("There is no table of numbers in this file."), _WANTED)))
    if any(map(_is_split_at_decimals, blocks)):
        raise Refusal(_TWO_USES)
    return blocks


def _is_split_at_decimals(block: NumberBlock) -> bool:
    """Then there are more columns than headings, and all hold whole numbers."""
    headed = max((len(row) for row in block.above if _is_heading(row)), default=0)
    known = np.isfinite(block.numbers)
    return bool(0 < headed < np.median(known.sum(axis=1)) and (block.numbers[known] % 1 == 0).all())


def _is_heading(row: list[str]) -> bool:
    return sum(meaning_of(cell).quantity is not None for cell in row) > 1


def _grouping_mark(rows: list[list[str]]) -> str:
    """Whichever of the point and the comma is not this file's decimal mark."""
    cells = [cell for row in rows[:: len(rows) // 200 + 1] for cell in row if _is_number(cell)]
    commas, points = (sum(cell.rfind(a) > cell.rfind(b) for cell in cells) for a, b in (",.", ".,"))
    return "." if commas > points else ","


def _number(cell: str, grouping: str) -> float:
    cell = _THOUSANDS_SPACE.sub("", plainly(cell)) if " " in cell or not cell.isascii() else cell
    if cell.endswith((")", "-")):  # A spreadsheet's formats for a negative number.
        cell = f"-{cell.strip('()-')}"
    if grouping in cell and _GROUPED[grouping].fullmatch(cell):
        cell = cell.replace(grouping, "")
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        return nan
    return number if isfinite(number) and abs(number) < 1e15 else nan


def _padded(rows: list[list[float]]) -> Series:
    width = max(map(len, rows))
    return np.array([row + [nan] * (width - len(row)) for row in rows])

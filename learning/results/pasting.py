"""Cells that were copied from a spreadsheet, with or without their headings."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from learning import spreadsheets
from learning.results.arranging import with_column
from learning.results.columns import LONGEST_HEADING, MOST_COLUMNS, ResultsColumn, symbol_for
from learning.results.entering import cell_of, with_cell
from learning.results.table import FULL, MOST_ROWS, Plot, Results, ResultsCell
from learning.results.units import LONGEST_UNIT, is_known, size_in
from model.errors import Refusal
from model.language.messages import Message, joined
from model.language.reader import Reader
from model.pausing import paced
from model.typed_numbers import parse_number, plainly, split_unit

LONGEST_PASTE = 30_000
_WANTED = Message("Copy the cells in your spreadsheet, with their headings, and paste them here.")
_BRACKETED = re.compile(r"(.*?)\s*[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]")
_AFTER_NAME = re.compile(r"\s*/\s*|\s+(?:in|en)\s+|,\s*|_")
_NOTHING = re.compile(r"-*|n/?a|nan|null|#.*", re.IGNORECASE)
_ROW_NUMBERS = re.compile(r"|#|n[or]\.?|row|run|trial|versuch|messung|ensayo|fila", re.IGNORECASE)
_THOUSANDS_SPACE = re.compile(r"(?<=\d)[ \xa0\u202f](?=\d{3}\b)")
_EITHER_MARK = [Reader(decimal_mark=mark) for mark in ".,"]


class _Pasted(NamedTuple):
    label: str
    unit: str
    cells: Sequence[str]


def pasted(results: Results, place: int, symbol: str, text: str, reader: Reader) -> Results:
    """From this cell on, across the typed columns. An empty table of one's own takes the pasted headings."""
    found = _columns(text)
    reader = _with_their_mark(found, reader)
    is_blank = not results.rows and all(it.role == "typed" and not it.is_set for it in results.columns)
    if is_blank and found[1:] and any(it.label for it in found):
        results, place = replace(results, columns=(), plot=Plot()), 0
    typed = results.of_role("typed")
    targets = typed[next((at for at, it in enumerate(typed) if it.symbol == symbol), 0) :]
    named = [next((it for it in typed if _is_called(it, each.label)), None) for each in found]
    if len(set(named) - {None}) == len(found):
        targets = list(filter(None, named))
    for extra in found[len(targets) :]:
        targets.append(ResultsColumn(symbol_for(extra.label, results.by_symbol), "typed", extra.label, extra.unit))
        results = with_column(results, targets[-1])
    for column, source in zip(targets, found, strict=False):
        for number, typed_cell in enumerate(paced(source.cells), place):
            results = with_cell(results, number, column.symbol, _cell(typed_cell, source, column, reader))
    return results


def heading_of(text: str) -> tuple[str, str]:
    """Its name and its unit.

    >>> [heading_of(it) for it in ("Length (cm)", "v / m/s", "Zeit in s", "mass_kg", "1/m", "Time (first go)")]
    [('Length', 'cm'), ('v', 'm/s'), ('Zeit', 's'), ('mass', 'kg'), ('1/m', ''), ('Time (first go)', '')]
    """
    text = " ".join(text[: 4 * LONGEST_HEADING].split())
    splits = [(text[: it.start()], text[it.end() :]) for it in _AFTER_NAME.finditer(text)]
    # In "Length, L" and "F/m" the letter is no unit, although l and m are.
    splits = [(name, unit) for name, unit in splits if is_known(unit) and unit != "L" and not name.isdecimal()]
    if found := _BRACKETED.fullmatch(text):
        unit = re.sub(r"^(in|en) (?=.)", "", found[2].strip())
        splits = [(found[1], unit)] if is_known(unit) or " " not in unit else []
    name, unit = next((it for it in splits if len(it[1]) <= LONGEST_UNIT), (text, ""))
    return name[:LONGEST_HEADING], unit


def _columns(text: str) -> list[_Pasted]:
    """Of those that hold numbers. Titles above the headings, and empty rows and columns, are passed over."""
    rows = _rows(text)
    first = next((place for place, row in enumerate(rows) if _is_of_numbers(row)), None)
    if first is None:
        raise Refusal(joined((Message("There are no numbers in what you pasted."), _WANTED)))
    above, body = [row for row in rows[:first] if any(row)], rows[first:]
    if len(rows[0]) > 1:  # An empty cell in a single column keeps its place.
        body = [row for row in body if any(row) and row not in above]
    if len(body) > MOST_ROWS:
        raise Refusal(FULL)
    has_units = bool(above[1:]) and all(is_known(it.strip("()[]/ ")) for it in above[-1] if it)
    units = above.pop() if has_units else [""] * len(rows[0])
    found = []
    for place, cells in enumerate(zip(*body, strict=True)):
        label, unit = heading_of(above[-1][place] if above else "")
        numbers = list(filter(_is_number, cells))
        if numbers:
            unit = unit or units[place].strip("()[]/ ") or split_unit(numbers[0])[1]
            found.append(_Pasted(label, unit[:LONGEST_UNIT], cells))
        elif found and not above and any(_is_number(it) for row in body for it in row[place:]):
            found.append(_Pasted("", "", cells))  # With no headings, those after it must keep their places.
    counts = found[0].cells == tuple(str(number + 1) for number in range(len(body)))
    if found[2:] and above and counts and not found[0].unit and _ROW_NUMBERS.fullmatch(found[0].label):
        del found[0]  # The table numbers its own rows.
    if len(found) > MOST_COLUMNS:
        raise Refusal("A table has room for {most} columns.", most=MOST_COLUMNS)
    return found


def _rows(text: str) -> list[list[str]]:
    """Spreadsheets copy with tabs. One column has none, and a comma in it is a decimal mark."""
    if len(text) > LONGEST_PASTE:
        raise Refusal(FULL)
    text = text.lstrip("\ufeff").rstrip()
    try:
        if "\t" in text or _is_one_column(text.splitlines()):
            found = list(csv.reader(io.StringIO(text, newline=""), delimiter="\t"))
        else:
            found = list(spreadsheets.text_rows(text, _WANTED, of_numbers=True))
    except csv.Error:
        raise Refusal(_WANTED) from None
    rows = [[_THOUSANDS_SPACE.sub("", cell.strip()) for cell in row] for row in islice(found, 10 * MOST_ROWS)]
    width = max(map(len, rows), default=0)
    if width > 10 * MOST_COLUMNS:
        raise Refusal("A table has room for {most} columns.", most=MOST_COLUMNS)
    if len(found) > len(rows):
        raise Refusal(FULL)
    return [row + [""] * (width - len(row)) for row in rows]


def _is_one_column(lines: Sequence[str]) -> bool:
    """Under the heading "L,T", the line "10,2" is two numbers."""
    figures = [it for it in lines if re.match(r'[-+−"]?[.,]?\d', it.strip())]
    has_two_headings = any(re.search(r"[^\W\d][\])]?,\S|[\])],|;", it) for it in lines if it not in figures)
    return not has_two_headings and all(_marks_of(it) or not re.search(r"[,;|]|\d +\d", it) for it in figures)


def _marks_of(cell: str) -> set[str]:
    """The decimal marks with which it is a number."""
    digits, marks = split_unit(cell)[0], set()
    for reader in _EITHER_MARK:
        with suppress(Refusal):
            parse_number(digits, reader)
            marks.add(reader.decimal_mark)
    return marks


def _is_number(cell: str) -> bool:
    """Not a heading such as "1/m" or "10 swings (s)". One such as 1,234.5 counts, and its cell says what is wrong."""
    digits, unit = split_unit(cell)
    is_figures = bool(_marks_of(cell) or re.fullmatch(r"[-+]?\d[\d.,' ]*", plainly(digits)))
    return is_figures and (not unit or (is_known(unit) and unit[0] != "/" and not re.search(r"[(\[]", unit)))


def _is_of_numbers(row: Sequence[str]) -> bool:
    numbers = sum(map(_is_number, row))
    words = [it for it in row if not _is_number(it) and not _NOTHING.fullmatch(plainly(it))]
    return numbers > 1 or (numbers == 1 and (not words or _is_number(next(filter(None, row)))))


def _with_their_mark(columns: Sequence[_Pasted], reader: Reader) -> Reader:
    """Beside 0,75, a cell such as 1,125 is a decimal too, whoever pastes it."""
    clear = [cell for column in columns for cell in column.cells if len(_marks_of(cell)) == 2]
    marks = [mark for mark in ".," if any(mark in split_unit(cell)[0] for cell in clear)]
    return replace(reader, decimal_mark=marks[0]) if len(marks) == 1 else reader


def _is_called(column: ResultsColumn, label: str) -> bool:
    return bool(label) and (label == column.symbol or label.casefold() == column.label.casefold())


def _cell(text: str, source: _Pasted, column: ResultsColumn, reader: Reader) -> ResultsCell | None:
    """In the column's unit."""
    if _NOTHING.fullmatch(plainly(text)):
        return None
    if not (source.unit and column.unit) or (size := _size(source, column)) == 1:
        return cell_of(text, column.unit or source.unit, reader)
    cell = cell_of(text, source.unit, reader)
    return cell if cell is None or cell.value is None else cell_of(f"{cell.value * size:.12g}", column.unit, Reader())


def _size(source: _Pasted, column: ResultsColumn) -> float:
    try:
        return size_in(source.unit, column.unit)
    except Refusal:
        raise Refusal(
            "You pasted numbers in {first}, but the column {name} is in {second}.",
            first=source.unit,
            name=column.heading,
            second=column.unit,
        ) from None

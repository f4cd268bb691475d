"""Tidy tables, written as CSV that a spreadsheet opens as it is."""

import csv
import io
import json
import math
import re
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import repeat
from pathlib import Path
from types import SimpleNamespace
from typing import IO

import numpy as np

from learning.exports.blocks import Block, Blocks, spelt_number, spelt_numbers
from learning.exports.blocks import Cell as Cell
from learning.exports.unfinished import unfinished_in
from model.pausing import paced

_ZIPPED_BYTES = 2**16
"""Between two pauses."""


class IdCell(str):
    """What another system knows someone by. It must read it back, so 00123 gets no apostrophe. A formula still does."""


def _guard_places(other: str, point: str, *, of_ids: bool = False) -> re.Pattern[str]:
    """Where an apostrophe goes, in a file that has this decimal point and does not separate with `other`."""
    # Excel takes all four signs for the start of a formula. LibreOffice takes only "=", even after spaces.
    formula = r"\s*[=+\-@＝＋－＠]"
    shown_as_typed = rf"(?:-+|\+|-(?:[1-9][0-9]{{0,5}}|0(?=[{point}]))(?:[{point}][0-9]{{0,3}}[1-9])?)\Z"
    date_or_padded = r"(?:[0-9]{1,2}[-/][0-9]{1,2}|0[0-9]+)\Z"
    start = rf"(?![-+]?[0-9]+\Z)(?={formula})" if of_ids else rf"(?={formula}|{date_or_padded})"
    # A spreadsheet that expects the other separator starts a cell after it and after a line break, despite quotes.
    inner_formula = rf"(?<=[{other}\t\r\n])(?=[=+\-@])"
    return re.compile(rf"^(?!{shown_as_typed}){start}|{inner_formula}")


@dataclass(frozen=True)
class Table:
    """`name`.csv: a header with the unit in each column's name, and one row an observation.

    Rows may be a generator, which is read once, so that a long table is never whole in memory. Among the tables that a
    writer is given, one whose name has come before goes on with that table, so that several can grow side by side.
    """

    name: str
    columns: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    outdates: Sequence["Table"] = ()
    """Empty tables that are joined to this one, with their first columns. An older file of one must not stay."""
    has_users_headings: bool = False
    may_be_left_out: bool = False
    """Of a workbook, if it or one of its cells is too long for that. Otherwise the workbook is refused."""


def to_csv(table: Table, *, semicolons: bool = False) -> bytes:
    """One table as a file. With `semicolons`, numbers have decimal commas."""
    return CsvWriter(semicolons).file([table])


def to_zip(tables: Iterable[Table], *, semicolons: bool = False) -> bytes:
    return CsvWriter(semicolons).zipped(tables)


def write_folder(tables: Iterable[Table], folder: Path, *, semicolons: bool = False) -> list[Path]:
    """Write the tables into the folder, which is made if need be, and return the files. A failure changes none."""
    folder.mkdir(parents=True, exist_ok=True)
    with unfinished_in(folder) as scratch:
        with ExitStack() as drafts:
            written = CsvWriter(semicolons).write(
                tables, lambda name: drafts.enter_context(Path(scratch, f"{name}.csv").open("wb"))
            )
        files = [folder / f"{table.name}.csv" for table, _ in written]
        joined = {folder / f"{other.name}.csv": other for table, _ in written for other in table.outdates}
        outdated = [path for path, table in joined.items() if path not in files and _is_file_of(table, path)]
        for path in filter(Path.exists, (*files, *outdated)):
            path.open("ab").close()  # On Windows this fails while a spreadsheet has it open.
        for path in outdated:
            path.unlink()
        for path in files:
            (scratch / path.name).replace(path)
    return files


def _is_file_of(empty: Table, path: Path) -> bool:
    """By how its header begins, so that a user's own file of that name is left alone."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.readline().startswith((to_csv(empty).rstrip(), to_csv(empty, semicolons=True).rstrip()))


def json_cell(data: object) -> str:
    """JSON for a cell, spelt so that the guard against formulas leaves it as it is."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    if not re.search(r"[,;][=+\-@]", text):
        return text
    return re.sub(
        r'"(?:[^"\\]|\\.)*"|,-',
        lambda found: ", -" if found[0] == ",-" else re.sub(r"(?<=[,;])[=+\-@]", _json_escape, found[0]),
        text,
    )


def _json_escape(letter: re.Match[str]) -> str:
    return f"\\u{ord(letter[0]):04x}"


class CsvWriter:
    def __init__(self, semicolons: bool) -> None:
        self.has_guarded = False
        """Whether some text got an apostrophe, which a spreadsheet then shows. A workbook never has one."""
        self._separator, other, self._point = (";", ",", ",") if semicolons else (",", ";", ".")
        # `writerow` returns what its file's `write` does, which here is the line.
        self._csv = csv.writer(SimpleNamespace(write=str), delimiter=self._separator)
        self._text_guard = _guard_places(other, self._point)
        self._id_guard = _guard_places(other, self._point, of_ids=True)
        # A run's times come again for each of its parts, and its ball's track in a second table.
        self._numbers = lru_cache(16)(lambda packed: spelt_numbers(np.frombuffer(packed), "," if semicolons else "."))

    def file(self, parts: Iterable[Table]) -> bytes:
        """Of one table."""
        content = io.BytesIO()
        self.write(parts, lambda _: content)
        return content.getvalue()

    def zipped(self, tables: Iterable[Table]) -> bytes:
        content = io.BytesIO()
        with ExitStack() as spools, zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for table, spool in self.write(tables, lambda _: spools.enter_context(tempfile.TemporaryFile())):
                entry = zipfile.ZipInfo(f"{table.name}.csv", time.localtime()[:6])
                entry.compress_type, entry.file_size = archive.compression, spool.tell()
                spool.seek(0)
                with archive.open(entry, "w") as file:
                    file.writelines(paced(iter(partial(spool.read, _ZIPPED_BYTES), b"")))
        return content.getvalue()

    def write(self, tables: Iterable[Table], file_for: Callable[[str], IO[bytes]]) -> list[tuple[Table, IO[bytes]]]:
        """Returns each table, without its rows, with its file."""
        begun: dict[str, tuple[Table, IO[bytes]]] = {}
        for table in tables:
            if table.name not in begun:
                begun[table.name] = replace(table, rows=()), file_for(table.name)
                begun[table.name][1].write(self._line(table.columns).encode("utf-8-sig", "replace"))
            rows = table.rows
            lines = map(self._lines, rows.blocks) if isinstance(rows, Blocks) else map(self._line, rows)
            begun[table.name][1].writelines(it.encode(errors="replace") for it in paced(lines))
        return list(begun.values())

    def _line(self, row: Sequence[Cell]) -> str:
        return str(self._csv.writerow(map(self._spelt, row)))

    def _lines(self, block: Block) -> str:
        columns = (
            self._numbers(cells.astype(float).tobytes())
            if isinstance(cells, np.ndarray)
            else repeat(self._line([cells, ""]).removesuffix(f"{self._separator}\r\n"))
            for cells in block
        )
        return "\r\n".join([*map(self._separator.join, zip(*columns, strict=False)), ""])

    def _spelt(self, cell: Cell) -> str:
        if isinstance(cell, float):
            return spelt_number(cell).replace(".", self._point) if math.isfinite(cell) else ""
        if isinstance(cell, str):
            text, apostrophes = (self._id_guard if isinstance(cell, IdCell) else self._text_guard).subn("'", cell)
            self.has_guarded |= apostrophes > 0
            return text
        return "" if cell is None else str(cell).lower()

"""Tidy tables, written as CSV or as a workbook that a spreadsheet opens as it is."""

import csv
import io
import json
import math
import pickle
import re
import tempfile
import time
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import IO, Any

from learning.exports.unfinished import unfinished_in
from model.errors import Refusal
from model.pausing import paced

Cell = str | float | int | bool | None

SHEET_ROWS = 1_048_576
CELL_LENGTH = 32_767
"""Excel's limits. The length is in UTF-16 units, so an emoji counts twice."""

_SPOOLED_ROWS = 1000
_NARROWEST_COLUMN, _WIDEST_COLUMN = 10, 50


def _guard_places(other: str, point: str) -> re.Pattern[str]:
    """Where an apostrophe goes, in a file that has this decimal point and does not separate with `other`."""
    # Excel takes all four signs for the start of a formula. LibreOffice takes only "=", even after spaces.
    formula = r"\s*[=+\-@＝＋－＠]"
    shown_as_typed = rf"(?:-+|\+|-(?:[1-9][0-9]{{0,5}}|0(?=[{point}]))(?:[{point}][0-9]{{0,3}}[1-9])?)\Z"
    date_or_padded = r"(?:[0-9]{1,2}[-/][0-9]{1,2}|0[0-9]+)\Z"
    # A spreadsheet that expects the other separator starts a cell after it and after a line break, despite quotes.
    inner_formula = rf"(?<=[{other}\t\r\n])(?=[=+\-@])"
    return re.compile(rf"^(?!{shown_as_typed})(?={formula}|{date_or_padded})|{inner_formula}")


_GUARD_PLACES = {",": _guard_places(";", "."), ";": _guard_places(",", ",")}


@dataclass(frozen=True)
class Table:
    """`name`.csv: a header with the unit in each column's name, and one row an observation.

    Rows may be a generator, which is read once, so that a long table is never whole in memory.
    """

    name: str
    columns: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    outdates: Sequence["Table"] = ()
    """Empty tables that are joined to this one. An older file of one must not stay beside it."""
    has_users_headings: bool = False


def to_csv(table: Table, *, semicolons: bool = False) -> bytes:
    """One table as a file. With `semicolons`, numbers have decimal commas."""
    content = io.BytesIO()
    _write(table, content, semicolons)
    return content.getvalue()


def to_zip(tables: Iterable[Table], *, semicolons: bool = False) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for table in tables:
            entry = zipfile.ZipInfo(f"{table.name}.csv", time.localtime()[:6])
            entry.compress_type = archive.compression
            with archive.open(entry, "w") as file:
                _write(table, file, semicolons)
    return content.getvalue()


def to_xlsx(tables: Iterable[Table]) -> bytes:
    """A workbook with a sheet for each table. Text stays text, exactly as typed; numbers keep 16 digits."""
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as spools:
        fitting = [_fitting(table, spools.enter_context(tempfile.TemporaryFile())) for table in tables]
        with Workbook(content, {"constant_memory": True, "tmpdir": scratch}) as book:
            for table in fitting:
                _add_sheet(table, book)
    return content.getvalue()


def _fitting(table: Table, spool: IO[bytes]) -> Table:
    """The table, or a Refusal. Its rows wait in `spool`: that is far quicker than finding out while writing cells."""
    rows, count, batches = paced(table.rows), 1, 0
    while batch := list(islice(rows, _SPOOLED_ROWS)):
        count, batches = count + len(batch), batches + 1
        if count > SHEET_ROWS:
            raise Refusal(f"The {table.name} table has more rows than Excel's {SHEET_ROWS:,}. Use CSV instead.")
        texts = {cell for row in batch for cell in row if isinstance(cell, str)}
        if any(len(text.encode("utf-16-le", "replace")) > 2 * CELL_LENGTH for text in texts):
            raise Refusal(
                f"A cell of the {table.name} table has more characters than Excel's {CELL_LENGTH:,}. Use CSV instead."
            )
        pickle.dump(batch, spool)
    spool.seek(0)
    return replace(table, rows=(row for _ in range(batches) for row in pickle.load(spool)))


def _add_sheet(table: Table, book: Any) -> None:
    # The Text format keeps "+2 m/s" from becoming a formula when someone edits the cell.
    bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
    sheet = book.add_worksheet(table.name)
    sheet.freeze_panes(1, 0)
    widths = [len(heading) for heading in table.columns]
    for column, heading in enumerate(table.columns):
        sheet.write_string(0, column, heading, bold)
    for row, cells in enumerate(paced(table.rows), 1):
        for column, cell in enumerate(cells):
            if isinstance(cell, bool):
                sheet.write_boolean(row, column, cell)
            elif isinstance(cell, str):
                if cell:
                    sheet.write_string(row, column, cell.encode(errors="replace").decode(), text)
                    widths[column] = max(widths[column], len(cell))
            elif cell is not None and math.isfinite(cell):
                sheet.write_number(row, column, cell + 0)  # Adding zero turns -0 into 0.
    for column, width in enumerate(widths):
        sheet.set_column(column, column, min(max(width + 2, _NARROWEST_COLUMN), _WIDEST_COLUMN))


def needs_guard(text: str, *, semicolons: bool = False) -> bool:
    """Whether CSV adds an apostrophe to this text, which a spreadsheet then shows. A workbook never does."""
    return bool(_GUARD_PLACES[";" if semicolons else ","].search(text))


def write_folder(tables: Iterable[Table], folder: Path, *, semicolons: bool = False) -> list[Path]:
    """Write the tables into the folder, which is made if need be, and return the files. A failure changes none."""
    tables = list(tables)
    files = [folder / f"{table.name}.csv" for table in tables]
    joined = {folder / f"{other.name}.csv": other for table in tables for other in table.outdates}
    outdated = [path for path, table in joined.items() if path not in files and _is_file_of(table, path)]
    folder.mkdir(parents=True, exist_ok=True)
    with unfinished_in(folder) as scratch:
        for table, path in zip(tables, files, strict=True):
            with (scratch / path.name).open("wb") as file:
                _write(table, file, semicolons)
        for path in filter(Path.exists, (*files, *outdated)):
            path.open("ab").close()  # On Windows this fails while a spreadsheet has it open.
        for path in outdated:
            path.unlink()
        for path in files:
            (scratch / path.name).replace(path)
    return files


def _is_file_of(empty: Table, path: Path) -> bool:
    """By its header, so that a user's own file of that name is left alone."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.readline() in (to_csv(empty), to_csv(empty, semicolons=True))


def json_cell(data: object) -> str:
    """JSON for a cell, spelt so that the guard against formulas leaves it as it is."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return re.sub(
        r'"(?:[^"\\]|\\.)*"|,-',
        lambda found: ", -" if found[0] == ",-" else re.sub(r"(?<=[,;])[=+\-@]", _json_escape, found[0]),
        text,
    )


def _json_escape(letter: re.Match[str]) -> str:
    return f"\\u{ord(letter[0]):04x}"


def _write(table: Table, file: IO[bytes], semicolons: bool) -> None:
    separator, point = (";", ",") if semicolons else (",", ".")
    guard_places = _GUARD_PLACES[separator]

    def spelt(cell: Cell) -> str:
        if isinstance(cell, float):
            # Adding zero turns -0 into 0.
            return repr(float(cell) + 0.0).removesuffix(".0").replace(".", point) if math.isfinite(cell) else ""
        if isinstance(cell, str):
            return guard_places.sub("'", cell)
        return "" if cell is None else str(cell).lower()

    text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace", newline="")
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(map(spelt, table.columns))
    writer.writerows(map(spelt, row) for row in paced(table.rows))
    text.detach()

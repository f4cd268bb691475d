"""Tidy tables, written as CSV or as a workbook that a spreadsheet opens as it is."""

import csv
import io
import json
import math
import re
import tempfile
import time
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from model.errors import Refusal
from model.pausing import paced

Cell = str | float | int | bool | None

SHEET_ROWS = 1_048_576
CELL_LENGTH = 32_767
"""Excel's limits. The length is in UTF-16 units, so an emoji counts twice."""

# A spreadsheet that expects the other separator starts a cell after it, and after a line break, quotes or no quotes.
_FORMULA_START = {
    separator: re.compile(rf"(?:^(?=\s*[=+\-@＝＋－＠])|(?<=[{other}\t\r\n])(?=[=+\-@]))")
    for separator, other in (",;", ";,")
}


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
    with (
        tempfile.TemporaryDirectory() as scratch,
        Workbook(content, {"constant_memory": True, "tmpdir": scratch}) as book,
    ):
        # The Text format keeps "+2 m/s" from becoming a formula when someone edits the cell.
        bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for table in tables:
            sheet = book.add_worksheet(table.name)
            sheet.freeze_panes(1, 0)
            for column, heading in enumerate(table.columns):
                sheet.set_column(column, column, max(len(heading) + 2, 12))
                sheet.write_string(0, column, heading, bold)
            for row, cells in enumerate(_within_limits(table), 1):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str):
                        if cell:
                            sheet.write_string(row, column, cell.encode(errors="replace").decode(), text)
                    elif isinstance(cell, bool):
                        sheet.write_boolean(row, column, cell)
                    elif cell is not None and math.isfinite(cell):
                        sheet.write_number(row, column, cell + 0)
    return content.getvalue()


def _within_limits(table: Table) -> Iterator[Sequence[Cell]]:
    for number, row in enumerate(paced(table.rows), 2):
        if number > SHEET_ROWS:
            raise Refusal(f"The {table.name} table has more rows than Excel's {SHEET_ROWS:,}. Use CSV instead.")
        for column, cell in zip(table.columns, row, strict=True):
            if isinstance(cell, str) and len(cell.encode("utf-16-le", "replace")) > 2 * CELL_LENGTH:
                raise Refusal(
                    f"A cell under {column} in the {table.name} table has more characters than "
                    f"Excel's {CELL_LENGTH:,}. Use CSV instead."
                )
        yield row


def needs_guard(text: str, *, semicolons: bool = False) -> bool:
    """Whether CSV adds an apostrophe to this text, which a spreadsheet then shows. A workbook never does."""
    return bool(_FORMULA_START[";" if semicolons else ","].search(text))


def write_folder(tables: Iterable[Table], folder: Path, *, semicolons: bool = False) -> list[Path]:
    """Write the tables into the folder, which is made if need be, and return the files. A failure changes none."""
    tables = list(tables)
    files = [folder / f"{table.name}.csv" for table in tables]
    joined = {folder / f"{other.name}.csv": other for table in tables for other in table.outdates}
    outdated = [path for path, table in joined.items() if path not in files and _is_file_of(table, path)]
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        for table, path in zip(tables, files, strict=True):
            with Path(scratch, path.name).open("wb") as file:
                _write(table, file, semicolons)
        for path in filter(Path.exists, (*files, *outdated)):
            path.open("ab").close()  # On Windows this fails while a spreadsheet has it open.
        for path in outdated:
            path.unlink()
        for path in files:
            Path(scratch, path.name).replace(path)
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
    formula_start = _FORMULA_START[separator]

    def spelt(cell: Cell) -> str:
        if isinstance(cell, float):
            # Adding zero turns -0 into 0.
            return repr(float(cell) + 0.0).removesuffix(".0").replace(".", point) if math.isfinite(cell) else ""
        if isinstance(cell, str):
            return formula_start.sub("'", cell)
        return "" if cell is None else str(cell).lower()

    text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace", newline="")
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(map(spelt, table.columns))
    writer.writerows(map(spelt, row) for row in paced(table.rows))
    text.detach()

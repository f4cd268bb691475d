"""Tidy tables, written as CSV that a spreadsheet opens as it is."""

import csv
import io
import json
import math
import re
import tempfile
import time
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from model.pausing import paced

Cell = str | float | int | bool | None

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

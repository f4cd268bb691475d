"""The options by which a command writes its tables to files."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from cyclopts import Parameter

from dashboard.cli.output import tell
from learning.exports.scaling import for_reader
from learning.exports.tables import Table, write_folder
from learning.exports.unfinished import unfinished_in
from learning.exports.workbook import write_xlsx
from model.errors import Refusal
from model.language.messages import Message
from model.language.reader import current_reader
from model.units import METRES, PIXELS, Units


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class TableOptions:
    csv: Path | None = None
    """A folder to write the tables in, as CSV files."""
    xlsx: Path | None = None
    """An Excel workbook to write, with a sheet for each table."""
    semicolons: bool = False
    """Write CSV with semicolons and decimal commas."""
    si: bool = False
    """Give text and tables in metres, kilograms and joules. JSON stays in the build file's units."""

    @property
    def units(self) -> Units:
        return METRES if self.si else PIXELS

    def check(self) -> None:
        """Before the slow work."""
        if self.semicolons and self.csv is None:
            raise Refusal("--semicolons sets how CSV is written, so it needs --csv DIR.")
        if self.csv is not None and self.csv.exists() and not self.csv.is_dir():
            raise Refusal("--csv: {file} is a file; it must be a folder.", file=self.csv)
        if self.xlsx is not None and (self.xlsx.is_dir() or self.xlsx == self.csv):
            raise Refusal("--xlsx: {file} is a folder; it must be a file, such as results.xlsx.", file=self.xlsx)
        # Or a forgotten name would make the next argument, a build file, the one to overwrite.
        if self.xlsx is not None and self.xlsx.suffix.lower() != ".xlsx":
            raise Refusal("--xlsx: the name {file} must end in .xlsx.", file=self.xlsx)

    def save(self, tables: Callable[[], Iterable[Table]]) -> None:
        """`tables` is called for each format, since rows are read once. The workbook may be refused, so it is first."""
        if self.xlsx is not None:
            left_out = _write_workbook(for_reader(tables(), current_reader()), self.xlsx)
            tell(Message("Wrote {file}.", file=self.xlsx))
            for name in left_out:
                tell(
                    Message(
                        "The {table} table is too long for a workbook, so it is left out. --csv DIR writes it.",
                        table=name,
                    )
                )
        if self.csv is not None:
            files = write_folder(for_reader(tables(), current_reader()), self.csv, semicolons=self.semicolons)
            tell(Message("Wrote {files} in {folder}.", files=", ".join(file.name for file in files), folder=self.csv))


NO_FILES = TableOptions()


def _write_workbook(tables: Iterable[Table], file: Path) -> list[str]:
    """A failure leaves an older file whole."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with unfinished_in(file.parent) as scratch:
        draft = scratch / file.name
        with draft.open("wb") as content:
            left_out = write_xlsx(tables, content, current_reader())
        draft.replace(file)
    return left_out

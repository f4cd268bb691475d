"""The options by which a command writes its tables to files."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from cyclopts import Parameter

from dashboard.cli.output import tell
from learning.exports.scaling import in_units
from learning.exports.tables import Table, write_folder
from learning.exports.unfinished import unfinished_in
from learning.exports.workbook import write_xlsx
from model.errors import Refusal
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
            raise Refusal(f"--csv: {self.csv} is a file; it must be a folder.")
        if self.xlsx is not None and (self.xlsx.is_dir() or self.xlsx == self.csv):
            raise Refusal(f"--xlsx: {self.xlsx} is a folder; it must be a file, such as results.xlsx.")
        # Or a forgotten name would make the next argument, a build file, the one to overwrite.
        if self.xlsx is not None and self.xlsx.suffix.lower() != ".xlsx":
            raise Refusal(f"--xlsx: the name {self.xlsx} must end in .xlsx.")

    def save(self, tables: Callable[[], Iterable[Table]]) -> None:
        """`tables` is called for each format, since rows are read once. The workbook may be refused, so it is first."""
        if self.xlsx is not None:
            left_out = _write_workbook(in_units(tables(), self.units), self.xlsx)
            tell(f"Wrote {self.xlsx}.")
            for name in left_out:
                tell(f"The {name} table is too long for a workbook, so it is left out. --csv DIR writes it.")
        if self.csv is not None:
            files = write_folder(in_units(tables(), self.units), self.csv, semicolons=self.semicolons)
            tell(f"Wrote {', '.join(file.name for file in files)} in {self.csv}.")


NO_FILES = TableOptions()


def _write_workbook(tables: Iterable[Table], file: Path) -> list[str]:
    """A failure leaves an older file whole."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with unfinished_in(file.parent) as scratch:
        draft = scratch / file.name
        with draft.open("wb") as content:
            left_out = write_xlsx(tables, content)
        draft.replace(file)
    return left_out

"""The one setting for how tables are written, and writing them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from dashboard.params import choice
from dashboard.units.state import Scale
from dashboard.visit.state import State, uses
from dashboard.visit.visit import Visit
from learning.exports.filenames import file_name
from learning.exports.scaling import in_units
from learning.exports.tables import Cell, Table, needs_guard, to_csv, to_xlsx, to_zip

MakeTables = Callable[[], Iterable[Table]]
"""Called off the event loop, and again for each file, since a table's rows can be read only once."""


class Written(NamedTuple):
    name: str
    content: bytes
    guarded: bool = False
    """Whether some text has an apostrophe before it, so that a spreadsheet does not take it for a formula."""


class TableFormat(State):
    scale = uses(Scale)
    chosen: str = choice(
        {
            "CSV, to suit this browser's language": "automatic",
            "CSV with commas: 1.5,2": "commas",
            "CSV with semicolons: 1,5;2": "semicolons",
            "Excel workbook (.xlsx)": "xlsx",
        }
    )

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.remember("tables", "chosen")

    @property
    def semicolons(self) -> bool:
        return self.visit.browser.decimal_comma if self.chosen == "automatic" else self.chosen == "semicolons"

    async def workbook(self, title: str, make: MakeTables) -> Written:
        units = self.scale.units
        return Written(file_name(title, ".xlsx"), await self.visit.errands.do(lambda: to_xlsx(in_units(make(), units))))

    async def csv(self, title: str, make: MakeTables, *, zipped: bool) -> Written:
        """Unless it is `zipped`, there is one table."""
        semicolons, units, guarded = self.semicolons, self.scale.units, list[bool]()

        def watched(rows: Iterable[Sequence[Cell]]) -> Iterator[Sequence[Cell]]:
            for row in rows:
                if not guarded and any(
                    isinstance(cell, str) and needs_guard(cell, semicolons=semicolons) for cell in row
                ):
                    guarded.append(True)
                yield row

        def write() -> bytes:
            tables = [replace(table, rows=watched(table.rows)) for table in in_units(make(), units)]
            return to_zip(tables, semicolons=semicolons) if zipped else to_csv(tables[0], semicolons=semicolons)

        content = await self.visit.errands.do(write)
        return Written(file_name(title, ".zip" if zipped else ".csv"), content, bool(guarded))

"""Tables as an Excel workbook. Text stays text, exactly as typed; numbers keep 16 digits."""

import io
import math
import pickle
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import islice
from typing import IO, Any

from learning.exports.tables import Cell, Table
from model.errors import Refusal
from model.language.messages import Message
from model.language.reader import ENGLISH, Reader
from model.pausing import paced

SHEET_ROWS = 1_048_576
CELL_LENGTH = 32_767
"""Excel's limits. The length is in UTF-16 units, so an emoji counts twice."""
TOO_LONG = Message("This is too long for a workbook. The CSV export has it.")

_SPOOLED_ROWS = 1000
_NARROWEST_COLUMN, _WIDEST_COLUMN = 10, 50


def to_xlsx(tables: Iterable[Table], reader: Reader = ENGLISH) -> bytes:
    content = io.BytesIO()
    write_xlsx(tables, content, reader)
    return content.getvalue()


def write_xlsx(tables: Iterable[Table], file: IO[bytes], reader: Reader = ENGLISH) -> list[str]:
    """A sheet for each table. Returns the names of those that were too long, and are left out."""
    from xlsxwriter import Workbook

    sheets: dict[str, _Sheet] = {}
    too_long = reader.say(TOO_LONG)
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as spools:
        for table in tables:
            if table.name not in sheets:
                sheets[table.name] = _Sheet(table, spools.enter_context(tempfile.TemporaryFile()), too_long)
            sheets[table.name].take(table.rows)
        with Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}) as book:
            for sheet in sheets.values():
                _add_sheet(book, sheet.name, [too_long] if sheet.is_left_out else sheet.columns, sheet.rows())
    return [name for name, sheet in sheets.items() if sheet.is_left_out]


class _Sheet:
    """Its rows wait in a file until they are known to fit: that is far quicker than finding out while writing cells."""

    def __init__(self, table: Table, spool: IO[bytes], too_long: str) -> None:
        self.name, self.columns, self._may_be_left_out = table.name, table.columns, table.may_be_left_out
        self._spool, self._count, self._batches, self._too_long = spool, 1, 0, too_long

    @property
    def is_left_out(self) -> bool:
        return self._count > SHEET_ROWS

    def take(self, rows: Iterable[Sequence[Cell]]) -> None:
        rows = paced(rows)
        while not self.is_left_out and (batch := list(islice(rows, _SPOOLED_ROWS))):
            self._count, self._batches = self._count + len(batch), self._batches + 1
            pickle.dump(self._fitted(batch), self._spool)
        if self.is_left_out and not self._may_be_left_out:
            raise Refusal(
                "The {table} table has more rows than Excel's {most}. Use CSV instead.",
                table=self.name,
                most=SHEET_ROWS,
            )

    def rows(self) -> Iterator[Sequence[Cell]]:
        self._spool.seek(0)
        for _ in range(0 if self.is_left_out else self._batches):
            yield from pickle.load(self._spool)

    def _fitted(self, batch: list[Sequence[Cell]]) -> list[Sequence[Cell]]:
        texts = {cell for row in batch for cell in row if isinstance(cell, str)}
        too_long = {text for text in texts if len(text.encode("utf-16-le", "replace")) > 2 * CELL_LENGTH}
        if too_long and not self._may_be_left_out:
            raise Refusal(
                "A cell of the {table} table has more characters than Excel's {most}. Use CSV instead.",
                table=self.name,
                most=CELL_LENGTH,
            )
        return [[self._too_long if cell in too_long else cell for cell in row] for row in batch] if too_long else batch


def _add_sheet(book: Any, name: str, columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    # The Text format keeps "+2 m/s" from becoming a formula when someone edits the cell.
    bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
    sheet = book.add_worksheet(name)
    sheet.freeze_panes(1, 0)
    widths = [len(heading) for heading in columns]
    for column, heading in enumerate(columns):
        sheet.write_string(0, column, heading, bold)
    for row, cells in enumerate(paced(rows), 1):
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

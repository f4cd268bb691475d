import io

import numpy as np
import openpyxl
import pytest

from learning.exports.blocks import Blocks
from learning.exports.scaling import UnitCell, for_reader
from learning.exports.tables import Table, to_csv
from learning.exports.workbook import to_xlsx
from model.language import amounts
from model.language.messages import joined, one_of
from model.language.reader import Reader
from model.units import METRES, PIXELS


@pytest.mark.parametrize("in_blocks", [False, True])
@pytest.mark.parametrize(
    ("reader", "columns", "cells"),
    [
        (Reader(), "x_px", ["=x 2.5 balls or 50 px", "50 px", "balls", 50]),
        (Reader("de", ",", PIXELS), "x_px", ["=x 2,5 Kugeln oder 50 px", "50 px", "balls", 50]),
        (Reader("de", ",", METRES), "x_m", ["=x 2,5 kg oder 0,5 m", "50 px", "kg", 0.5]),
    ],
)
def test_phrases_are_said_and_then_guarded_while_users_text_and_codes_stay(reader, columns, cells, in_blocks):
    either = one_of((amounts.exact(2.5, "balls"), amounts.exact(50, "px")))
    blocks = Blocks([(joined(("=x", either)), "50 px", UnitCell("balls"), np.array([50.0]))])
    table = Table("t", ["note", "label", "unit", "x_px"], blocks if in_blocks else list(blocks))
    lines = to_csv(*for_reader([table], reader), semicolons=True).decode("utf-8-sig").splitlines()
    assert lines == [f"note;label;unit;{columns}", f"'{';'.join(cells[:3])};{str(cells[3]).replace('.', ',')}"]
    sheet = openpyxl.load_workbook(io.BytesIO(to_xlsx(for_reader([table], reader)))).active
    assert [cell.value for cell in sheet[2]] == cells

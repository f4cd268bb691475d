"""Rows that are held as columns give the same file as the same rows one by one."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from learning.exports.blocks import Blocks
from learning.exports.scaling import for_reader
from learning.exports.tables import IdCell, Table, to_csv
from model.language.reader import Reader
from model.units import METRES, PIXELS

NUMBERS = st.lists(st.floats() | st.floats(-2000, 2000) | st.integers(-(10**17), 10**17).map(float))


@given(NUMBERS, st.none() | st.text(), st.booleans(), st.sampled_from([PIXELS, METRES]))
@example([1e-4, 9.9e-5, 1e15, 1e16, 999999999999999.9, -0.0, 10.0, 100.01, 5e-324], '=a,"b"', True, PIXELS)
def test_blocks_are_written_as_their_rows_are(numbers, text, semicolons, units):
    column = np.array(numbers, float)
    blocks = Blocks([(run, column, text, column[::-1]) for run in (1, 2)])
    tables = [Table("t", ["run", "time_s", "part", "x_px"], rows) for rows in (blocks, list(blocks))]
    as_blocks, as_rows = (to_csv(table, semicolons=semicolons) for table in for_reader(tables, Reader(units=units)))
    assert as_blocks == as_rows


@pytest.mark.parametrize(
    ("given", "written"), [("00123", "00123"), ("1/2", "1/2"), ("+4420", "+4420"), ("=1+1", "'=1+1"), ("@a", "'@a")]
)
def test_an_id_is_guarded_only_if_it_is_a_formula(given, written):
    assert to_csv(Table("t", ["id"], [[IdCell(given)]])).decode("utf-8-sig").split() == ["id", written]

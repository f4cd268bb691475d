"""Workbooks are read back by openpyxl, which shares no code with the writer."""

import io
import tempfile
from itertools import repeat

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from learning.exports.tables import Table
from learning.exports.workbook import to_xlsx
from model.errors import Refusal
from model.pausing import pauses_handled_by


def opened(*tables):
    return load_workbook(io.BytesIO(to_xlsx(tables)))


def column(values):
    return [cell for _, cell in opened(Table("t", "nv", enumerate(values))).active.iter_rows(min_row=2)]


def test_each_table_is_a_sheet_with_a_bold_frozen_header():
    book = opened(Table("runs", ["run", "x_px"], ((run, run / 2) for run in range(2500))), Table("empty", ["y"], []))
    assert book.sheetnames == ["runs", "empty"]
    assert list(book["runs"].values) == [("run", "x_px"), *((run, run / 2) for run in range(2500))]
    for sheet in book:
        assert sheet.freeze_panes == "A2" and all(cell.font.bold for cell in sheet[1])
    assert not book["runs"]["A2"].font.bold


def test_cells_keep_their_types():
    cells = column([-2.5, np.float64(3), -0.0, True, None, "", float("nan"), float("inf")])
    assert [repr(cell.value) for cell in cells] == ["-2.5", "3", "0", "True", "None", "None", "None", "None"]


def test_text_is_text_exactly_as_typed():
    typed = ["+2 m/s", "=1+1", "{=1}", "007", "1/2", " a\nb ", "http://a.example", "#N/A", "<r>&</r>", "ليلى 🎱"]
    assert [(cell.value, cell.data_type) for cell in column(typed)] == [(text, "s") for text in typed]


def test_characters_that_xml_forbids_do_not_spoil_the_file():
    assert [unescape(cell.value) for cell in column(["a\x00\x0b\r", "a\ud800"])] == ["a\x00\x0b\r", "a?"]


@settings(max_examples=10)
@given(st.lists(st.floats(-1e300, 1e300), min_size=20))
def test_numbers_keep_more_digits_than_a_spreadsheet_shows(numbers):
    assert [cell.value for cell in column(numbers)] == pytest.approx(numbers, rel=1e-15, abs=0)


@pytest.mark.parametrize("longest", ["a" * 32767, "🎱" * 16383 + "a"], ids=["letters", "emoji"])
def test_a_cell_is_refused_rather_than_cut(longest):
    assert column([longest])[0].value == longest
    with pytest.raises(Refusal, match=r"32767\. Use CSV"):
        column([longest + "a"])


def test_the_header_counts_towards_the_rows_that_excel_holds():
    to_xlsx([Table("tracks", "a", repeat((), 2**20 - 1))])
    with pytest.raises(Refusal, match=r"tracks table .* 1048576\. Use CSV"):
        to_xlsx([Table("tracks", "a", repeat((), 2**20))])


@pytest.mark.parametrize("pauses", [5, 15], ids=["counting", "writing"])
def test_work_that_is_given_up_leaves_no_files(pauses, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    allowed = [None] * pauses
    with pauses_handled_by(lambda _share: allowed.pop()), pytest.raises(IndexError):
        to_xlsx([Table("t", "a", [[1]] * 10)])
    assert not any(tmp_path.iterdir())

import csv
import io
import json
import re
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.exports.filenames import file_name
from learning.exports.tables import CsvWriter, Table, json_cell, to_csv, to_zip, write_folder

AWKWARD_TEXT = st.text(alphabet='=+-@,;"\\ \t\r\na1ë中')


def cells(content, separator=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=separator))


def one_cell(value, semicolons=False):
    content = to_csv(Table("t", ["n", "v"], [[1, value]]), semicolons=semicolons)
    return cells(content, ";" if semicolons else ",")[1][1]


def test_a_table_has_a_bom_one_header_and_plain_cells():
    table = Table("t", list("abcdefg"), [[-0.0, None, -2.5, np.float64(3), True, float("nan"), 'Zoë, "B"']])
    assert to_csv(table) == '\ufeffa,b,c,d,e,f,g\r\n0,,-2.5,3,true,,"Zoë, ""B"""\r\n'.encode()


def test_semicolons_come_with_decimal_commas_in_numbers_only():
    assert to_csv(Table("t", "ab", [[-2.5, "v1.5"]]), semicolons=True).decode("utf-8-sig") == "a;b\r\n-2,5;v1.5\r\n"


@given(st.floats(allow_nan=False, allow_infinity=False), st.booleans())
def test_numbers_are_exact(number, semicolons):
    assert float(one_cell(number, semicolons).replace(",", ".")) == number


@pytest.mark.parametrize("text", ["=1+1", "-5 degrees", "+1", "@SUM(A1)", " =1", "\t=1", "＝1"])
def test_typed_text_is_no_formula(text):
    assert one_cell(text).startswith("'")


@pytest.mark.parametrize("text", ["<b>x</b>", 'Zoë, "B"', "斜坡实验", "a = b, - or not", "two\nlines"])
def test_harmless_text_is_unchanged(text):
    assert one_cell(text) == one_cell(text, semicolons=True) == text


@given(AWKWARD_TEXT, st.booleans())
def test_text_is_no_formula_when_split_at_the_wrong_separator(text, semicolons):
    pieces = re.split(r"[,\t\r\n]" if semicolons else r"[;\t\r\n]", one_cell(text, semicolons))
    is_sign_or_number = re.fullmatch(r"-+|\+|-1+(,1+)?", text)
    assert is_sign_or_number or not any(piece.startswith(tuple("=+-@")) for piece in pieces)


@given(AWKWARD_TEXT, st.booleans())
def test_json_in_a_cell_comes_back_whole(text, semicolons):
    data = {"name": text, "numbers": [1, -2]}
    assert json.loads(one_cell(json_cell(data), semicolons)) == data


def test_zip_and_folder_hold_the_same_files(tmp_path):
    tables = [Table("a", ["x_px"], [[1.5]]), Table("b", ["y_px"], [])]
    files = write_folder(tables, tmp_path / "new" / "folder")
    archive = zipfile.ZipFile(io.BytesIO(to_zip(tables)))
    assert {file.name: file.read_bytes() for file in files} == {name: archive.read(name) for name in ("a.csv", "b.csv")}


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("=1+1", "chainlab-1-1.csv"),
        ("斜坡 实验", "chainlab-斜坡-实验.csv"),
        ("../..", "chainlab.csv"),
        ("CON", "chainlab-CON.csv"),
    ],
)
def test_file_names(title, name):
    assert file_name(title, ".csv") == name


@given(st.text(max_size=400))
def test_any_title_gives_one_plain_file_name(title):
    name = file_name(title, ".csv")
    assert len(name.encode()) <= 255
    assert not re.search(r'[\\/:*?"<>|.\s\x00-\x1f\u202e]', name.removesuffix(".csv"))


def test_a_folder_never_mixes_two_exports(tmp_path):
    def contents():
        return {file.name: cells(file.read_bytes()) for file in tmp_path.iterdir()}

    def failing():
        yield [2]
        raise OSError("The disk is full.")

    write_folder([Table(name, ["run"], [[1]]) for name in ("runs", "changes", "mine")], tmp_path)
    before = contents()
    with pytest.raises(OSError, match="full"):
        write_folder([Table("runs", ["run"], [[2]]), Table("changes", ["run"], failing())], tmp_path)
    assert contents() == before
    write_folder(
        [Table("runs", ["run"], [[3]], outdates=[Table("changes", ["run"], []), Table("mine", ["other"], [])])],
        tmp_path,
    )
    assert contents() == {"runs.csv": [["run"], ["3"]], "mine.csv": [["run"], ["1"]]}


@pytest.mark.parametrize(
    ("text", "commas", "semicolons"),
    [
        *((text, False, False) for text in ("-", "---", "+", "-5", "−2 m/s", "0", "0.5", "2026-01-02", "3-4 tiles")),
        *((text, True, True) for text in ("+2 m/s", "+2", "- it rolls", "-5+A1", "-05", "--1", "007", "1/2", "3-4")),
        *(("-2.5", False, True), ("-0,5", True, False), ("-2.50", True, True), ("a;=1", True, False)),
    ],
)
def test_only_text_that_a_spreadsheet_would_change_is_guarded(text, commas, semicolons):
    assert (one_cell(text) != text, one_cell(text, semicolons=True) != text) == (commas, semicolons)


@given(AWKWARD_TEXT, st.booleans())
def test_a_guard_is_told_of_exactly_when_there_is_one(text, semicolons):
    writer = CsvWriter(semicolons)
    writer.file([Table("t", ["v"], [[text]])])
    assert writer.has_guarded == (one_cell(text, semicolons) != text)


def test_files_are_written_in_a_folder_with_the_usual_permissions(tmp_path):
    """On Windows, a file keeps those of the folder that it was made in."""

    def rows():
        modes.extend(folder.stat().st_mode for folder in out.iterdir())
        yield [1]

    modes, out = [], tmp_path / "out"
    write_folder([Table("runs", ["run"], rows())], out)
    assert modes == [out.stat().st_mode]

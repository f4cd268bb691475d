import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.teacher.roster import spreadsheet
from learning.classroom.limits import MOST_PUPILS
from model.errors import Refusal

NAMES = ["Émile Lefèvre", "Anaïs Côté", "Mary Ann O'Neill"]
ROWS = [["Émile", "Lefèvre"], ["Anaïs", "Côté"], ["Mary Ann", "O'Neill"]]


def names_in(content):
    sheet = spreadsheet.of_file(content.encode() if isinstance(content, str) else content)
    return [" ".join(row[place] for place in sheet.name_columns) for row in sheet.rows]


def lines(pattern, above=""):
    return above + "".join(pattern.format(*row, number=number) for number, row in enumerate(ROWS))


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        lines("{} {}\n"),
        lines("{} {}\r", "Pupils\r\rName\r"),
        lines("{}\t{}\r\n"),
        lines("{number},{},{},7B,a{number}@example.org\n", "Class 7B\n"),
        lines("{} {},Tutor {number}x\n"),
        lines('"{1}";"{0}";1,5\r\n', "sep=;\r\nListe, 7B;;\r\n;;\r\nNom;Prénom;Note\r\n"),
        lines("{number}, {1}, {0}, Smith\n", "No., Last Name, first_name, Teacher name\n") + "Printed today\n",
        lines("{number}|{} {}|Elm\n", "ID|Student name|House\n"),
        ", ".join(NAMES),
    ],
    ids=range(9),
)
def test_a_list_is_read_however_it_was_saved(text, encoding):
    assert names_in(text.encode(encoding)) == NAMES


@pytest.mark.parametrize(
    ("encoding", "listed"),
    [
        ("cp1250", ["Łukasz Wójcik", "Małgorzata Dąbrowska"]),
        ("cp1251", ["Иван Петров", "Мария Иванова"]),
        ("cp932", ["山田太郎", "佐藤花子"]),
        ("utf-8", ["Pupil 1", "Pupil 2", "李"]),
    ],
)
def test_names_in_other_alphabets(encoding, listed):
    content = "\r\n".join(listed).encode(encoding)
    assert names_in(content) == listed and spreadsheet.of_file(content).encoding_is_guessed == (encoding != "utf-8")


@pytest.mark.parametrize("surname", ["MZIMELA", "BMUNGU", "FLVIO", "PKHALADZE"])
def test_a_name_that_begins_as_some_file_format_does_is_a_name(surname):
    assert names_in(f"{surname},Sipho\nOKRI,Ben\n") == [f"{surname} Sipho", "OKRI Ben"]


def test_a_workbook_with_a_title_and_empty_margins():
    table = [[None, number, last, first] for number, (first, last) in enumerate(ROWS)]
    assert names_in(workbook([["7B"], [], [None, "No", "Surname", "Forename"], *table, []])) == NAMES


def archive(content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/sharedStrings.xml", content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no names"),
        (b"First name,Last name\n", "no names"),
        (b"%PDF-1.7 ...", "neither text nor"),
        (b"<html><table>", "not a table"),
        (workbook(ROWS)[:-50], "not a workbook"),
        (archive(b" " * 21_000_000), "too large"),
        (b"Ada\n" * (MOST_PUPILS + 1), "more than 300"),
        (b"x" * 1_000_001, "at most 1 MB"),
        (b'"' + b"x" * 200_000, "not a table"),
    ],
    ids=range(9),
)
def test_a_wrong_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        spreadsheet.of_file(content)


@given(st.lists(st.sampled_from(["Name", "Ada", "1", "é", *'\0\t\n\r ,;"'])).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        sheet = spreadsheet.of_text(text)
    except Refusal as refusal:
        assert "no names" in str(refusal) or "not a table" in str(refusal)
    else:
        assert {len(row) for row in sheet.rows} == {len(sheet.titles)}
        assert all(sheet.titles[place] for place in sheet.name_columns)

import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.teacher.roster import encodings, spreadsheet
from dashboard.teacher.roster.layout import name_in
from learning.classroom.limits import MOST_PUPILS
from model.errors import Refusal

NAMES = ["Émile Lefèvre", "Anaïs Côté", "Mary Ann O'Neill"]
ROWS = [["Émile", "Lefèvre"], ["Anaïs", "Côté"], ["Mary Ann", "O'Neill"]]


def names_in(content, *choices):
    sheet = spreadsheet.of_file(content.encode() if isinstance(content, str) else content, *choices).sheet
    return [name_in(row, sheet.name_columns) for place, row in enumerate(sheet.rows) if place not in sheet.others]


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


LAYOUTS = {
    "gradebook": lines('"{1}, {0}",4{number},7B,8\n', "Student,ID,Section,Quiz (12)\n  Points Possible,,,10\n")
    + '"Student, Test",77,7B,\nClass average,,,8\n',
    "one column, surname first": lines('{number},"{1}, {0}",7\n', "Student_Number,LastFirst,Grade\n"),
    "pasted, surname first": lines("{1}, {0}\n"),
    "pasted with its heading": lines("{1}, {0}\n", "Name\n"),
    "login beside the names": lines("{1}{number}\t{1}\t{0}\t7b\n", "name\tlongName\tforeName\tklasse.name\n"),
    "meeting": "1. Summary\nMeeting title\tForces\nStart time\t9:00\n\n2. Participants\n"
    + lines("{} {}\t9:01\ta{number}@example.org\tPresenter\n", "Name\tFirst Join\tEmail\tRole\n")
    + "Iris Vane\t8:55\tt@example.org\tOrganizer\n\n3. Activities\nName\tJoin Time\tRole\nIris Vane\t8:55\tOrganizer\n"
    + lines("{} {}\t9:01\tPresenter\n") * 2
    + "\n4. Reactions\nName\tType\nIris Vane\tLike\n",
    "log of a meeting": "Full Name\tUser Action\tTimestamp\n"
    + lines("{} {}\tJoined\t9:0{number}\n")
    + lines("{} {}\tLeft\t9:5{number}\n"),
    "meeting with a summary": "Meeting ID,Topic,User Email,Participants\n81,Forces,t@example.org,3\n\n"
    + lines("{} {},a{number}@example.org,40\n", "Name (Original Name),User Email,Duration (Minutes)\n"),
    "a row for each course": "Email,Given name,Family name,Course\n"
    + lines("a{number}@example.org,{},{},Physics\n")
    + lines("a{number}@example.org,{},{},Maths\n"),
    "roles and no headings": lines("{},{},Student\n"),
    "numbers called Student": lines("{number},{} {}\n", "Student,Name\n"),
    "whole name beside a part": lines("{0} {1},{1}\n", "Full name,Surname\n"),
    "bare headings": lines("{1},{0}\n", "Surname,Christian\n"),
    "possessive": lines("{1},{0},Vane\n", "Pupil's surname,Pupil's forename(s),Parent surname\n"),
    "unknown headings": lines("{number},{} {},B\n", "Sl,Candidate,Sec\n"),
    "rows about the work": lines("{1},{0},a{number}@example.org,7\n", "Surname,Forename,Email,Lab\nPoints,,,10\n"),
    "titles and no headings": lines("{},{},a{number}@example.org,7\n", "Physics 9B,,,Lab 1\nOpen the class,,,10\n"),
    "pages": lines("Name,Form,House\n{} {},7B,Elm\nPage {number} of 3\n"),
    "numbered": lines("{number}. {} {}\n", "Class 7B\n") + "Total: 3\n",
    "recipients": lines("{} {} <a{number}@example.org>; "),
    "late arrival": "Name,Form,House\nÉmile Lefèvre,7B,Elm\nAnaïs Côté,7B,Oak\nMary Ann O'Neill\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_school_systems_layout_gives_its_pupils_and_keeps_every_line(layout):
    text = LAYOUTS[layout]
    assert names_in(text) == NAMES
    assert len(spreadsheet.of_text(text).rows) >= len(list(filter(None, text.splitlines())))


def test_a_dutch_surname_keeps_its_particle():
    assert names_in("Roepnaam;Tussenvoegsel;Achternaam\nIda;van;Dijk\nJan;;Bos\n") == ["Ida van Dijk", "Jan Bos"]


@pytest.mark.parametrize("name", ["Christian", "Given", "Nimi", "Child", "Last", "Amy 2"])
@pytest.mark.parametrize("above", ["", "Name\n"])
def test_a_pupil_is_not_taken_for_a_heading(name, above):
    for place in range(name in ("Nimi", "Child"), 6):
        listed = ["Amy", "Bilal", "Cara", "Dev", "Ella"]
        listed.insert(place, name)
        assert names_in(above + "\n".join(listed)) == listed


def test_two_pupils_of_one_name_stay_two():
    assert names_in("Name,ID,Added\nSam,1,9:00\nSam,2,9:00\nSam,1,9:30\n") == ["Sam", "Sam"]
    assert names_in("Name,Class ID\nSam,7\nSam,7\n") == ["Sam", "Sam"]


def test_ids_keep_their_zeros():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["Ada", 42], ["Ben", "0043"], ["Cy", 123456789012.0]]:
        book.active.append(row)
    book.active["B1"].number_format = "0000"
    book.save(file)
    for content in (file.getvalue(), b'Ada,="0042"\nBen,\'0043\nCy,123456789012\n'):
        assert [row[1] for row in spreadsheet.of_file(content).sheet.rows] == ["0042", "0043", "123456789012"]


@pytest.mark.parametrize(
    ("language", "encoding", "listed"),
    [
        ("pl", "cp1250", ["Łukasz Wójcik", "Małgorzata Dąbrowska"]),
        ("tr-TR", "cp1254", ["Işık Doğan", "Ada Şen"]),
        ("ru-RU", "cp1251", ["Иван Петров", "Мария Иванова"]),
        ("ja", "cp932", ["山田太郎", "佐藤花子"]),
        ("en", "utf-8", ["Pupil 1", "Pupil 2", "李"]),
    ],
)
def test_names_in_other_alphabets(language, encoding, listed):
    content = "\r\n".join(listed).encode(encoding)
    assert names_in(content, language) == listed
    assert spreadsheet.of_file(content, language).encoding == encoding.removeprefix("utf-8")


@given(st.lists(st.sampled_from(["Núñez Peña", "Zoë", "Søren", "João", "Ben Okri", "Weiß", "Inés"]), min_size=1))
def test_a_few_accents_are_read_in_the_teachers_language_or_as_they_choose(listed):
    text = "\r\n".join(listed[:40])
    assert names_in(text.encode("cp1252"), "es") == listed[:40]
    for encoding in ("mac-roman", "cp850"):
        assert names_in(text.encode(encoding), "es", encoding) == listed[:40]
        assert encoding in encodings.spellings(text.encode(encoding), "cp1252")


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
        (b"Ada,9:00\n" * 2001, "more than 2000 lines"),
        (b"x" * 1_000_001, "at most 1 MB"),
        (b'"' + b"x" * 200_000, "not a table"),
    ],
    ids=range(10),
)
def test_a_wrong_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        spreadsheet.of_file(content)


@given(st.lists(st.sampled_from(["Name", "Surname", "Student", ", ", "Ada", "1", "é", *'\0\t\n\r ,;"'])).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        sheet = spreadsheet.of_text(text)
    except Refusal as refusal:
        assert "no names" in str(refusal) or "not a table" in str(refusal)
    else:
        assert {len(row) for row in sheet.rows} == {len(sheet.titles)}
        assert all(sheet.titles[place] for place in sheet.name_columns)

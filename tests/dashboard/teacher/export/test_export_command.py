import sqlite3
from contextlib import closing

import pytest
from openpyxl import load_workbook

from dashboard.cli.main import main
from dashboard.storage import assignments, hand_ins, roster
from dashboard.storage.database import Database
from dashboard.teacher import export
from dashboard.teacher.export import items
from learning.classroom import work
from learning.exports import workbook
from learning.exports.tables import write_folder
from learning.lessons import lessonfile, library
from model.language.reader import Reader
from tests.dashboard.teacher.export.helpers import IDS, LONG_QUESTION, ask, column, fill, rows, run, send

BY_MOMENT = {"samples.csv", "parts.csv", "tracks.csv", "travel.csv", "tensions.csv"}
BY_PUPIL = ("marks", "answers", "hand-ins")


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "data")) as database:
        with database.transaction(writing=True) as db:
            fill(db)
        yield database


@pytest.fixture
def written(database, tmp_path):
    def written(*options):
        main(["export", "--data", str(database.path.parent), "--csv", str(tmp_path / "out"), *options])
        return {it.name: it.read_bytes() for it in (tmp_path / "out").iterdir()}

    return written


@pytest.mark.parametrize("options", [(), ("--si", "--semicolons")])
def test_the_tables_are_the_same_however_many_records_are_open_at_once(written, monkeypatch, options):
    together = written(*options)
    monkeypatch.setattr(items, "_ITEMS_AT_ONCE", 1)
    assert written(*options) == together


def test_each_record_is_opened_once_and_its_rows_are_written_before_the_next(database, monkeypatch):
    monkeypatch.setattr(items, "_ITEMS_AT_ONCE", 1)
    opened, real = [], work.opened
    monkeypatch.setattr(work, "opened", lambda kind, record: opened.append(record) or real(kind, record))
    found = export.read(export.reader_of(database), export.Selection())
    seen = [(table.name, row[0], len(opened)) for table in export.tables(found, "samples", {}) for row in table.rows]
    assert [it[1:] for it in seen if it[0] == "runs"] == [(1, 1), (2, 3), (3, 4), (4, 6)]
    assert [it[1:] for it in seen if it[0] == "cart-trials"] == [(1, 2), (2, 5)]
    assert len(opened) == 6


@pytest.mark.parametrize(
    ("options", "pupils"),
    [
        (["--class", "7 SÜD"], ["Ada", "Ben", "Cy"]),
        (["--assignment", "why?"], ["Ada", "Ben", "Dot"]),
        (["--assignment", "2. WHY?"], ["Dot"]),
        (["--assignment", "Why?", "--class", "8b"], ["Dot"]),
        (["--assignment", LONG_QUESTION], ["Cy"]),
        (["--assignment", "How?"], []),
    ],
)
def test_a_class_or_an_assignment_is_chosen(written, options, pupils):
    files = written(*options)
    assert column(files["hand-ins.csv"], "pupil") == column(files["runs.csv"], "pupil") == pupils
    assert [row["pupil"] for row in rows(files["answers.csv"]) if row["hand_in"]] == pupils


def test_the_gradebook_has_only_what_is_chosen(written):
    found = rows(written("--class", "7 Süd", "--assignment", "Why?")["marks.csv"])
    assert list(found[0]) == ["pupil", "Student ID", "class", "1. Why?"]
    assert [row["1. Why?"] for row in found] == ["7", "handed in", ""]


def test_a_library_lesson_is_chosen_and_headed_by_its_title_in_the_language_asked_for(database, written):
    lesson = library.load("mystery-planet")
    with database.transaction(writing=True) as db:
        assignments.assign(db, 1, lesson.title, lessonfile.dumps(lesson), 3, library="mystery-planet")
    title = Reader.of("de").say(lesson.title)
    files = written("--language", "de", "--assignment", title)
    assert title != lesson.title and set(column(files["answers.csv"], "lesson")) == {title}
    assert list(rows(files["marks.csv"])[0])[-3:] == ["class", title, f"{title}: erledigte Schritte von 3"]


@pytest.mark.parametrize(
    ("options", "listed"),
    [
        (["--class", "9"], ["7 Süd", "8B"]),
        (["--class", ""], ["7 Süd", "8B"]),
        (["--class", "8B", "--assignment", "Which"], ["1. How?", "2. Why?"]),
    ],
)
def test_a_wrong_name_lists_the_right_ones(written, options, listed, capsys, tmp_path):
    with pytest.raises(SystemExit, match="2"):
        written(*options)
    assert [line.strip() for line in capsys.readouterr().err.splitlines()[1:]] == listed
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("earlier", [(), ("--si", "--semicolons")])
def test_older_samples_do_not_stay_beside_an_export_without_them(written, earlier, tmp_path):
    whole = written()
    written(*earlier)
    (tmp_path / "out/parts.csv").write_text("Parts to order\n")
    kept = {name: it for name, it in whole.items() if name not in BY_MOMENT}
    assert written("--without-samples") == kept | {"parts.csv": b"Parts to order\n"}


def test_school_ids_come_out_as_they_went_in_unless_names_are_hidden(written, tmp_path):
    files = written("--xlsx", str(tmp_path / "all.xlsx"))
    book = load_workbook(tmp_path / "all.xlsx")
    for name in BY_PUPIL:
        assert {row["pupil"]: row["Student ID"] for row in rows(files[f"{name}.csv"])} == IDS | {"Dot": ""}
        assert {row[:2] for row in book[name].values} == {("pupil", "Student ID"), *IDS.items(), ("Dot", None)}
    hidden = b"".join(written("--hide-names", "--without-samples").values())
    assert [it for it in ("Student ID", ",00123,", ",3-4,", "school.example", "Ada") if it.encode() in hidden] == []


def test_a_workbook_leaves_out_only_what_is_too_long_for_it(written, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 200)
    monkeypatch.setattr(workbook, "CELL_LENGTH", 1000)
    files = written("--xlsx", str(tmp_path / "all.xlsx"))
    book, said = load_workbook(tmp_path / "all.xlsx"), capsys.readouterr().err
    too_long = {it.title for it in book if len(rows(files[f"{it.title}.csv"])) >= 200}
    assert "tracks" in too_long and "travel" not in too_long
    for sheet in book:
        assert (f"The {sheet.title} table is too long" in said) == (sheet.title in too_long)
        if sheet.title in too_long:
            assert list(sheet.values) == [(workbook.TOO_LONG,)]
        else:
            assert sheet.max_row == len(rows(files[f"{sheet.title}.csv"])) + 1
    designs = [it if len(it) <= 1000 else workbook.TOO_LONG for it in column(files["runs.csv"], "design")]
    assert [row[-1] for row in book["runs"].values][1:] == designs and workbook.TOO_LONG in designs


def test_beside_a_server_the_whole_file_is_never_checked_under_one_lock(written, monkeypatch):
    statements, connect = [], sqlite3.connect

    def traced(*arguments, **named):
        (connection := connect(*arguments, **named)).set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    written()
    assert [it for it in statements if "integrity_check" in it] == ["PRAGMA integrity_check(classes)"]


def merge(db):
    roster.merge_pupils(db, 1, 3)


def delete(db):
    hand_ins.delete(db, 2)


def set_more(db):
    send(db, 3, ask(db, 1, "And now?"), run("e"))


@pytest.mark.parametrize("change", [merge, delete, set_more, lambda db: roster.delete_pupil(db, 2)])
def test_the_class_can_write_between_any_two_reads_and_the_rest_is_exported(database, tmp_path, change, monkeypatch):
    monkeypatch.setattr(items, "_ITEMS_AT_ONCE", 2)

    def exported(moment):
        """Returns how many reads it took."""
        folder, reads = tmp_path / str(moment), []
        folder.mkdir()
        with (folder / database.path.name).open("wb") as file:
            database.copy_to(file)
        with closing(Database(folder)) as server, closing(Database(folder, create=False)) as command:
            server.connection.executescript("PRAGMA busy_timeout = 0; PRAGMA synchronous = OFF")

            def fetch(work, *arguments):
                if len(reads) == moment:
                    with server.transaction(writing=True) as db:
                        change(db)
                reads.append(work)
                return export.reader_of(command)(work, *arguments)

            unread = {}
            files = write_folder(export.tables(export.read(fetch, export.Selection()), "items", unread), folder)
        files = {it.stem: it.read_bytes() for it in files}
        for name in ("hand-ins", "answers", "runs"):
            numbers = [it for it in column(files[name], "hand_in") if it]
            assert {"1", "3", "4"} <= set(numbers) and len(set(numbers)) == len(numbers)
        assert column(files["runs"], "run") == [str(n + 1) for n in range(len(rows(files["runs"])))]
        assert unread == {}
        return len(reads)

    count = exported(None)
    assert count > 10
    for moment in range(count):
        exported(moment)


def test_damaged_records_are_named_once_and_take_no_number(database, written, capsys):
    database.connection.execute("UPDATE hand_in_items SET record = '{}', numbers = 'x' WHERE hand_in_id = 1")
    files, said = written(), capsys.readouterr()
    assert said.err.count("Hand-in 1 from Ada cannot be read") == 1 and said.out == "Exported 3 hand-ins.\n"
    assert [(row["run"], row["pupil"]) for row in rows(files["runs.csv"])] == [("1", "Ben"), ("2", "Cy"), ("3", "Dot")]
    assert set(column(files["samples.csv"], "run")) == {"1", "2", "3"}

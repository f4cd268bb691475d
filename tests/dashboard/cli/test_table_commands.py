"""`chainlab table-test`, and the files that commands write their tables to."""

import csv
import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from openpyxl import load_workbook

import presets
from dashboard.cli.main import main
from dashboard.storage.database import FILE_NAME
from learning.exports.tables import to_csv
from learning.exports.tabletests import table_test_tables
from model.simulate import simulate
from model.what_if.real_table import COPIES, TableTest


def rows(file):
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def test_every_form_of_a_table_test_gives_the_same_numbers(capsys, tmp_path):
    command = ["table-test", "marble-delivery", "--amount", "30"]
    main([*command, "--json", "--csv", str(tmp_path)])
    data = json.loads(capsys.readouterr().out)
    copies, breaks = rows(tmp_path / "copies.csv"), rows(tmp_path / "breaks.csv")
    failures = Counter(copy["first_missing"] for copy in copies if copy["worked"] == "false")
    assert [int(copy["copy"]) for copy in copies] == list(range(1, 201))
    assert len(failures) > 1 and 0 < data["successes"] == 200 - failures.total()
    assert [(row["first_missing"], int(row["copies"])) for row in breaks] == failures.most_common()
    assert [(row["first_missing"], row["copies"]) for row in data["breaks"]] == failures.most_common()

    main(command)
    printed = " ".join(capsys.readouterr().out.split())
    assert f"{data['successes']} of 200 copies reach the goal, with parts up to 30 px out of place." in printed
    assert all(f"{text} {count}" in printed for text, count in failures.items())

    # The page runs its copies in batches, which may finish in any order.
    test = TableTest(presets.load("marble-delivery"), 30)
    for table in table_test_tables(test, test.copies_in(range(COPIES)[::-1])):
        assert to_csv(table) == (tmp_path / f"{table.name}.csv").read_bytes()

    for copy in data["copies"][:20]:
        run = simulate(test.design_at(copy["copy"] - 1))
        assert (copy["outcome"], copy["goal_time"]) == (run.outcome, run.goal_time)
        assert copy["worked"] == (run.goal_time is not None) == (copy["first_missing"] is None)


def test_a_design_that_fails_by_itself_is_said_to(capsys, tmp_path):
    main(["table-test", "missing-link", "--amount", "0", "--csv", str(tmp_path)])
    printed = capsys.readouterr().out
    assert "0 of 200 copies topple every tile" in printed and "The design itself does not work." in printed
    assert "95% interval: 0% to 1.9%." in printed  # z² / (200 + z²)
    assert [list(row.values()) for row in rows(tmp_path / "breaks.csv")] == [
        ["Nothing: they fail as the original does", "200", "", "", ""]
    ]


@pytest.mark.parametrize(
    "command",
    [
        "run marble-delivery",
        "compare marble-delivery motor-powered-delivery --seconds 1",
        "sweep marble-delivery --vary ramp-3.angle=15:105:3",
        "table-test marble-delivery",
    ],
)
def test_the_workbook_holds_what_the_csv_files_hold(command, tmp_path):
    main([*command.split(), "--csv", str(tmp_path), "--xlsx", str(tmp_path / "new/all.xlsx")])
    book = load_workbook(tmp_path / "new/all.xlsx")
    assert sorted(book.sheetnames) == sorted(file.stem for file in tmp_path.glob("*.csv"))
    assert book.active.max_row > 1
    for sheet in book:
        header, *body = sheet.values
        for cells, row in zip(body, rows(tmp_path / f"{sheet.title}.csv"), strict=True):
            for cell, text in zip(cells, map(row.get, header), strict=True):
                if isinstance(cell, str):
                    assert cell == text
                elif cell is None or isinstance(cell, bool):
                    assert cell is json.loads(text or "null")
                else:
                    assert cell == pytest.approx(float(text), rel=1e-15)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("table-test marble-delivery --amount -1", "from 0 to 50 px"),
        ("table-test marble-delivery --amount 51 --csv out", "from 0 to 50 px"),
        ("table-test marble-delivery --amount nan", "--amount"),
        ("table-test nothing", "neither a file nor a starter"),
        ("run --xlsx mine.json marble-delivery", "must end in .xlsx"),
        ("run marble-delivery --xlsx .", "is a folder"),
        ("run marble-delivery --xlsx a.xlsx --csv a.xlsx", "is a folder"),
        ("run marble-delivery --xlsx a.xlsx --semicolons", "needs --csv"),
        ("export", "needs --csv DIR or --xlsx FILE"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(command, message, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.json").write_text("mine")
    with pytest.raises(SystemExit, match="2"):
        main(command.split())
    out, err = capsys.readouterr()
    assert out == "" and message in err
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"mine.json": "mine"}


def test_a_class_is_exported_as_a_workbook_alone(tmp_path):
    shutil.copyfile(Path(__file__).parents[2] / "fixtures/released/classes-1.sqlite", tmp_path / FILE_NAME)
    for option, name in (("--xlsx", "class.xlsx"), ("--csv", "tables")):
        main(["export", "--data", str(tmp_path), "--hide-names", option, str(tmp_path / name)])
    header, *body = load_workbook(tmp_path / "class.xlsx")["runs"].values
    pupils = [row[header.index("pupil")] for row in body]
    assert pupils and pupils == [row["pupil"] for row in rows(tmp_path / "tables/runs.csv")]
    assert all(pupil.startswith("Pupil ") for pupil in pupils)

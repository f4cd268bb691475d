import csv
import re

import pytest

from dashboard.cli.main import main

SWEEP = "sweep marble-delivery --vary ramp-3.angle=15.125:105:2 --measure ball.top_speed"


@pytest.fixture
def chainlab(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(line):
        main(line.split())
        return capsys.readouterr().out

    return call


def test_text_follows_the_language_wherever_the_option_stands_and_not_the_locale(chainlab, monkeypatch):
    german = chainlab(f"--language de {SWEEP} --si")
    assert german == chainlab(f"{SWEEP} --language=DE --si")
    assert "2 Durchläufe." in german and "15,125" in german and re.search(r" \d,\d{3} m/s", german)
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    english = chainlab(SWEEP)
    assert "2 runs." in english and re.search(r" \d{3}\.\d px/s", english)


def test_json_columns_and_codes_have_no_language_but_sentences_in_cells_do(chainlab, tmp_path):
    assert chainlab(f"{SWEEP} --json --csv en") == chainlab(f"{SWEEP} --json --csv es --language es")
    english, spanish = (
        list(csv.DictReader((tmp_path / it / "sweep.csv").read_text("utf-8-sig").splitlines())) for it in ("en", "es")
    )
    assert "debe" in spanish[1].pop("problem") and "must" in english[1].pop("problem")
    assert english == spanish


def test_a_cell_that_is_not_allowed_says_why_in_metres_with_si(chainlab):
    said = chainlab("sweep marble-delivery --vary gravity=2000:3000:3 --si")
    assert "gravity is 30 m/s²; it must be a number from 0 to 25 m/s²" in said


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("presets --language fr", r'no language "fr"\. The languages are en, .*de, .*es'),
        ("run marble-delivery --set gravity=3000 --si", r"gravity is 30 m/s².* 0 to 25 m/s²"),
        ("run nothing --language es", "nothing no es un archivo ni un ejemplo"),
        ("run marble-delivery --language de --fast", 'keine Option "--fast"'),
        ("--language de walk", 'keinen Befehl "walk"'),
        ("measure nothing --masses 1 1 --language de", "nothing: Datei oder Ordner nicht gefunden"),
    ],
)
def test_errors_are_in_the_language_and_units(chainlab, capsys, line, said):
    with pytest.raises(SystemExit, match="2"):
        chainlab(line)
    assert re.search(said, capsys.readouterr().err)

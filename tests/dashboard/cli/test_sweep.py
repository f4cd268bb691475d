import csv
import json
import os
import subprocess
import sys

import pytest

from dashboard.cli.main import main


def test_json_has_a_cell_for_each_pair_of_values(capsys):
    main(["sweep", "marble-delivery", "--vary", "ramp-3.angle=15:105:3", "--vary", "gravity=500:0:2", "--json"])
    out, err = capsys.readouterr()
    cells = json.loads(out)["cells"]
    assert [tuple(cell["values"].values()) for cell in cells] == [(a, g) for a in (15, 60, 105) for g in (500, 0)]
    assert [cell["outcome"] for cell in cells[:2] + cells[4:]] == ["goal", "settled", "invalid", "invalid"]
    assert [cell["goal_time"] is None for cell in cells] == [False, True, True, True, True, True]
    assert err == ""


def test_measures_are_added_to_each_cell_in_every_form(capsys, tmp_path):
    command = ["sweep", "newtons-cradle", "--vary", "pendulum-1.angle=-30:0:2", "--seconds", "5"]
    command += ["--measure", "steps", "--measure", "pendulum-5.top_speed"]
    main([*command, "--json"])
    swung, hanging = (cell["measures"] for cell in json.loads(capsys.readouterr().out)["cells"])
    assert (swung["steps"], hanging) == (4, {"steps": 0, "pendulum-5.top_speed": 0})
    main([*command, "--csv", str(tmp_path)])
    assert "Top speed of Pendulum 5" in capsys.readouterr().out
    with (tmp_path / "sweep.csv").open(encoding="utf-8-sig", newline="") as file:
        row = next(csv.DictReader(file))
    assert (row["steps"], row["time_limit_s"]) == ("4", "5")
    assert float(row["pendulum-5.top_speed_px_per_s"]) == pytest.approx(swung["pendulum-5.top_speed"])


def test_text_and_csv_tell_the_same(capsys, tmp_path):
    main(["sweep", "pass-it-along", "--vary", "domino-8.x=600:645:4", "--csv", str(tmp_path)])
    assert "4 runs. Came to rest: 3. Not allowed: 1." in capsys.readouterr().out
    with (tmp_path / "sweep.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["domino-8.x_px"] for row in rows] == ["600", "615", "630", "645"]
    assert (rows[0]["fallen"], rows[0]["goal_time_s"], rows[-1]["fallen"]) == ("14", "", "")
    assert "inside" in rows[-1]["problem"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--vary gravity", "LOW:HIGH:COUNT"),
        ("--vary gravity=1:2", "LOW:HIGH:COUNT"),
        ("--vary gravity=a:2:3", "not a number"),
        ("--vary gravity=1:1e999:3", "high is"),
        ("--vary gravity=1:2:2.5", "whole number"),
        ("--vary gravity=1:2:0", "from 1 to 10000"),
        ("--vary ramp-1.lenght=1:2:3", 'Did you mean "length"'),
        ("--vary gravity=1:2:101 --vary ball.x=1:2:100", "at most 10000"),
        ("--vary gravity=1:2:3 --seconds 121", "up to 120"),
        ("--vary gravity=1:2:3 --measure ramp-1.period", "This design has goal_time"),
        ("", "--vary"),
    ],
)
def test_bad_input_gets_a_plain_message(capsys, arguments, message):
    with pytest.raises(SystemExit, match="2"):
        main(["sweep", "marble-delivery", *arguments.split()])
    out, err = capsys.readouterr()
    assert (out, message in err) == ("", True), err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals in the standard library")
def test_a_terminal_gets_a_progress_bar():
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "dashboard", "sweep", "glide-in-space", "--vary", "gravity=0:9:60", "--json"]
    out = subprocess.check_output(command, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    shown = os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    assert b"60 runs" in shown
    assert len(json.loads(out)["cells"]) == 60

import csv
import json
import math
import re
import subprocess
import sys

import pytest

import presets
from dashboard.cli import main
from model import buildfile
from model.design import Design
from model.parts import Ball, Ramp, Wheel
from tests.learning.scenes import glide


@pytest.fixture
def chainlab(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    designs = {
        "glide": glide(Wheel(id="wheel-1", x=500, y=100)),
        "falling": glide(Wheel(id="wheel-1", x=500, y=100)).replace(gravity=100),
        "inside": Design(ball=Ball(x=300, y=300), parts=[Ramp(id="ramp-1", x=300, y=300)]),
    }
    for name, design in designs.items():
        (tmp_path / name).write_text(buildfile.dumps(design), encoding="utf-8")

    def call(line):
        try:
            main(line.split())
        except SystemExit as stop:
            return stop.code, *capsys.readouterr()
        return 0, *capsys.readouterr()

    return call


def test_json_has_a_line_for_each_build(chainlab):
    code, out, _ = chainlab(f"run {' '.join(presets.NAMES)} --json")
    runs = [json.loads(line) for line in out.splitlines()]
    assert (code, len(runs)) == (0, 6)
    for run in runs:
        assert run.keys() >= {"outcome", "duration", "goal_time", "contacts", "fallen", "events", "motors"}
        assert run["samples"].keys() == {"t", "x", "y", "vx", "vy", "speed", "height", "angles", "angular_speeds"}
        assert run["events"][0].keys() >= {"t", "kind", "target", "speed_before", "speed_after"}


def test_set_rate_and_seconds(chainlab):
    _, out, _ = chainlab("run glide --set ball.speed=20,5 --set wheel-1.mode=paddle --rate 2 --seconds 1.25 --json")
    run = json.loads(out)
    assert run["samples"]["t"] == [0, 0.5, 1, 1.25]
    assert run["samples"]["x"][-1] == pytest.approx(100 + 20.5 * 1.25)
    assert run["motors"]["wheel-1"] == {
        "rpm": pytest.approx(5 * 60 / math.tau),
        "rim_speed": 275,
        "episodes": 0,
        **dict.fromkeys(["entry_speed", "exit_speed", "change"]),
    }


def test_through_goal_keeps_the_arrival(chainlab):
    stopped, through = (json.loads(chainlab(f"run marble-delivery --json {on}")[1]) for on in ("", "--through-goal"))
    assert stopped["goal_time"] == through["goal_time"] < through["duration"]


def test_text_and_csv(chainlab, tmp_path):
    code, out, _ = chainlab("run glide marble-delivery --csv out/tables --semicolons")
    assert code == 0 and "never touched" in out and "Touched Ramp 1" in out
    with (tmp_path / "out/tables/runs.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["outcome"] for row in csv.DictReader(file, delimiter=";")] == ["timeout", "goal"]


def test_a_moved_ball_is_told_beside_the_json(chainlab):
    _, out, err = chainlab("run inside --json")
    (note,) = json.loads(out)["notes"]
    assert note in err and note in chainlab("run inside")[1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run glide nothing", "neither a file nor a starter"),
        ("run glide --set gravity", "ID.FIELD=VALUE"),
        ("run glide --set gravity=lots", "gravity: .lots. is not a number"),
        ("run glide --set gravity=1 --set gravity=2", "two values"),
        ("run glide --set ball.sped=1", "Did you mean"),
        ("run glide inside --set wheel-1.speed=0", "inside: --set: There is no part"),
        ("run glide --set wheel-1.speed=21", "-20 to 20"),
        ("run glide --rate 7", "240"),
        ("run glide --rate 0", "240"),
        ("run glide --seconds 121", "120"),
        ("run glide --seconds nan", "120"),
        ("compare glide", "two or more"),
        ("compare glide nothing", "neither a file nor a starter"),
    ],
)
def test_bad_input_gives_a_message_and_no_output(chainlab, tmp_path, line, message):
    code, out, err = chainlab(f"{line} --json --csv out")
    assert (code, out, (tmp_path / "out").exists()) == (2, "", False)
    assert re.search(message, err)


def test_a_file_is_not_a_csv_folder(chainlab):
    assert chainlab("run glide --csv falling")[:2] == (2, "")


def test_compare(chainlab, tmp_path):
    data = json.loads(chainlab("compare glide falling glide --json --csv out")[1])
    changed, same = data["against_first"]
    assert data["runs"][1] == json.loads(chainlab("run falling --json")[1])
    assert changed["changes"] == [{"target": "design", "field": "gravity", "from": 0, "to": 100}]
    assert changed["fair_test"] and changed["diverges_at"] == pytest.approx(math.sqrt(2 * 2 / 100), abs=1.01 / 60)
    assert (same["changes"], same["fair_test"], same["diverges_at"]) == ([], False, None)
    assert (tmp_path / "out/changes.csv").is_file()
    assert "One change: a fair test." in chainlab("compare glide falling")[1]


def test_the_commands_load_no_user_interface():
    script = (
        "import sys; from dashboard.cli import main; main(['run', 'missing-link']);"
        "main(['compare', 'missing-link', 'pass-it-along']);"
        "assert not {'panel', 'bokeh', 'pyvista'} & sys.modules.keys()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert done.returncode == 0, done.stderr

import csv
import json
import math
import re
import subprocess
import sys
from dataclasses import replace

import pytest

import presets
from dashboard.cli.main import main
from model.designs import buildfile
from model.designs.design import Design
from model.parts import Ball, Ramp, Wheel
from model.simulate import simulate
from tests.learning.scenes import every_kind, glide, joined
from tests.model.runs.joined import trolley


@pytest.fixture
def chainlab(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    designs = {
        "glide": glide(Wheel(id="wheel-1", x=500, y=100)),
        "falling": glide(Wheel(id="wheel-1", x=500, y=100)).replace(gravity=100),
        "machine": every_kind(),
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
    assert (code, len(runs)) == (0, len(presets.NAMES))
    for run in runs:
        assert run.keys() >= {"outcome", "duration", "goal_time", "contacts", "fallen", "events", "motors"}
        assert run["samples"].keys() >= {"t", "x", "y", "vx", "vy", "speed", "height", "angles", "angular_speeds"}
    assert runs[0]["events"][0].keys() == {"t", "kind", "target", "x", "y", "speed_before", "speed_after", "by"}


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
        ("run glide --set through_goal=perhaps", "true or false"),
        ("run glide --set seconds=5 --seconds 6", "Keep one"),
        ("run glide --set ball.waits_for=wheel-1", "the id of a gate"),
        ("run machine --set ball.x=5", "There is no part"),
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
        "import sys; from dashboard.cli.main import main; main(['run', 'missing-link']);"
        "main(['compare', 'missing-link', 'pass-it-along']);"
        "assert not {'panel', 'bokeh', 'pyvista'} & sys.modules.keys()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert done.returncode == 0, done.stderr


def test_json_of_a_machine_without_a_ball(chainlab):
    run = json.loads(chainlab("run machine --json")[1])
    samples = run["samples"]
    assert {run["top_speed"], *(samples[name] for name in ("x", "y", "vx", "vy", "speed", "height"))} == {None}
    assert samples["tracks"].keys() == {"ball-1", "ball-2", "block-1", "pendulum-1"}
    assert samples["tracks"]["ball-1"]["vy"][30] == pytest.approx(500 * 0.5)
    assert samples["angles"].keys() >= {"lever-1", "block-1", "ball-1"} and "ball-2" not in samples["angles"]
    assert {name: travel[0] for name, travel in samples["travel"].items()} == {"spring-1": -30, "pulley-1": 0}
    fall = pytest.approx(math.sqrt(2 * 100 / 500))
    assert {"t": fall, "by": "ball-1", "target": "spring-1", "through": "gate-1"} in run["chain"]
    assert run["measures"]["gate-1.time"] == fall and run["measures"]["steps"] == 2
    assert re.search(r"The chain has 2 steps.\n +1 +0.63 s +Ball 1 set off Pendulum 1", chainlab("run machine")[1])


@pytest.mark.parametrize(
    ("options", "ending"),
    [
        ("", ("5", "true")),
        ("--seconds 2", ("2", "true")),
        ("--no-through-goal", ("5", "false")),
        ("--set seconds=1,5 --set through_goal=False", ("1.5", "false")),
    ],
)
def test_a_build_ends_its_own_way_unless_told_otherwise(chainlab, tmp_path, options, ending):
    chainlab(f"run machine --csv out {options}")
    with (tmp_path / "out/runs.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [(row["time_limit_s"], row["through_goal"]) for row in csv.DictReader(file)] == [ending]


def test_set_takes_a_reference_or_none(chainlab):
    run = json.loads(chainlab("run machine --json --set ball-2.waits_for=gate-1 --set spring-1.waits_for=none")[1])
    assert {link["target"] for link in run["chain"] if link["through"]} == {"ball-2", "pendulum-1"}


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("air=0,5", 0.5),
        ("push-1.force=5N", 500),
        ("push-1.turns=TRUE", True),
        ("ramp-1.friction=0", 0),
        ("ramp-1.friction=null", None),
        ("coil-1.b=none", None),
        ("rope-1.over=", []),
        ("rope-1.over=[]", []),
        ("rope-1.over=sheave-2", ["sheave-2"]),
        ("rope-1.over=sheave-2,sheave-1", ["sheave-2", "sheave-1"]),
        ('rope-1.over=["sheave-2","sheave-1"]', ["sheave-2", "sheave-1"]),
        ("rope-1.over=[sheave-2,sheave-1]", ["sheave-2", "sheave-1"]),
    ],
)
def test_set_gives_the_run_of_a_file_with_that_value(chainlab, tmp_path, setting, value):
    design = joined().with_values({"ramp-1.friction": 0.3, "seconds": 0.1})
    for name, it in (("before", design), ("after", design.with_values({setting.partition("=")[0]: value}))):
        (tmp_path / name).write_text(buildfile.dumps(it), encoding="utf-8")
    assert chainlab(f"run before --json --set {setting}") == (0, *chainlab("run after --json")[1:])


def test_compare_writes_lists_tick_boxes_and_unset_values(chainlab, tmp_path):
    design = joined().with_ending(0.1)
    other = design.with_values({"rope-1.over": ["sheave-2"], "push-1.turns": True, "ramp-1.bounce": 0, "air": 0})
    for name, it in (("before", design), ("after", other.replace(parts=other.parts[:13] + other.parts[14:]))):
        (tmp_path / name).write_text(buildfile.dumps(it), encoding="utf-8")
    assert chainlab("compare before after --si --csv out --xlsx out.xlsx")[0] == 0
    with (tmp_path / "out/changes.csv").open(encoding="utf-8-sig", newline="") as file:
        found = {row["field"]: (row["from"], row["to"]) for row in csv.DictReader(file)}
    assert json.loads(found.pop("part")[0]).items() >= {"type": "coil", "a": None, "y2": 2}.items()
    assert found == {
        "air": ("1.2", "0"),
        "turns": ("false", "true"),
        "over": ('["sheave-1","sheave-2"]', '["sheave-2"]'),
        "bounce": ("", "0"),
    }


def test_a_run_leaves_no_table_of_an_earlier_comparison(chainlab, tmp_path):
    chainlab("compare glide falling --csv out")
    chainlab("run glide --csv out")
    chainlab("run glide --csv fresh")
    written, fresh = ({file.name: file.read_bytes() for file in (tmp_path / it).iterdir()} for it in ("out", "fresh"))
    assert written == fresh


@pytest.mark.parametrize("line", ["run glide", "run glide --json", "compare glide glide"])
def test_a_number_that_is_none_is_never_printed(chainlab, monkeypatch, line):
    run = simulate(glide(), seconds=1)
    broken = replace(run, tracks={"ball": run.ball._replace(vx=run.t * math.nan)})
    monkeypatch.setattr("model.simulate.simulate", lambda *_, **__: broken)
    code, out, err = chainlab(line)
    assert (code, out) == (2, "") and "fault in chainlab" in err


def test_a_low_rate_changes_no_measure(chainlab):
    sparse, usual = (json.loads(chainlab(f"run machine --json {rate}")[1]) for rate in ("--rate 1", ""))
    assert sparse["measures"] == usual["measures"] and usual["measures"]["spring-1.period"]


def test_forces_in_json_text_and_csv(chainlab, tmp_path):
    (tmp_path / "trolley").write_text(buildfile.dumps(trolley(2, 0.5)), encoding="utf-8")
    run = json.loads(chainlab("run trolley --forces --json --rate 2 --seconds 1")[1])
    assert list(run["forces"]["block-2"]) == ["weight", "tension", "resultant"]
    assert run["forces"]["block-2"]["tension"]["y"] == pytest.approx([-200] * 3, rel=1e-3)
    assert run["samples"]["tensions"]["rope-1"] == pytest.approx([200] * 3, rel=1e-3)
    text = chainlab("run trolley --forces --si --seconds 1 --csv out")[1]
    assert re.search(r"Tension in Rope 1 +2.000 N", text) and re.search(r"Block 2 +weight( +2.500 N){3}", text)
    assert {"forces.csv", "knocks.csv"} <= {it.name for it in (tmp_path / "out").iterdir()}
    chainlab("run trolley --seconds 1 --csv out")
    assert not {"forces.csv", "knocks.csv"} & {it.name for it in (tmp_path / "out").iterdir()}

"""One collision, as each maker's program writes it."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.recordings.cells import MOST_MEGABYTES
from learning.recordings.reading import read
from learning.recordings.recording import ColumnChoice, Unclear, motion_of, takes_of
from learning.recordings.speeds import speeds_of
from model.errors import Refusal
from tests.track import Experiment, text, workbook

EXPERIMENT = Experiment()
T, A, B = EXPERIMENT.readings()
VA, VB = EXPERIMENT.velocities(T)
_, OTHER_A, OTHER_B = Experiment(before=(0.3, -0.3)).readings()
FLAT, FRAMES, EMPTY = np.full(len(T), 0.4), np.arange(len(T)), np.full(len(T), np.nan)
PLAIN = ["Time (s)", "Position 1 (m)", "Position 2 (m)"]
QUALISYS = [["NO_OF_MARKERS", "2"], ["FREQUENCY", "50"], ["ANALOG_FREQUENCY", "0"], ["MARKER_NAMES", "a", "b"]]
UNSEEN = (FRAMES < 60) | (FRAMES > 61)


def logger_pro(run, *columns):
    above = [["Vernier Format 2"], ["carts.txt 1/5/2026 10:00:00"], [run], ["Time", "Position 1", "Position 2"]]
    return text([*above, ["t", "x1", "x2"], ["s", "m", "m"], []], columns, "\t", encoding="cp1252", newline="\r\n")


def in_runs(form, *names):
    return [[form.format(run=run, name=name) for run in (1, 2) for name in names]]


def qualisys(*names, headed=True):
    above = [*QUALISYS[:-1], ["MARKER_NAMES", *names], [f"{name} {axis}" for name in names for axis in "XYZ" if headed]]
    return text(above, [1000 * it for it in (A, FLAT, FLAT, B, FLAT, FLAT)], "\t")


def tracker(names, columns, separator="\t"):
    above = [["#multi:"], ["", "mass A", *[""] * (len(names) - 1), "mass B"], ["t", *names, *names]]
    return text(above, [T, *columns], separator, form="{:.6E}").replace(b"E+0", b"E").replace(b"E-0", b"E-")


LAYOUTS = {
    "markers named for masses": qualisys("v41_2g", "h58_9g"),
    "markers named like quantities": qualisys("v1", "time", headed=False),
    "markers named with numbers": qualisys("41.2", "58.9"),
    "tracker with only commas": tracker(["x", "y"], [A, FLAT, B, FLAT], ",")
    .replace(b".", b",")
    .replace(b"-", "−".encode()),
    "tracker's speed beside its velocity": tracker(["v", "v_{x}", "θ_{v}"], [abs(VA), VA, FLAT, abs(VB), VB, FLAT]),
    "v with a sign": text([["t (s)", "v1 (m/s)", "v2 (m/s)"]], [T, VA, VB]),
    "a clock with its own label": text(
        [["Time (s) Auto", "Position, Red (m) Run #1", "Position, Blue (m) Run #1"]], [T, A, B]
    ),
    "carts after the unit": text([["Time (s)", "Position (m) Cart 1", "Position (m) Cart 2"]], [T, A, B]),
    "carts with clocks before a colon": text(in_runs("Cart {run}: {name}", "Time (s)", "Position (m)"), [T, A, T, B]),
    "semicolons": text(
        [["Stoß; Gruppe 3"], [], ["Zeit [s]", "Weg A [cm]", "Weg B [cm]"]], [T, 100 * A, 100 * B], ";", ","
    ),
    "quoted commas": text([PLAIN], [T, A, B], ",", ","),
    "thousands": text([["t/ms", "x1/mm", "x2/mm"]], [1000 * T, 1000 * A, 1000 * B], form="{:,.1f}"),
    "brackets for minus": re.sub(rb"-([\d.]+)", rb"(\1)", text([PLAIN], [T, A - 1, B - 1])),
    "wide brackets": text([["Time（s）", "Position 1（cm）", "Position 2（cm）"]], [T, 100 * A, 100 * B]),
    "utf-16": text([PLAIN], [T, A, B], "\t", encoding="utf-16"),
    "spaces": text([["Time(s)", "xA(m)", "xB(m)"]], [T, A, B], " "),
    "spaces and decimal commas": text([["Time(s)", "xA(m)", "xB(m)"]], [T, A, B], " ", ","),
    "commas and tabs": text([PLAIN], [T, A, B]).replace(b",", b",\t"),
    "a tab after each row": text([PLAIN], [T, A, B]).replace(b"\r", b"").replace(b"\n", b"\t\n"),
    "a semicolon after each row": text([PLAIN], [T, A, B]).replace(b"\r", b"").replace(b"\n", b",;\n"),
    "a note in each row": text([PLAIN], [T, A, B]).replace(b"\r", b"").replace(b"\n", b',"ok; A|B"\n'),
    "a tab before spaces": text([["Time(s)", "xA(m)", "xB(m)"]], [T, A, B], " ").replace(b"\n", b"\n\t"),
    "long notes": text([*[["# cart A, cart B"]] * 40, PLAIN], [T, A, B], ";", ","),
    "snake case": text([["time_s", "cart1_position_m", "cart2_position_m"]], [T, A, B]),
    "row of units": text([["t", "x1", "x2"], ["(s)", "(cm)", "(cm)"]], [T, 100 * A, 100 * B]),
    "workbook": workbook([["Our carts"], [], PLAIN], [T, A, B]),
    "latest first": text([PLAIN], [T[::-1], A[::-1], B[::-1]]),
    "velocities": text([["Time (s)", "Velocity 1 (cm/s)", "Velocity 2 (cm/s)"]], [T, 100 * VA, 100 * VB]),
    "frames and a rate": text([["Frame rate: 50 fps"], ["Frame", "x1 (m)", "x2 (m)"]], [FRAMES + 7, A, B]),
    "a clock each": text([["Time (s)", "Position Red (m)", "Time (s)", "Position Blue (m)"]], [T, A, T + 0.004, B]),
    "named carts": text([["Time (s)", "Red: Position (m)", "Blue: Position (m)"]], [T, A, B]),
    "tracker": text(
        [["#multi:"], ["", "mass A", "", "", "mass B", "", "", ""], ["t", "x", "y", "frame", "x", "y", "frame", ""]],
        [T, 0.96 * A, 0.28 * A, FRAMES, 0.96 * B, 0.28 * B, FRAMES, EMPTY],
        "\t",
        form="{:.6E}",
    ),
    "qualisys": text(
        [*QUALISYS, [f"{name} {axis}" for name in "ab" for axis in "XYZ"]],
        [1000 * UNSEEN * it for it in (FLAT, A, FLAT, FLAT, B, FLAT)],
        "\t",
    ),
    "qualisys without headings": text(QUALISYS, [1000 * it for it in (A, FLAT, FLAT, B, FLAT, FLAT)], "\t"),
}
SECOND_RUNS = {
    **{
        run: text(in_runs("{name} " + run, "t (s)", "Poz. 1 (m)", "Poz. 2 (m)"), [T, OTHER_A, OTHER_B, T, A, B], ";")
        for run in ("Messreihe #{run}", "Raccolta {run}", "実行 {run}", "Momentum test {run}")
    },
    "one clock for all": text(
        [["Tempo (s) Auto", *in_runs("{name} Raccolta {run}", "Posizione, Rosso (m)", "Posizione, Blu (m)")[0]]],
        [T, OTHER_A, OTHER_B, A, B],
    ),
    "graphical analysis": text(
        in_runs("Data Set {run}:{name}", "Time(s)", "Position Y 1(m)", "Acceleration Y 1(m/s??)", "Position Y 2(m)"),
        [np.where(T < 3, it, np.nan) for it in (T, OTHER_A, FLAT, OTHER_B)] + [T, A, FLAT, B],
    ),
    "capstone": text(
        in_runs("{name} Run #{run}", "Time (s)", "Position, Ch 1+2 (m)", "Position, Ch 3+4 (m)"),
        [T, OTHER_A, OTHER_B, T, A, B],
        ";",
        ",",
        encoding="utf-8-sig",
    ),
    "logger pro": logger_pro("Run 1", T, OTHER_A, OTHER_B) + logger_pro("Latest", T, A, B),
    "names above": text([["Run 1", "", "", "Run 2"], PLAIN * 2], [T, OTHER_A, OTHER_B, T, A, B]),
    "no names": text([PLAIN * 2], [T, OTHER_A, OTHER_B, T, A, B]),
}


def velocities(content, run=0, **choice):
    motion = motion_of(takes_of(content)[run], ColumnChoice(**choice))
    found = read(motion, speeds_of(motion))
    return [*found.before, *found.after]


EXPECTED = pytest.approx([0.6, 0, -0.12, 0.36], abs=0.012)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_collision(layout):
    assert len(takes_of(LAYOUTS[layout])) == 1 and velocities(LAYOUTS[layout]) == EXPECTED


@pytest.mark.parametrize("layout", SECOND_RUNS)
def test_runs_are_told_apart(layout):
    content = SECOND_RUNS[layout]
    assert len(takes_of(content)) == 2 and velocities(content, 1) == EXPECTED
    assert velocities(content)[:2] == pytest.approx([0.3, -0.3], abs=0.012)


def test_times_that_were_rounded_are_put_right():
    times, first, second = Experiment(rate=30).readings()
    assert velocities(text([PLAIN], [times.round(2), first, second])) == EXPECTED


@pytest.mark.parametrize(
    ("content", "why", "answer"),
    [
        (text([], [T, A, B]), "which columns", {"time": 1, "first": 2, "second": 3, "unit": "m"}),
        (text([[*PLAIN, "Position 3 (m)"]], [T, A, B, OTHER_A]), "which columns", {"first": 2, "second": 3}),
        (text([["t", "x1", "x2"]], [T, 100 * A, 100 * B]), "no unit", {"unit": "cm"}),
        (text([["Frame", *PLAIN[1:]]], [FRAMES, A, B]), "readings a second", {"rate": 50}),
    ],
    ids=["no headings", "three bodies", "no unit", "no rate"],
)
def test_what_is_unclear_is_asked(content, why, answer):
    with pytest.raises(Unclear, match=why):
        velocities(content)
    assert velocities(content, **answer) == EXPECTED


@pytest.mark.parametrize(
    ("headings", "columns"),
    [
        *(
            (in_runs(form, "Zeit (s)", "Position (m)"), [T, A, T, B])
            for form in (
                "{name} Messreihe #{run}",
                "{name} Raccolta {run}",
                "Serie {run}:{name}",
                "Pomiar {run} {name}",
                "{name}",
            )
        ),
        ([["Zeit (s)", "Position (m) Messreihe #1", "Position (m) Messreihe #2"]], [T, A, B]),
        ([["Zeit (s)", "Position Messreihe #1 (m)", "Position Messreihe #2 (m)"]], [T, A, B]),
        ([["시간 (s)", "실행 1: 위치 (m)", "실행 2: 위치 (m)"]], [T, A, B]),
        ([["时间 (s)", "位置 (m) 运行 1", "位置 (m) 运行 2"]], [T, A, B]),
        ([["Time (s) Auto", "Position (m) slow", "Position (m) fast"]], [T, A, B]),
        ([["Prova 1", "", "Prova 2"], ["Time (s)", "Position (m)"] * 2], [T, A, T, B]),
    ],
)
def test_two_runs_of_one_cart_are_two_carts_only_if_a_person_says_so(headings, columns):
    content = text(headings, columns)
    with pytest.raises(Unclear, match="two runs of one body"):
        velocities(content)
    assert velocities(content, first=2, second=len(columns)) == EXPECTED


def test_a_speed_is_not_taken_for_a_velocity():
    for choice in ({}, {"first": 2, "second": 3}):
        with pytest.raises(Unclear, match="holds a speed"):
            velocities(tracker(["v"], [abs(VA), abs(VB)]), **choice)
    forwards = Experiment(restitution=0, ending="none").velocities(T)
    for names in (["v1", "v2"], ["Speed A (m/s)", "Speed B (m/s)"]):
        content = text([["t", *names]], [T, *forwards])
        with pytest.raises(Unclear, match="may hold a speed"):
            velocities(content)
        assert velocities(content, first=2, second=3) == pytest.approx([0.6, 0, 0.2, 0.2], abs=0.005)


SIDEWAYS = 0.2 * np.maximum(T - 1.5, 0)


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (text([["Time (s)", "Position (m)", "Velocity (m/s)"]], [T, A, VA]), "one body"),
        (text([["mass A"], ["t", "x", "y"]], [T, A, FLAT]), "one body"),
        (text([["t", "x1", "y1", "x2", "y2"]], [T, A, SIDEWAYS, B, -SIDEWAYS / 2]), "in a plane"),
        (b"1,2\n" * (MOST_MEGABYTES * 250_001), "at most 5 MB"),
        (b"1,2\n" * 100_001, "100\u202f000 rows"),
        (text([PLAIN], [T, A, B], form="{:.3f} m"), "has a unit in it"),
        (text([PLAIN], [T, 1e5 * A, 1e5 * B]), "Check the units"),
        (text([PLAIN], [T, A, B]).replace(b".", b","), "commas both between its columns and as its decimal mark"),
        (b"", "no table of numbers|neither text"),
        (b"%PDF-1.7\n", "neither text nor"),
        (b'<?xml version="1.0"?><Document/>', "Export the recording"),
        (text([PLAIN], [1000 * T, A, B]), "at most 600 s"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_what_cannot_be_used_is_refused_with_its_reason(content, why):
    with pytest.raises(Refusal, match=why):
        velocities(content)


@given(
    st.sampled_from(sorted(set(LAYOUTS) - {"workbook"})), st.integers(0, 400), st.integers(0, 60), st.binary(max_size=9)
)
def test_a_damaged_file_is_read_or_refused(layout, place, length, put):
    content = LAYOUTS[layout]
    try:
        assert np.isfinite(velocities(content[:place] + put + content[place + length :])).all()
    except Refusal as refusal:
        assert str(refusal)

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


LAYOUTS = {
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


SIDEWAYS = 0.2 * np.maximum(T - 1.5, 0)


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (text([["Time (s)", "Position (m)", "Velocity (m/s)"]], [T, A, VA]), "one body"),
        (text([["mass A"], ["t", "x", "y"]], [T, A, FLAT]), "one body"),
        (text([["t", "x1", "y1", "x2", "y2"]], [T, A, SIDEWAYS, B, -SIDEWAYS / 2]), "in a plane"),
        (b"1,2\n" * (MOST_MEGABYTES * 250_001), "at most 5 MB"),
        (b"1,2\n" * 100_001, "100,000 rows"),
        (text([PLAIN], [T, A, B], form="{:.3f} m"), "has a unit in it"),
        (text([PLAIN], [T, 1e5 * A, 1e5 * B]), "Check the units"),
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

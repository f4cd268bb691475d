"""What the page is sent of designs and runs."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.builder.workbench.crowding import crowding
from dashboard.builder.workbench.packing import pack
from dashboard.builder.workbench.playback import playback
from dashboard.ui.templates import ROOT
from model.designs.design import Design
from model.engine.records.results import EPISODES, EVENTS
from model.parts import PART_TYPES, Ball, Block, Gate, Lever
from model.runs.run import Episode, Event, Track
from model.simulate import simulate
from tests.model.random_scenes import random_scene


def whole(sent, column, samples):
    return sent[column][np.clip(np.arange(samples) - sent["first"], 0, len(sent[column]) - 1)]


@pytest.mark.parametrize("seed", range(12))
def test_a_run_is_sent_with_every_digit_of_every_row_of_the_csv(seed):
    run = simulate(random_scene(seed, own_ball=seed % 2), seconds=4, rate=240)
    sent, rows = playback(run), run.thinned(60)
    at = np.isin(sent["t"], rows.t)
    tables = {"tracks": rows.tracks, "angles": rows.angles, "travel": rows.travel}
    for table, recorded in tables.items():
        assert [entry["id"] for entry in sent[table]] == list(recorded)
        for entry, expected in zip(sent[table], recorded.values(), strict=True):
            columns = expected._asdict() if table == "tracks" else {"values": expected}
            assert all(np.array_equal(whole(entry, name, len(at))[at], columns[name]) for name in columns)
    assert [entry["id"] for entry in sent["cords"]] == list(rows.tensions)
    for entry in sent["cords"]:
        for name, recorded in (("tension", rows.tensions), ("extension", rows.extensions)):
            assert np.array_equal(whole(entry, name, len(at))[at], recorded[entry["id"]])


@given(
    st.sampled_from([1, 2, 3, 9]).flatmap(lambda n: st.lists(st.tuples(*[st.booleans()] * 4), min_size=n, max_size=n))
)
def test_a_track_is_sent_from_just_before_it_first_changes_until_it_last_does(rows):
    track = Track(*np.array(rows, float).T.copy())
    run = replace(simulate(Design(seconds=0.01)), t=np.arange(len(rows)) / 60, tracks={"ball": track})
    [sent] = playback(run)["tracks"]
    changes = [n for n in range(1, len(rows)) if rows[n] != rows[n - 1]]
    first, last = (changes[0] - 1, changes[-1]) if changes else (0, 0)
    assert sent["first"] == first
    assert list(zip(*(sent[name] for name in Track._fields), strict=True)) == rows[first : last + 1]


def test_the_largest_run_that_there_can_be_is_under_25_mb():
    """200 blocks with the longest names, all moving for 120 s, and a full log of which no two lines are alike."""
    ids = [f"{number:03}" + "𝄞" * 77 for number in range(200)]
    blocks = [Block(id=name, x=40 + n % 20 * 45, y=40 + n // 20 * 45, width=9, height=9) for n, name in enumerate(ids)]
    t = np.arange(120 * 60 + 1) / 60
    pairs = [(one, other) for one in ids for other in ids if one < other]
    run = replace(
        simulate(Design(ball=None, parts=blocks), seconds=0.1),
        t=t,
        tracks=dict.fromkeys(ids, Track(t, t, t, t)),
        angles=dict.fromkeys(ids, t),
        angular_speeds=dict.fromkeys(ids, t),
        events=tuple(Event(1.0, "contact", one, 1.0, 1.0, 1.0, 1.0, other) for one, other in pairs[:EVENTS]),
        episodes=tuple(Episode(one, 1.0, 1.0, 1.0, 1.0, other) for one, other in pairs[:EPISODES]),
    )
    sent = playback(run)
    assert len(pack(sent)) < 25e6
    assert (len(sent["events"].rows), len(sent["episodes"].rows)) == (EVENTS, EPISODES)
    assert np.isin(sent["t"], t).all() and sent["t"][-1] == 120


def test_things_that_start_inside_each_other_are_named():
    levers = [Lever(id=f"lever-{n}", x=400 + 50 * n, y=300) for n in (1, 2)]
    said = dict(crowding(Design(ball=Ball(x=320, y=295), parts=[*levers, Gate(id="gate-1", x=500, y=300)])))
    assert said.keys() == {"ball", "lever-1", "lever-2"}
    assert said["ball"].startswith("Ball is inside") and "Lever 1 and Lever 2 overlap" in said["lever-2"]


@pytest.mark.parametrize("kind", PART_TYPES.values())
def test_the_palettes_have_a_colour_for_every_piece(kind):
    flat, solid = ((ROOT / file).read_text() for file in ("ui/tokens.css", "builder/view3d/view3d.css"))
    for piece in kind().pieces():
        assert flat.count(f"--{piece.look.colour}:") == 2 and f"--solid-{piece.look.colour}:" in solid

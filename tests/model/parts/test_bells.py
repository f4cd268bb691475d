import math

import numpy as np
import pytest

from model.designs.blueprints import blueprints
from model.errors import Refusal
from model.language.reader import ENGLISH
from model.parts import Ball, Bell
from model.parts.pitches import NOTES, frequency
from model.simulate import simulate
from tests.model.measurements import measured_period
from tests.model.scenes import G, scene


def test_the_notes_are_two_octaves_of_equal_semitones_about_concert_pitch():
    pitches = np.array([frequency(note) for note in NOTES])
    assert (frequency("A4"), len(NOTES), len(set(map(ENGLISH.say, NOTES.values())))) == (440, 25, 25)
    assert pitches[1:] / pitches[:-1] == pytest.approx(2 ** (1 / 12))


def test_a_note_is_typed_in_any_case_and_is_written_by_the_bell():
    assert (Bell(note=" f#6").note, Bell(id="bell-4", note="F#6").caption) == ("F#6", "4: high F♯")
    with pytest.raises(Refusal, match="must be one of"):
        Bell(note="H5")


def test_its_note_changes_neither_its_shape_nor_a_run():
    low, high = (
        simulate(scene(Ball(x=440, y=330, speed=300, direction=0), Bell(id="bell-1", x=500, y=300, note=note)))
        for note in ("G4", "G6")
    )
    assert [link.target for link in low.chain] == ["bell-1"]
    assert (low.events, len(blueprints(Bell))) == (high.events, 1)


def test_it_swings_as_a_compound_pendulum():
    bell = Bell(id="bell-1", x=500, y=300, width=100, mass=10, damping=0)
    run = simulate(scene(Ball(x=430, y=415, speed=500, direction=0, mass=0.05), bell), seconds=10, rate=240)
    assert 0.1 < np.abs(run.angles["bell-1"]).max() < 5
    late = run.t > 1
    expected = math.tau * math.sqrt((80**2 + 30**2) / (G * 80))
    assert measured_period(run.t[late], run.angles["bell-1"][late]) == pytest.approx(expected, rel=2e-3)

from dataclasses import replace

from learning.traces import tracefile
from learning.traces.trace import Trace
from model.designs.design import Design
from model.language.reader import Reader
from model.parts import Ball, Block, Ramp
from model.simulate import simulate
from model.units import METRES

GERMAN = Reader("de", ",", METRES)
RAMPS = [Ramp(id="ramp-1", x=300, y=300, angle=0), Ramp(id="ramp-2", x=700, y=300, angle=0)]
CROWDED = Design(ball=Ball(x=300, y=295), parts=[*RAMPS, Block(id="block-1", x=700, y=290)])


def test_a_moved_things_note_suits_its_reader_after_the_run_is_read_back():
    run = simulate(CROWDED, seconds=0.1)
    file = tracefile.dumps([Trace(replace(run, notes=(*run.notes, "Moved by 5 px.")), "Crowded")])
    assert "Ball was inside something, so it starts at the nearest free place: x 300.0, y 282.0." in file
    (back,) = tracefile.loads(file)
    assert [GERMAN.say(note) for note in back.run.notes] == [
        "Klotz 1 steckte in etwas und startet darum am nächsten freien Platz: x 7,000 m, y 2,760 m.",
        "Kugel steckte in etwas und startet darum am nächsten freien Platz: x 3,000 m, y 2,820 m.",
        "Moved by 5 px.",
    ]
    assert tracefile.dumps([back]) == file

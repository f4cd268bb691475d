import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.carts.measured import MeasuredCollision
from dashboard.carts.recording.state import OpenRecording
from dashboard.carts.state import CartLab
from dashboard.carts.trials.state import KeptTrials
from learning.carts import trials
from model.errors import Refusal
from model.language.reader import ENGLISH, Reader
from model.typed_numbers import read_amount, retyped
from tests.dashboard.pupil.hand_in.helpers import hand_in
from tests.dashboard.pupil.hand_in.test_handing_in import stored
from tests.dashboard.pupils import pupil_page
from tests.track import Experiment, text

MOUNTS = ("cart-lab", "cart-trials", "cart-real", "cart-recording")
GERMAN = {"page_language": "de", "decimal_mark": ","}


async def reopened(world, **language):
    await world.restart()
    page = await world.page(shown=MOUNTS, **language)
    await page.settled()
    return page


def boxes(page, mount):
    return re.findall(r'data-value="([^"]*)"', page.html(mount))


@given(st.text("0125.,- ", max_size=7), st.sampled_from(["", "g", " kg.", " Gramm"]), st.booleans())
def test_text_means_the_same_in_the_next_language(digits, unit, from_german):
    def value(typed, reader):
        try:
            return read_amount(typed, "kg", reader)
        except Refusal:
            return None

    before, now = (Reader.of("de"), ENGLISH)[:: 1 if from_german else -1]
    if from_german or unit != " Gramm":
        assert value(retyped(digits + unit, "kg", before, now), now) == value(digits + unit, before)
    assert retyped(digits + unit, "kg", ENGLISH, ENGLISH) == digits + unit


async def test_measurements_outlast_a_change_of_language_and_back(world):
    page = await reopened(world)
    for place, typed in enumerate(("1.125", "250 g", "1.125", "0", "0.875", "1.125")):
        await page.enter("cart-real", "type_in", typed, place)
    await page.press("cart-real", "check")
    values = page.session.state(MeasuredCollision).values()

    page = await reopened(world, **GERMAN)
    assert boxes(page, "cart-real")[:3] == ["1,125", "250 g", "1,125"]
    assert "Der Impuls blieb erhalten." in page.text("cart-real")
    assert page.session.state(MeasuredCollision).values() == values
    await page.enter("cart-real", "type_in", "250 Gramm", 1)

    page = await reopened(world)
    assert boxes(page, "cart-real")[:2] == ["1.125", "0.25"]
    assert page.session.state(MeasuredCollision).values() == values


async def test_a_box_has_a_comma_where_its_slider_and_a_link_have_a_point(world):
    page = await reopened(world, **GERMAN)
    lab = page.session.state(CartLab)
    await page.follow("conclusion?mass-b=2.125")
    lab.type_in("mass_a", "1,125")
    lab.type_in("mass_b", "3.125")
    await page.settled()
    assert boxes(page, "cart-lab")[:2] == ["1.125", "1,125"]
    assert "3125 oder 3,125" in page.text("cart-lab") and "weiter 2,125." in page.text("cart-lab")
    page = await reopened(world)
    assert '"3,125" could mean 3125 or 3.125' in page.text("cart-lab")
    assert "Mass of cart B must be a number from 0.1 to 10 kg. The lab still uses 2.125." in page.text("cart-lab")


async def test_a_recording_s_masses_and_times_are_read_with_a_comma(world):
    page = await reopened(world, **GERMAN)
    recording = page.session.state(OpenRecording)
    await recording.open("run.csv", Experiment(masses=(1.125, 2.25)).file())
    recording.weigh("first", "1,125")
    recording.weigh("second", "2,25")
    recording.type_end(3, "2,125")
    await page.settled()
    assert "2,125" in boxes(page, "cart-recording") and "bei 1,50 s" in page.text("cart-recording")
    assert not re.search(r"\d\.\d", page.text("cart-recording"))
    judged = recording.judged
    page = await reopened(world)
    await page.shows("cart-recording", "Momentum was conserved.")
    assert page.session.state(OpenRecording).judged == judged


async def test_a_column_without_a_heading_is_named_in_the_reader_s_language(world):
    page = await reopened(world, **GERMAN)
    recording = page.session.state(OpenRecording)
    await recording.open("run.csv", text([], Experiment().readings()))
    for name, column in (("time", "1"), ("first", "2"), ("second", "3")):
        await recording.say(name, column)
    await page.shows("cart-recording", '"Spalte 2" nennt keine Einheit')
    await recording.say("unit", "m")
    await page.shows("cart-recording", "Masse von A Spalte 2")


@pytest.mark.parametrize(("name", "english", "following"), [("Versuch 7", "Trial 7", 8), ("Rot 7", "Rot 7", 2)])
async def test_a_trial_s_default_name_is_in_each_reader_s_language(world, name, english, following):
    page = await reopened(world, **GERMAN)
    kept = page.session.state(KeptTrials)
    await page.press("cart-lab", "keep")
    assert boxes(page, "cart-trials") == ["Versuch 1"] and "Versuch 1" in page.notice["text"]
    (sent,) = trials.loads(exported := await kept.export())
    assert '"Trial 1"' in exported and Reader.of("es").say(sent.label) == "Ensayo 1"
    await page.enter("cart-trials", "rename", name)
    await page.press("cart-lab", "keep")
    assert boxes(await reopened(world), "cart-trials") == [english, f"Trial {following}"]


async def test_a_teacher_reads_a_handed_in_trial_s_default_name_in_their_own_language(world):
    sam = await pupil_page(world, "Sam")
    await sam.session.state(KeptTrials).keep()
    await hand_in(sam, "It bounces", "carts")
    ((item,),) = (it.items for it in await stored(world))
    assert list(map(Reader.of("de").say, (item.label, item.result))) == ["Versuch 1", "A −0,5 m/s, B +2 m/s"]

"""Each page's board is in its own reader's words, and what pages share or store is in nobody's."""

import json

import presets
from dashboard.builder.saved_builds.library import SavedBuilds
from dashboard.builder.workbench.playback import drawing
from dashboard.builder.workbench.state import Workbench
from dashboard.session.units import UnitsSetting
from model.designs.design import Design
from model.language.messages import Message
from model.language.reader import Reader
from model.parts import Ball, Ramp

GERMAN, SPANISH = ({"page_language": it, "decimal_mark": ","} for it in ("de", "es"))


def log_of(page):
    return json.loads(page.board("run")["events"]["$rows"]["text"]["texts"].tobytes())


async def test_tabs_in_two_languages_share_a_board_but_not_its_words(world):
    german = await world.page(**GERMAN)
    await german.send("board", do="run")
    spanish = await world.page(**SPANISH)
    await spanish.send("board", do="run")
    assert german.board("attempt") == spanish.board("attempt")
    for page, language, ramp in ((german, "de", "Rampe 1"), (spanish, "es", "Rampa 1")):
        scene = page.board("scene")
        assert scene["name"] == Reader(language).say(presets.title("marble-delivery")) != "Marble delivery"
        assert scene["things"][1]["label"] == dict(scene["captions"])["ramp-1"] == ramp
        assert (
            log_of(page)[0]
            == Reader(language).say(Message("Touched {target}", target="{target}"))
            != "Touched {target}"
        )
        story = await page.until(lambda page=page: page.board("story"))
        assert any("8,62 s" in sentence["text"] for sentence in story["sentences"])


async def test_notes_and_warnings_are_in_the_readers_language_and_units(world):
    page = await world.page(**GERMAN)
    page.session.state(UnitsSetting).chosen = "metres"
    page.session.state(Workbench).open(Design(ball=Ball(x=300, y=300), parts=[Ramp(id="ramp-1", x=300, y=300)]))
    await page.send("board", do="run")
    assert page.board("scene")["name"] == "Meine Maschine"
    assert dict(page.board("scene")["crowding"])["ball"].startswith("Kugel steckt in etwas")
    assert "Kugel" in page.notice["text"] and " m" in page.notice["text"] and "px" not in page.notice["text"]


async def test_a_starter_saved_under_its_own_name_follows_the_language_and_a_typed_name_stays(world):
    library = (await world.session(**GERMAN)).state(SavedBuilds)
    title = presets.title("marble-delivery")
    assert library.build_name == Reader("de").say(title)
    await library.save()
    assert library.bench.design == presets.load("marble-delivery")
    library.set_name("Ramp 1")
    await library.save()
    await world.restart()
    session = await world.session(**SPANISH)
    names = {session.reader.say(entry.name) for entry in session.state(SavedBuilds).listed}
    assert names == {Reader("es").say(title), "Ramp 1"}


def test_a_picture_is_the_same_for_every_reader():
    things = drawing(presets.load("grand-machine"))["things"]
    assert Reader("de", ",").throughout(things) == things

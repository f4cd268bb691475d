"""The live wall and asking for help, with a teacher's page and pupils' pages."""

import html
import json
import math
import re
import time
from types import SimpleNamespace

import pytest

from dashboard.builder.workbench.state import Workbench
from dashboard.pupil.sign_in.membership import Membership
from dashboard.server import features
from dashboard.storage import classes, help_requests, roster
from dashboard.teacher import following
from dashboard.teacher.wall import boards, state
from dashboard.teacher.wall.opened import UNNAMED
from dashboard.teacher.wall.state import Wall
from model.designs.design import Design
from model.parts import Ball, Goal
from tests.dashboard.driver import Refused, unpacked
from tests.dashboard.pupils import guest_page, keys_of, pupil_page

DROP = Design(name="Zebedee's <drop>", ball=Ball(x=517, y=200), parts=[Goal(id="goal-1", x=517, y=500, height=40)])


@pytest.fixture(autouse=True)
def _only_when_asked(monkeypatch):
    monkeypatch.setattr(following, "GATHER_SECONDS", 0)
    monkeypatch.setattr(state, "LOOK_EVERY_SECONDS", 3600)


class Teacher:
    """Keeps the tiles as teacher/wall/main.js does."""

    def __init__(self, page):
        self.page, self.order, self.captions, self.boards, self._heard = page, [], {}, {}, 0

    @classmethod
    async def at_wall(cls, world, **greeting):
        teacher = cls(await world.page(features.TEACHER, **greeting))
        await teacher.page.show("class", "live-wall")
        await teacher.look()
        return teacher

    async def look(self):
        """Returns the pupils whose captions, and whose boards, were sent."""
        await self.page.settled()
        await self.page.session.state(Wall).look()
        await self.page.settled()
        cues = [cue for cue in self.page.cues[self._heard :] if cue["cue"] == "tiles"]
        self._heard = len(self.page.cues)
        for cue in cues:
            self.order = self.order if cue["order"] is None else cue["order"]
            self.captions |= cue["captions"]
            self.boards |= cue["boards"]
        return [sorted({int(it) for cue in cues for it in cue[part]}) for part in ("captions", "boards")]

    def words(self):
        return [" ".join(html.unescape(re.sub("<[^>]*>", " ", self.captions[str(it)])).split()) for it in self.order]

    def shows(self, place):
        return json.loads(re.search("shows='(.*)'", self.boards[str(self.order[place])])[1])

    async def press(self, name, place):
        await self.page.send(
            "live-wall", token=re.search(rf'press="({name}-\w+)"', self.captions[str(self.order[place])])[1]
        )
        await self.look()

    def queue(self):
        return self.page.text("live-wall").partition("here")[2].split()


async def at_work(world, name, design=DROP):
    page = await pupil_page(world, name)
    page.session.state(Workbench).open(design)
    return page


async def put_ball(page, y, run=False):
    await page.send("board", do="adjust", target="ball", values={"y": y})
    if run:
        await page.send("board", do="run")


def id_of(page):
    return page.session.state(Membership).pupil.id


def stored(world):
    with world.store.database.transaction(writing=False) as db:
        return "\n".join(db.iterdump())


async def test_a_tile_follows_its_pupil_and_only_what_changed_is_sent(world):
    zoe, _, guest = await at_work(world, "Zoe"), await at_work(world, "Max"), await guest_page(world)
    teacher = await Teacher.at_wall(world)
    assert teacher.words() == ["Zoe 0 runs", "Max 0 runs"] and "2 of 2 here" in teacher.page.text("live-wall")
    await guest.send("board", do="run")
    assert await teacher.look() == [[], []]
    assert guest.tokens("carts", "set_hand") == [] and "can see your board" not in guest.text("carts")
    assert "Your teacher can see your board." in zoe.text("carts")

    await put_ball(zoe, 300)
    assert await teacher.look() == [[], [id_of(zoe)]]
    assert [teacher.shows(place)["things"][0]["y"] for place in (0, 1)] == [300, 200]
    await zoe.send("board", do="run")
    assert await teacher.look() == [[id_of(zoe)], [id_of(zoe)]]
    ended_at = dict(teacher.shows(0)["poses"])["ball"]["y"]
    seconds = float(re.fullmatch(r"Zoe 1 run Goal in (\S+) s", teacher.words()[0])[1])
    assert seconds == pytest.approx(math.sqrt(2 * (ended_at - 300) / DROP.gravity), abs=0.02)

    amy = await at_work(world, "Amy")
    assert await teacher.look() == [[id_of(amy)], [id_of(amy)]]
    await world.school.write("names", roster.rename_pupil, id_of(zoe), "<b>Nell")
    assert await teacher.look() == [[id_of(zoe)], []]
    assert [words.split()[0] for words in teacher.words()] == ["<b>Nell", "Max", "Amy"]


async def test_it_looks_by_itself_and_draws_nothing_while_it_is_not_shown(world, monkeypatch):
    monkeypatch.setattr(state, "LOOK_EVERY_SECONDS", 0.01)
    zoe = await at_work(world, "Zoe")
    page = await world.page(features.TEACHER)
    await page.show("class", "live-wall")
    await put_ball(zoe, 321)
    await page.until(lambda: any('"y":321' in str(cue.get("boards")) for cue in page.cues))

    await page.send("frame", do="shown", mounts=["class"], used=["class", "live-wall"])
    await page.settled()
    drawn = []
    monkeypatch.setattr(boards, "of_design", lambda *design: drawn.append(design))
    await put_ball(zoe, 222, run=True)
    await page.session.state(Wall).look()
    assert drawn == []


async def test_runs_are_counted_once_through_a_reload_a_restart_and_a_merge(world):
    zoe, twin = await at_work(world, "Zoe"), await at_work(world, "Zed")
    ids = id_of(zoe), id_of(twin)
    await put_ball(zoe, 250, run=True)
    await zoe.send("board", do="run")  # only plays it again
    await zoe.send("board", do="reset")
    await zoe.send("board", do="run")
    await twin.send("board", do="remove", targets=["goal-1"])
    await twin.send("board", do="run")
    await world.restart()
    teacher = await Teacher.at_wall(world)
    assert re.fullmatch(r"Zoe 2 runs Goal in \S+ s Away", teacher.words()[0])
    assert teacher.shows(0)["things"][0]["y"] == 250

    zoe = await pupil_page(world, "Zoe")
    assert zoe.session.state(Workbench).run is not None
    await teacher.look()
    assert re.fullmatch(r"Zoe 2 runs Goal in \S+ s", teacher.words()[0])
    await world.school.write("deletion", roster.merge_pupils, *ids)
    await zoe.session.settled()
    await teacher.look()
    assert teacher.words() == ["Zoe 3 runs Came to rest Away"]


async def test_away_idle_and_in_the_cart_lab(world, monkeypatch):
    zoe = await at_work(world, "Zoe")
    await world.school.write("pupils", roster.add_list, world.school.last_shown.id, ["Listed"])
    teacher = await Teacher.at_wall(world)
    assert teacher.words() == ["Zoe 0 runs", "Listed 0 runs Away"]

    async def says():
        await teacher.look()
        return teacher.words()[0].removeprefix("Zoe 0 runs").strip()

    for minutes, words in ((4.9, ""), (7.5, "No run for 7 min")):
        monkeypatch.setattr(state, "time", SimpleNamespace(time=lambda minutes=minutes: time.time() + 60 * minutes))
        assert await says() == words
    await zoe.enter("carts", "out_of_sight", "true")
    assert await says() == "Away"
    other = await world.page(features.PUPIL, None, remembers=keys_of("Zoe"))
    await other.settled()
    await other.show("carts")
    assert await says() == "In the cart lab" and "carts-picture" in teacher.boards[str(id_of(zoe))]
    other.session.leave()
    zoe.session.leave()
    assert await says() == "Away" and teacher.shows(0)["things"][0]["x"] == 517


async def test_hands_keep_their_order_until_either_side_clears_them(world, monkeypatch):
    zoe, max_, amy = [await at_work(world, name) for name in ("Zoe", "Max", "Amy")]
    for page in (amy, zoe, max_):
        await page.press("carts", "set_hand")
    await world.restart()
    zoe, max_, amy = [await pupil_page(world, name) for name in ("Zoe", "Max", "Amy")]
    teacher = await Teacher.at_wall(world)
    assert teacher.queue() == ["1", "Amy", "2", "Zoe", "3", "Max"]
    assert teacher.words() == ["Zoe 0 runs 2", "Max 0 runs 3", "Amy 0 runs 1"]
    await teacher.press("clear_hand", 2)
    await amy.shows("carts", "Ask for help")
    assert "Never mind" in max_.text("carts")
    await max_.press("carts", "set_hand")
    await teacher.look()
    assert teacher.queue() == ["1", "Zoe"]

    monkeypatch.setattr(help_requests, "LAPSE_SECONDS", 0.5)
    await amy.press("carts", "set_hand")
    await amy.shows("carts", "Ask for help")
    await teacher.look()
    assert teacher.queue() == []


async def test_hidden_names_are_not_sent_and_cost_no_board(world):
    zoe = await at_work(world, "Zoe")
    await zoe.press("carts", "set_hand")
    teacher = await Teacher.at_wall(world)
    await teacher.press("open", 0)
    assert "Zoe" in teacher.page.text("opened-tile") and DROP.name in teacher.page.text("opened-tile")
    await teacher.page.enter("class", "hide_names", "true")
    assert await teacher.look() == [[id_of(zoe)], []]
    await teacher.page.press("opened-tile", "play")
    assert teacher.words() == ["Pupil 1 0 runs 1"] and teacher.queue() == ["1", "Pupil", "1"]
    assert not re.search("Zoe|Zebedee", str([teacher.page.params, teacher.captions, teacher.boards]))


async def test_an_opened_tile_plays_and_projects_apart_from_the_teachers_work(world):
    zoe = await at_work(world, "Zoe")
    await zoe.send("board", do="run")
    await put_ball(zoe, 333)
    teacher = await Teacher.at_wall(world)
    page, history = teacher.page, teacher.page.session.state(Workbench).history
    await teacher.press("open", 0)

    def starts_at():
        return unpacked(page.params["wall-player"]["playback"])["run"]["tracks"][0]["y"][0]

    await page.press("opened-tile", "play_last_run")
    assert starts_at() == 200
    await page.press("opened-tile", "go_live")
    await page.press("opened-tile", "project")
    await put_ball(zoe, 111)
    await teacher.look()
    await page.press("opened-tile", "play")
    assert starts_at() == 333 and page.text("opened-tile") == "From our class"
    assert page.session.state(Workbench).history is history

    reconnected = await Teacher.at_wall(world, **page.greeting_again)
    await reconnected.page.show("opened-tile")
    assert reconnected.page.text("opened-tile") == "From our class Play"

    assert '"x":517' in stored(world).replace(" ", "")
    await world.school.write("deletion", roster.delete_pupil, id_of(zoe))
    await teacher.look()
    assert teacher.order == [] and page.text("opened-tile") == "" and page.params["wall-player"]["playback"] == b""
    await world.store.stored()
    assert '"x":517' not in stored(world).replace(" ", "")


async def test_the_teacher_can_take_a_design_to_the_workbench_and_go_back(world):
    await at_work(world, "Zoe")
    await world.school.write("pupils", roster.add_list, world.school.last_shown.id, ["Listed"])
    teacher = await Teacher.at_wall(world)
    bench = teacher.page.session.state(Workbench)
    own = bench.design
    await teacher.press("open", 0)
    await teacher.page.press("opened-tile", "open_on_workbench")
    assert bench.design == DROP.replace(name=UNNAMED)
    await teacher.page.accept()
    assert bench.design == own
    await teacher.press("open", 1)
    assert teacher.page.text("opened-tile") == "Listed 0 runs Away There is no board to show yet."


async def test_the_wall_is_of_the_class_that_is_shown_and_no_pupil_can_work_it(world):
    zoe, max_ = await at_work(world, "Zoe"), await at_work(world, "Max")
    await max_.press("carts", "set_hand")
    teacher = await Teacher.at_wall(world)
    with pytest.raises(Refused):
        await zoe.send("carts", token=re.search(r'"(clear_hand-\w+)"', teacher.captions[str(id_of(max_))])[1])
    assert "Max" not in str(zoe.params)
    await teacher.press("open", 0)
    other = await world.school.write("classes", classes.add_class, "5B")
    await teacher.page.settled()
    await teacher.page.enter("class", "show_class", str(other.id))
    await teacher.look()
    assert teacher.order == [] and teacher.page.text("opened-tile") == ""
    assert "Nobody has joined yet" in teacher.page.text("live-wall")


async def test_a_call_for_help_from_any_class_shows_on_every_tab_and_leads_to_its_wall(world, monkeypatch):
    zoe = await pupil_page(world, "Zoe")
    await world.school.write("classes", classes.add_class, "5B")
    al = await pupil_page(world, "Al")
    pages = [await world.page(features.TEACHER, shown=[tab]) for tab in ("viewer", "carts", "class")]

    async def calls():
        for page in pages:
            await page.settled()
        (said,) = {page.text("help-calls").removeprefix("Asking for help: ") for page in pages}
        return said

    assert await calls() == ""
    await zoe.press("carts", "set_hand")
    assert await calls() == "1 Zoe · My class"
    await al.press("carts", "set_hand")
    assert await calls() == "2 Al · 5B"
    await al.press("carts", "set_hand")
    await pages[0].enter("class", "hide_names", "true")
    assert await calls() == "1 Pupil 1 · My class"
    await pages[0].press("help-calls", "go_to")
    assert "Join My class" in pages[0].text("class") and {"cue": "reveal", "selector": "#live-wall"} in pages[0].cues
    await world.school.write("deletion", roster.delete_pupil, id_of(zoe))
    assert await calls() == ""

    monkeypatch.setattr(help_requests, "LAPSE_SECONDS", 0.5)
    await al.press("carts", "set_hand")
    await pages[0].shows("help-calls", "5B")
    await pages[0].until(lambda: not pages[0].text("help-calls"))


async def test_each_teachers_page_shows_the_tiles_in_its_own_language_whatever_the_pupils_is(world):
    bench = (await pupil_page(world, "Zoe", page_language="es", decimal_mark=",")).session.state(Workbench)
    bench.open(DROP)
    await bench.start()
    english, german = await Teacher.at_wall(world), await Teacher.at_wall(world, page_language="de", decimal_mark=",")
    seconds = f"{bench.run.duration:.2f}"
    assert english.words() == [f"Zoe 1 run Goal in {seconds} s"]
    await german.page.enter("class", "hide_names", "true")
    await german.look()
    assert german.words() == [f"Person 1 1 Durchlauf Ziel in {seconds.replace('.', ',')} s"]

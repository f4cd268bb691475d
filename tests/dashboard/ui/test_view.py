"""The frame, with a view of its own."""

import asyncio
import json

import jinja2
import param
import pytest

from dashboard.params import choice, held
from dashboard.session.state import State, uses
from dashboard.ui.page import MALFORMED, MOST_UNANSWERED
from dashboard.ui.templates import templates
from dashboard.ui.view import View, follows
from model.errors import Refusal
from tests.dashboard.driver import Refused

TEMPLATE = """<div id="basket">
  <input {{ bind(basket.param.typed) }} /><input {{ bind(basket.param.size) }} />
  <form {{ press(basket.add) }}>{{ refusal(basket.add) }}</form>
  <button {{ press(basket.wait) }}></button>
  {% for thing in basket.things %}<button {{ press(basket.remove, thing) }}>{{ thing }}</button>{% endfor %}
</div>"""


class Basket(State):
    typed = param.String()
    size = choice(["small", "large"])
    things = held([])

    def __init__(self, session):
        super().__init__(session)
        self.remember("basket", "typed", "size")
        self.released = asyncio.Event()

    def add(self):
        if not self.typed:
            raise Refusal("Type <something>.", field="typed")
        self.things = [*self.things, self.typed]

    def remove(self, thing):
        self.things = [it for it in self.things if it != thing]

    async def wait(self):
        self.things = [*self.things, "waiting"]
        await self.released.wait()
        self.things = self.things[:-1]


class BasketView(View):
    mount = "basket"
    template = "basket.html"
    basket = uses(Basket)
    draws = 0

    @follows("basket.things")
    def _draw(self):
        self.draws += 1


@pytest.fixture
def open_basket(world, monkeypatch):
    monkeypatch.setattr(
        templates, "loader", jinja2.ChoiceLoader([jinja2.DictLoader({"basket.html": TEMPLATE}), templates.loader])
    )
    return lambda **options: world.page({"basket": [BasketView]}, **{"shown": ["basket"]} | options)


async def add(page, text):
    await asyncio.gather(page.enter("basket", "typed", text), page.press("basket", "add"))


async def test_a_quick_action_is_drawn_once_and_a_slow_one_while_it_lasts(open_basket, monkeypatch):
    page = await open_basket()
    view = page.page.view(BasketView)
    waiting = asyncio.create_task(page.press("basket", "wait"))
    await page.shows("basket", "waiting")
    view.basket.released.set()
    await waiting

    monkeypatch.setattr("dashboard.ui.page.ANSWER_AWAITED_SECONDS", 600)
    view.basket.released.clear()
    asyncio.get_running_loop().call_later(0.02, view.basket.released.set)
    view.draws = 0
    await page.press("basket", "wait")
    assert view.draws == 1


async def test_a_view_is_built_when_it_is_first_shown_and_someone_is_there(open_basket, world):
    page = await open_basket(shown=[])
    assert "basket" not in page.params
    await page.show("basket")
    assert page.page.view(BasketView).shown
    assert "basket" not in (await open_basket(owner=None)).params


async def test_users_text_stays_text_and_no_two_pages_share_a_list(open_basket, world):
    page, other = await open_basket(), await open_basket()
    await add(page, '"><script>\x00')
    assert "<script>" not in page.html("basket") and page.text("basket") == '"><script>'
    assert other.session.state(Basket).things == []


async def test_only_a_control_that_is_on_the_page_can_be_worked(open_basket, world):
    page = await open_basket()
    for thing in "ab":
        await add(page, thing)
    first = page.tokens("basket", "remove")[0]
    await page.send("basket", token=first)
    for token in (first, "remove", "__init__"):
        with pytest.raises(Refused):
            await page.send("basket", token=token)
    with pytest.raises(Refused, match="choices"):
        await page.enter("basket", "size", "huge")
    assert (page.text("basket"), page.session.state(Basket).size) == ("b", "small")


async def test_a_refusal_stands_by_its_form_until_the_next_try(open_basket, world):
    page = await open_basket()
    with pytest.raises(Refused, match="Type <something>"):
        await page.press("basket", "add")
    assert page.html("basket").count('aria-invalid="true"') == 1 and page.notice["text"] == ""
    await add(page, "a")
    assert page.text("basket") == "a"


async def test_many_changes_are_drawn_once(open_basket, world):
    page = await open_basket()
    for count in range(5):
        page.session.state(Basket).things = [str(count)]
    await page.settled()
    assert page.page.view(BasketView).draws == 2


async def test_what_is_remembered_comes_back_with_the_same_tokens(open_basket, world):
    page = await open_basket()
    await page.enter("basket", "typed", "half a wo")
    await page.enter("basket", "size", "large")
    await world.restart()
    assert (await open_basket()).html("basket") == page.html("basket")


async def test_a_slow_action_holds_up_no_other_but_a_flood_is_refused(open_basket, world):
    page = await open_basket()
    waiting = [asyncio.create_task(page.press("basket", "wait")) for _ in range(MOST_UNANSWERED - 1)]
    await add(page, "a")
    waiting.append(asyncio.create_task(page.press("basket", "wait")))
    with pytest.raises(Refused, match="too much at once"):
        await add(page, "b")
    page.session.state(Basket).released.set()
    await asyncio.gather(*waiting)


@pytest.mark.parametrize(
    "text", ["", "{", "[]", "3", "{}", '{"number": "x"}', "[" * 100_000, 7, None], ids=lambda it: str(it)[:15]
)
async def test_what_is_no_message_is_answered_and_the_page_goes_on(open_basket, world, text):
    page = await open_basket()
    page.send_raw("frame", text)
    await page.send("frame", do="ping")
    assert page.notice["text"] == MALFORMED


WORKED = {"do": "work", "view": "basket", "token": "x"}


@pytest.mark.parametrize(
    "message", [None, [], {}, *(WORKED | it for it in ({"token": 5}, {"more": 1}, {"text": []}, {"view": "class"}))]
)
async def test_a_message_of_the_wrong_shape_is_refused_under_its_number(open_basket, world, message):
    page = await open_basket()
    page.send_raw("frame", json.dumps({"number": 99, "message": message}))
    await page.send("frame", do="ping")
    assert {"cue": "answered", "number": 99, "done": False} in page.cues and page.notice["text"] == MALFORMED

import json
import re

import pytest

from dashboard.carts.figures import Plots
from dashboard.carts.state import CartLab, PausedLab
from model.carts import Carts
from tests.dashboard.driver import Refused

LAB = "what-are-we-trying-to-do"
MOUNTS = ("cart-lab", "cart-plots", "cart-trials", "cart-real", "cart-steps")


async def opened(world):
    page = await world.page(shown=MOUNTS)
    await page.settled()
    return page, page.session.state(CartLab)


def plotted(page):
    sources = [source for pane in page.page.view(Plots).panes for source in pane.object.select(name="cart-point")]
    return [sources[0].data[column] for column in ("restitution", "a", "b")]


async def test_cases_and_carts_that_never_meet(world):
    page, lab = await opened(world)
    await page.press("cart-lab", "try_case", 3)
    assert "After stopped A stopped B A is stopped B is stopped" in page.text("cart-lab")
    assert page.html("cart-lab").count('class="arrow" d=""') == 2
    await page.press("cart-lab", "try_case", 0)
    assert "Cart A +4 −1 Cart B −1 +4" in page.text("cart-lab")
    assert re.findall(r'aria-pressed="true"[^>]*>([^<]*)', page.html("cart-lab")) == ["Equal masses swap"]
    lab.type_in("velocity_b", "10")
    await page.settled()
    assert "never meet: B is in front and faster" in page.text("cart-lab")
    assert "no push" in page.html("cart-steps")


async def test_only_the_end_of_a_drag_reaches_the_plots_and_the_derivation(world):
    session = await world.session()
    paused, drawn = session.state(PausedLab), []
    paused.param.watch(lambda event: drawn.append(event.new), "carts")
    for step in range(11):
        paused.lab.type_in("restitution", str(step / 10))
    await session.settled()
    assert drawn == [Carts(restitution=1)]


@pytest.mark.parametrize(
    ("x", "restitution"), [(0.333, 0.33), (-0.02, 0), (1e300, 1), (float("nan"), 0.5), (None, 0.5), ("1", 0.5)]
)
async def test_a_tap_sets_a_restitution_that_the_slider_could(world, x, restitution):
    page, lab = await opened(world)
    page.page.view(Plots).tapped(x)
    assert (lab.restitution, lab.mistyped) == (restitution, {})


async def test_a_link_is_used_once_and_a_wrong_one_says_why(world):
    page, lab = await opened(world)
    lab.type_in("mass_b", "9")
    await page.follow(f"{LAB}?mass-a=<b>x</b>&restitution=1")
    assert lab.carts == Carts(restitution=1) and page.session.link == ""
    assert '"<b>x</b>" is not a number' in page.text("cart-lab") and "<b>x" not in page.html("cart-lab")
    for query, cause in (("mas-a=1", '"mas-a" but the lab has only mass-a'), ("mass-a=1&mass-a=2", "twice")):
        await page.follow(f"conclusion?{query}")
        assert cause in page.notice["text"] and lab.carts == Carts(restitution=1)
    with pytest.raises(Refused, match="No link was made"):
        await page.press("cart-lab", "copy_link")


async def test_another_features_link_is_left_for_it(world):
    session = await world.session()
    session.link = "starter=marble-delivery"
    assert session.state(CartLab).carts == Carts() and session.link == "starter=marble-delivery"


async def test_the_cover_outlasts_a_restart_and_only_a_prediction_lifts_it(world):
    page, lab = await opened(world)
    await page.enter("cart-lab", "predicts_first", "true")
    lab.type_in("velocity_a", "4.37")
    await world.restart()
    page, lab = await opened(world)
    await page.enter("cart-lab", "predict", " \n")
    with pytest.raises(Refused, match="Write what you think"):
        await page.press("cart-lab", "keep")
    with pytest.raises(Refused, match="at most 500"):
        await page.enter("cart-lab", "predict", "x" * 501)
    sent = json.dumps([page.html(mount) for mount in MOUNTS])
    assert "4.37" in sent and "2.222" not in sent and "bounce apart" not in sent
    assert plotted(page) == [[], [], []]

    await page.enter("cart-lab", "predict", "B is quick")
    await page.press("cart-lab", "keep")
    assert "You predicted: B is quick" in page.text("cart-lab") and "2.222" in page.html("cart-steps")
    assert plotted(page) == [[0.5], [-0.463], [2.222]]
    await page.enter("cart-lab", "type_in", "5", 0)
    assert plotted(page) == [[], [], []] and "2.222" not in page.html("cart-steps") + page.html("cart-lab")


async def test_a_real_collision(world):
    page, _ = await opened(world)

    async def measure(values):
        for place, text in enumerate(values.split()):
            await page.enter("cart-real", "type_in", text, place)
        await page.press("cart-real", "check")
        return page.text("cart-real")

    assert "Restitution 0.55 0.55" in await measure("0,5 0.25 0.6 -0.2 0.18 0.62")
    assert "uses 1" in await measure("500g 0.5 50cm/s 0 –0.01 0.5")
    assert re.findall("<h4>(.*?)<", page.html("cart-real")) == ["Momentum was conserved."]
    assert "cart B's mass was in grams" in await measure("0.5 250 0.6 -0.2 0.18 0.62")
    with pytest.raises(Refused, match='"left" is not a number'):
        await measure("0.5 0.25 0.6 left 0.18 0.62")
    assert "earlier numbers" in page.text("cart-real")

"""Pupils' pages without a browser."""

import re

from dashboard.server import features


def keys_of(device, tab="", **more):
    """What a page greets with. The same words give the same keys."""
    return {"pupil": {"device": f"{device:.<24}", "tab": f"{device} {tab}".ljust(24, "."), **more}}


async def answered(driver):
    """Until the page asks who is here or shows that it knows. Returns whether it asks."""
    await driver.until(lambda: 'id="join-title"' in driver.html("join") or "data-known" in driver.html("join"))
    return 'id="join-title"' in driver.html("join")


async def give_name(driver, name, code):
    await driver.until(lambda: driver.tokens("join", "join"))
    await driver.enter("join", "code", code)
    await driver.enter("join", "typed_name", name)
    await driver.press("join", "join")


async def joined(driver, name, code):
    """Join as a new pupil. The driver's `personal_pass` is then theirs."""
    await give_name(driver, name, code)
    if driver.tokens("join", "join_as_another"):
        await driver.press("join", "join_as_another")
    driver.personal_pass = shown_pass(driver)
    await driver.press("join", "close_pass")
    return driver


def shown_pass(driver):
    return re.search(r"<strong>(\w+ \w+ \d+)</strong>", driver.html("join"))[1]


async def pupil_page(world, name, **greeting):
    """A pupil who joins. Asked for again, as after a restart, it is a reload of their tab."""
    page = await world.page(features.PUPIL, None, **{"remembers": keys_of(name)} | greeting)
    if await answered(page):
        await joined(page, name, world.school.last_shown.code)
    await page.settled()
    return page


async def guest_page(world, device="guest", **greeting):
    page = await world.page(features.PUPIL, None, **{"remembers": keys_of(device)} | greeting)
    if await answered(page):
        await page.press("join", "go_on_as_guest")
    await page.settled()
    return page


async def stranger(world, device, tab="", **more):
    """A page that has loaded, and that may or may not know who is there."""
    page = await world.page(features.PUPIL, None, remembers=keys_of(device, tab, **more))
    await page.session.settled()  # Not the page, which draws no more once it has been put out.
    return page


async def give_pass(driver, typed):
    await driver.enter("join", "typed_pass", typed)
    await driver.press("join", "give_pass")

"""Make the manual's pictures by using the product: `python -m tests.pictures [NAMES]`."""

import argparse
import cmath
import io
import math
import os
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

import numpy as np
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from dashboard.storage.database import Database
from learning.lessons import library
from learning.lessons.answers import answered
from model.designs.design import Design
from model.parts import Ball, Block, Domino, DrawnTrack, Goal, Pendulum, Ramp, Rope, Sheave
from tests.browser import cart_page
from tests.browser.classroom import go_to, hand_in, join, sign_in
from tests.browser.desktop import DesktopStart
from tests.browser.harness import ROOT, Server, chromium, new_context, settle, visit
from tests.browser.lessons.test_practical import AtTheBench
from tests.browser.workbench_page import Bench, link_to
from tests.dashboard.teacher.helpers import copy_of_board, store_for

FOLDER = ROOT / "docs/pictures"
LARGEST_BYTES = 250_000
SHOWN_HOST = "192.168.1.20"
"""It is only shown. Every server here listens on loopback."""
_ON_LOOPBACK_ALONE = f"""
from dashboard import addresses
addresses.EVERY_NETWORK, addresses.network_addresses = addresses.LOOPBACK, lambda: ["{SHOWN_HOST}"]
usual, addresses.USUAL_PORT, make = addresses.USUAL_PORT, 0, addresses.ServerAddress.__init__

def showing_the_usual_port(place, *values, **named):
    make(place, *values, **named)
    addresses.ServerAddress.own_url, place.port = place.own_url, usual

addresses.ServerAddress.__init__ = showing_the_usual_port
import dashboard.__main__
"""
LAPTOP = (1366, 768)
SCALE = 1.5
MARGIN = 7
PATIENCE_MS = 120_000


def above_slope(along):
    """The place of the centre of a crate that stands this far up from the slope's middle."""
    place = complex(330, 445) + complex(along, -46) * cmath.rect(1, math.radians(-25))
    return {"x": place.real, "y": place.imag}


_SHEAVE = above_slope(400)
# It has no first ball, so the diagram is of the crate, whose id comes first, and no handles are in the way.
CRATE_LIFT = Design(
    name="The crate lift",
    gravity=981,
    seconds=2,
    ball=None,
    parts=[
        Ramp(id="ramp-1", x=330, y=445, length=620, angle=-25),
        Block(id="crate", label="Crate", **above_slope(-70), width=140, height=84, angle=-25, mass=2, friction=0.32),
        Sheave(id="sheave-1", **_SHEAVE),
        Block(id="load", label="Load", colour="yellow", x=_SHEAVE["x"], y=330, width=72, height=72, mass=2.6),
        Rope(id="rope-1", **above_slope(0), a="crate", x2=_SHEAVE["x"], y2=294, b="load", over=("sheave-1",)),
        DrawnTrack(id="track-1", x=40, y=45, angle=60, sections="130 0; 120 -60; 70 0; 480 -360; 330 0"),
        Ball(id="marble", label="Marble", x=65, y=42, radius=19, mass=0.4, friction=0, speed=330, direction=60),
        *(Domino(id=f"domino-{n + 1}", x=400 + 40 * n, y=211) for n in range(5)),
        Pendulum(id="pendulum-1", x=820, y=60, length=150, angle=75, radius=26, mass=1.2),
        Goal(id="goal-1", x=900, y=520, width=130, height=110),
    ],
)


class School:
    """A new class's server, and the pages that are open on it."""

    def __init__(self, browser, server):
        self.browser, self.server = browser, server

    def page(self, path="", size=LAPTOP):
        context = new_context(self.browser, size, device_scale_factor=SCALE)
        context.set_default_timeout(PATIENCE_MS)
        return visit(context, urljoin(self.server.url, path))

    def teacher(self, size=LAPTOP):
        return sign_in(self.page(size=size), self.server)

    def team(self, number, size=LAPTOP):
        return join(self.page(f"?code={self.server.code}", size), f"Team {number}")

    def bench(self, link, size=LAPTOP):
        page = self.teacher(size)
        page.click("#builder-tab")
        return open_link(page, link)


@contextmanager
def new_school(browser):
    with Server("--classroom", "--url", f"http://{SHOWN_HOST}:5006/") as server:
        yield School(browser, server)
        for context in browser.contexts:
            assert context.problems == [], context.problems
            context.close()


def open_link(page, link):
    bench = Bench(page)
    page.evaluate("link => location.hash = link", link)
    page.wait_for_function("!location.hash")
    bench.settle()
    return bench


def pause_at(bench, seconds):
    bench.play()
    bench.page.evaluate("time => seek(time)", seconds)
    bench.page.wait_for_function("time => clock.time === time", arg=seconds)


def set_lesson(teacher, name):
    go_to(teacher, "Set").select_option("#assign-lesson", name)
    teacher.click("#set-work")
    settle(teacher)


def measure_the_spring(school, teacher, size=LAPTOP):
    set_lesson(teacher, "stretching-a-spring")
    team = AtTheBench(school.team(1, size))
    team.page.click("#open-lesson")
    team.page.get_by_label("The extra length").check()
    for mass in ("0.2", "0.4", "0.6", "0.8", "1"):
        team.add_row(mass, team.ruler)
    return team, team.slope()


def shot(page, *, down_to=None, around=None):
    """The window, or the page from its top to just under an element, or one element with a margin."""
    page.mouse.move(0, 0)
    page.evaluate("document.querySelector('#notices').replaceChildren(); document.activeElement.blur(); scrollTo(0, 0)")
    settle(page)
    page.wait_for_timeout(1500)  # Charts are drawn a moment after their numbers.
    if not (down_to or around):
        return page.screenshot()
    box = page.locator(down_to or around).bounding_box()
    left, top = (box["x"] - MARGIN, box["y"] - MARGIN) if around else (0, 0)
    right = box["x"] + box["width"] + MARGIN if around else page.viewport_size["width"]
    clip = {"x": left, "y": top, "width": right - left, "height": box["y"] + box["height"] + MARGIN - top}
    return page.screenshot(full_page=True, clip=clip)


def workbench(school):
    bench = school.bench("#starter=grand-machine", (1440, 900))
    pause_at(bench, 8.9)
    return shot(bench.page)


def forces(school):
    bench = school.bench(link_to(CRATE_LIFT), (1800, 900))
    bench.page.click("[aria-controls^=tray]:has-text('Machines')")
    bench.page.click("#measure")
    bench.page.click("[data-instrument=forces]")
    pause_at(bench, 0.75)
    bench.tool("tool-select")
    bench.click(**above_slope(0))
    expect(bench.page.locator("#free-body-title")).to_have_text("Forces on Crate")
    return shot(bench.page, around="#viewer")


def practical(school):
    team, _ = measure_the_spring(school, school.teacher(), (1440, 900))
    return shot(team.page)


def projector(school):
    bench = school.bench("#starter=loop-the-loop", (1280, 720))
    bench.tool("fullscreen")
    bench.page.click("[data-shows=energy]")
    pause_at(bench, 2.5)
    return shot(bench.page)


def invite(school):
    """Only a start with no arguments has the switch for hosting."""
    with TemporaryDirectory() as home, DesktopStart(Path(home), (sys.executable, "-c", _ON_LOOPBACK_ALONE)) as start:
        teacher = school.page(start.opened(), (1100, 700))
        teacher.get_by_role("switch", name="Host a class").check()
        expect(teacher.locator("#invitation .join-url")).to_contain_text(SHOWN_HOST)
        picture = shot(teacher, down_to="#class-work")
        teacher.close()
    return picture


def wall(school):
    teacher = go_to(school.teacher((1000, 768)), "Watch")
    starters = ("marble-delivery", "seesaw-catapult", "missing-link", "loop-the-loop")
    starters += ("hill-climb", "grand-machine", "bucket-lift", "newtons-cradle")
    for number, starter in enumerate(starters, 1):
        team = open_link(school.team(number, (700, 700)), f"#starter={starter}")
        team.play()
        team.page.press("#scrubber", "End")
        if starter == "missing-link":
            team.page.get_by_role("button", name="Ask for help").click()
    expect(teacher.locator("#tiles .thumbnail")).to_have_count(len(starters))
    return shot(teacher, down_to="#class-work")


def marking(school):
    teacher = school.teacher((1280, 790))
    team, stiffness = measure_the_spring(school, teacher)
    team.page.locator("#afterwards .question input").first.fill(f"{stiffness:.3g}")
    team.keys("Enter")
    team.settle()
    hand_in(team.page, "Twice the weight stretches the spring twice as far.")
    go_to(teacher, "Mark").locator("[data-view-hand-in]").first.click()
    teacher.get_by_label("Comment on the whole").fill(
        "A clear graph. Go on to step 2, and use it to make a prediction."
    )
    teacher.locator("#whole-mark [name=mark]").fill("2")
    return shot(teacher)


def class_machine(school):
    teacher = school.teacher((1280, 720))
    set_lesson(teacher, "class-machine")
    step = library.load("class-machine").steps[0]
    loop = DrawnTrack(id="track-1", x=200, y=140, angle=50, sections="300 0; 120 -50; 80 0; 440 -360; 310 0")
    upper = Ramp(id="ramp-2", x=400, y=230, length=420, angle=20)
    lower = Ramp(id="ramp-3", x=750, y=380, length=320, angle=12)
    sections = (
        answered(step.design, step.answer),
        step.design.with_things(loop),
        step.design.with_things(upper, lower),
    )
    with closing(Database(school.server.data)) as database, database.transaction(writing=True) as db:
        for number, design in enumerate(sections, 1):
            store_for(db, f"Team {number}", copy_of_board(design), 1)
    last = school.team(len(sections) + 1)
    last.click("#open-lesson")
    hand_in(last, "We ran out of time.")
    go_to(teacher, "Watch", "Class machine")
    expect(teacher.locator("#sections .thumbnail")).to_have_count(len(sections) + 1)
    return shot(teacher, down_to="#class-work")


def carts(school):
    page = school.teacher((1440, 900))
    page.click("#carts-tab")
    cart_page.expect_inputs(page, cart_page.START)
    return shot(page)


PICTURES = {
    it.__name__.replace("_", "-"): it
    for it in (workbench, forces, practical, projector, invite, wall, marking, class_machine, carts)
}


def in_256_colours(picture):
    """It makes the file a third of the size. Pillow's own methods tint the page's whites and greys."""
    packed = np.asarray(picture.convert("RGBA")).view(np.uint32)
    found, places, counts = np.unique(packed, return_inverse=True, return_counts=True)
    colours = found.view(np.uint8).reshape(-1, 4)[:, :3].astype(np.int32)
    # Each next colour is the one that is worst served so far, counting how much of the picture it covers.
    palette, nearest, error = [], np.zeros(len(colours), np.uint8), np.full(len(colours), 3 * 255**2)
    for index in range(256):
        palette.append(colours[np.argmax(error * counts)])
        distance = ((colours - palette[-1]) ** 2).sum(axis=1)
        nearest[distance < error] = index
        error = np.minimum(error, distance)
    reduced = Image.fromarray(nearest[places].reshape(picture.height, picture.width))
    reduced.putpalette(np.array(palette, np.uint8).tobytes())
    return reduced


def save(name, screenshot):
    picture, file = Image.open(io.BytesIO(screenshot)).convert("RGB"), FOLDER / f"{name}.png"
    in_256_colours(picture).save(file, optimize=True)
    size = file.stat().st_size
    assert size < LARGEST_BYTES, f"{file.name} has {size} bytes"
    print(f"{file.name}: {picture.width} × {picture.height}, {size // 1000} kB", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(PICTURES)}; all by default")
    names = parser.parse_args().names or PICTURES
    if unknown := set(names) - set(PICTURES):
        parser.error(f"no picture is called {', '.join(sorted(unknown))}")
    os.environ["FONTCONFIG_FILE"] = str(ROOT / "tests/pictures-fonts.conf")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, chromium(playwright) as browser:
        for name in names:
            with new_school(browser) as school:
                save(name, PICTURES[name](school))


if __name__ == "__main__":
    main()

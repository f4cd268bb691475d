"""Whatever a page sends gets an answer that blames neither chainlab nor the user's work."""

import math
import random
import re
from contextlib import suppress

import pytest

from dashboard.server import features
from dashboard.session.session import OUR_FAULT
from tests.dashboard.driver import Refused
from tests.dashboard.pupil.hand_in.helpers import hand_in, send_question
from tests.dashboard.pupils import pupil_page

TEXTS = [
    "",
    " ",
    "x",
    "ball",
    "gravity",
    "true",
    "false",
    "3",
    "-1",
    "²",
    "1e999",
    "nan",
    "\0",
    "{}",
    "9" * 5000,
    "مدرسة",
]
NUMBERS = [0, 1, -1, 0.5, 300, 2**53, -1e308, 10**400, math.nan, math.inf]
IDS = ["ball", "ramp-1", "goal-1", "", "floor"]
LEAVING = ("done", "leave", "sign_out")


def mounts_of(page_kind):
    return [view.mount for views in page_kind.values() for view in views]


async def at_work(world):
    teacher = await world.page(features.TEACHER)
    await send_question(teacher, "Which?", choices=["This", "That"])
    pupil = await pupil_page(world, "Ada")
    for page in (pupil, teacher):
        await page.send("board", do="run")
        await page.press("keeping", "keep")
        await page.send("board", do="select", selection=["ramp-1"], editor="selection")
    await hand_in(pupil)
    await pupil.show(*mounts_of(features.PUPIL))
    await teacher.show(*mounts_of(features.TEACHER))
    await teacher.settled()
    return {"pupil": pupil, "teacher": teacher}


@pytest.mark.parametrize("who", ["pupil", "teacher"])
async def test_no_control_fails_in_any_order_with_any_text(world, who):
    """The `world` fixture also fails on any fault that is logged, as one in drawing is."""
    chance, page, worked = random.Random(0), (await at_work(world))[who], set()
    for _ in range(500):
        controls = {}
        for mount in page.params:
            for name, digest in re.findall(r'data-(?:press|entry)="(\w+)-(\w+)"', page.html(mount)):
                if not any(word in name for word in LEAVING):
                    controls.setdefault((mount, name), []).append(f"{name}-{digest}")
        mount, name = chance.choice(sorted(controls.keys() - worked) or sorted(controls))
        worked.add((mount, name))
        with suppress(Refused):
            await page.send(mount, token=chance.choice(controls[mount, name]), text=chance.choice(TEXTS))
        assert page.notice["text"] != OUR_FAULT, (mount, name)
    assert len(worked) > 40


async def test_no_gesture_fails_on_values_that_make_no_sense(world):
    chance, page = random.Random(0), await world.page()

    def some(choices):
        return [chance.choice(choices) for _ in range(chance.randrange(4))]

    for _ in range(600):
        values = {name: chance.choice(NUMBERS) for name in some(["x", "y", "angle", "length", "id", "waits_for", "q"])}
        one, other = chance.choice(NUMBERS), chance.choice(NUMBERS)
        kind = chance.choice(["ramp", "domino", "ball", ""])
        gestures = [
            {"do": "add", "kind": kind, "entry": one, "xs": some(NUMBERS), "y": other, "values": values},
            {"do": "adjust", "target": chance.choice(IDS), "values": values},
            {"do": "move", "targets": some(IDS), "across": one, "down": other},
            {"do": chance.choice(["remove", "duplicate"]), "targets": some(IDS)},
            {"do": "select", "selection": some(IDS), "editor": "selection"},
            {"do": "ending", "seconds": one},
            {"do": "undo"},
        ]
        with suppress(Refused):
            await page.send("board", **(gesture := chance.choice(gestures)))
        assert page.notice["text"] != OUR_FAULT, gesture

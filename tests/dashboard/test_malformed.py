"""Whatever a page sends gets an answer that blames neither chainlab nor the user's work."""

import inspect
import math
import random
from types import UnionType
from typing import get_args, get_origin

import pytest

import presets
from dashboard.features import FEATURES
from dashboard.pupil.feature import PupilSide
from dashboard.shell.visitor import MALFORMED
from dashboard.teacher.feature import TeacherSide
from model import buildfile
from tests.browser.harness import Server
from tests.dashboard.client import Client, Refused

DESIGN = presets.load("marble-delivery")
NAMES = ("x", "y", "path", "low", "high", "count", "id", "type", "record", "design", "points", "mass_a", "name")
SCALARS = {
    str: ["", "x", "ball", "ramp-1", "ramp", "gravity", "3", "\ud800", "\0", "{}", "[]", "e30=", "9" * 5000],
    int: [0, 1, -1, 2**53, 2**64, 10**400],
    float: [0.5, 300, -1e308, 10**400, math.nan, math.inf],
    bool: [True, False],
    type(None): [None],
}
SCALARS[str].append(buildfile.dumps(DESIGN))


def any_value(chance, annotation, depth=0):
    """Of the outer type that is asked for, so that it gets past the first check."""
    if isinstance(annotation, UnionType):
        annotation = chance.choice(get_args(annotation))
    kind = get_origin(annotation) or annotation
    if kind not in (*SCALARS, list, dict):
        kind = chance.choice([*SCALARS, *((list, dict) if depth < 3 else ())])
    if kind in SCALARS:
        return chance.choice(SCALARS[kind])
    items = [any_value(chance, object, depth + 1) for _ in range(chance.randrange(4))]
    return items if kind is list else {chance.choice(NAMES): item for item in items}


def requests_of(*features):
    for feature in features:
        for name, method in inspect.getmembers(feature, lambda it: hasattr(it, "request_signature")):
            if parameters := list(method.request_signature.parameters.values())[1:]:
                yield f"{feature.folder}.{name}", parameters


async def test_no_request_fails_on_arguments_that_make_no_sense():
    chance, faults = random.Random(0), {}
    with Server("--classroom") as server:
        pupil, teacher = await Client.pupil(server, "Ada"), await Client.teacher(server)
        await pupil.hand_in()
        for page, features in ((pupil, (*FEATURES, PupilSide)), (teacher, (TeacherSide,))):
            for name, parameters in requests_of(*features):
                await page.ask("builds.open_starter", starter="marble-delivery")
                await page.ask("workbench.start")
                for _ in range(25):
                    arguments = {it.name: any_value(chance, it.annotation) for it in parameters}
                    known = {"key": page.key, "code": server.code, "target": "ramp-1", "class_id": 1}
                    for known_name in sorted(known.keys() & arguments.keys()):
                        if known_name == "code" or chance.random() < 0.7:  # Wrong codes are slowed down.
                            arguments[known_name] = known[known_name]
                    try:
                        await page.ask(name, **arguments)
                    except Refused as refusal:
                        if "fault is in chainlab" in str(refusal):
                            faults[name] = ascii(arguments)[:200]
        assert not faults, server.output


@pytest.mark.parametrize(
    "text", ["", "{", "[]", "3", "{}", '{"number": "1"}', "[" * 100_000, 7, None], ids=lambda it: str(it)[:15]
)
async def test_a_message_that_is_no_request_is_answered_and_the_page_goes_on(classroom, text):
    page = await Client.open(classroom.url)
    page.send_raw(text)
    assert await page.hear("refusal") == MALFORMED
    assert await page.ask("ping") is None
    await page.close()


@pytest.mark.parametrize(
    "wrong", [{"name": 5}, {"name": None}, {"arguments": []}, {"arguments": None}, {"arguments": "x"}]
)
async def test_a_request_of_the_wrong_shape_is_refused_under_its_number(classroom, wrong):
    page = await Client.open(classroom.url)
    send = page.send
    page.send = lambda message: send(message | wrong)
    with pytest.raises(Refused, match=MALFORMED):
        await page.ask("workbench.undo")
    await page.close()

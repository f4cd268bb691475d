"""A class on one server, as real websocket clients on loopback. Run `python -m tests.benchmarks.classroom`.

Words after that choose only the lessons whose titles have one of them, and no budget is checked.
"""

import asyncio
import json
import random
import sys
import time
from dataclasses import dataclass, field

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

import presets
from model import buildfile
from model.design import MOST_PARTS, Design
from model.parts import Pendulum
from tests.browser.harness import Server, chromium, new_context
from tests.dashboard import cramped
from tests.dashboard.client import Browser, Client
from tests.dashboard.heavy import SLOWEST
from tests.model.scenes import ring_of_wheels

PACE_SECONDS = 5
ROUNDS = 2
BUDGETS = {"join": 15, "run": 200, "memory": 700, "memory with several heavy pupils": 1200, "growth": 10}
LARGEST = Design(
    ball=None,
    seconds=120,
    parts=[
        Pendulum(id=f"p{n}", x=40 + 48 * (n % 20), y=10 + 55 * (n // 20), length=30, angle=25, damping=0, radius=8)
        for n in range(MOST_PARTS)
    ],
)
"""Every part moves for the whole two minutes."""
RING = ring_of_wheels("paddle").with_ending(120)


@dataclass
class Opening:
    """What Chromium fetches and asks for on a first visit."""

    files: list = field(default_factory=list)
    requests: list = field(default_factory=list)


@dataclass
class Timings:
    joins: list = field(default_factory=list)
    edits: list = field(default_factory=list)
    runs: list = field(default_factory=list)
    hand_ins: list = field(default_factory=list)
    maps: list = field(default_factory=list)
    heavy: list = field(default_factory=list)
    megabytes: float = 0
    peak: float = 0
    hogs: int = 0


def record_opening(server):
    opening = Opening()

    def note(frame):
        for event in json.loads(frame).get("events", []):
            if event["msg_data"]["name"] == "data_event":
                opening.requests.append(json.loads(dict(event["msg_data"]["values"]["entries"])["data"]))

    with sync_playwright() as playwright, chromium(playwright) as browser:
        page = new_context(browser).new_page()
        page.on("request", lambda request: request.url.startswith("http") and opening.files.append(request.url))
        page.on("websocket", lambda socket: socket.on("framesent", note))
        page.goto(server.url)
        page.wait_for_selector("#run:enabled")
        page.wait_for_load_state("networkidle")
    opening.files = [url.removeprefix(server.url) for url in dict.fromkeys(opening.files) if url != server.url]
    return opening


async def timed(times, step):
    began = time.perf_counter()
    result = await step
    times.append(time.perf_counter() - began)
    return result


async def arrive(server, opening, code, name):
    """With an empty cache, from the page to a place in the class."""
    pupil = await Browser(server).visit(opening.files)
    await asyncio.gather(*(pupil.ask(request["name"], **request["arguments"]) for request in opening.requests))
    pupil.name = await pupil.ask("pupil.join", code=code, name=name, key=pupil.key)
    return pupil


async def work(pupil, number, timings):
    """Move one thing and run, with the requests that the page makes for that; then make a small map and hand in."""
    starter = presets.NAMES[number % len(presets.NAMES)]
    design = presets.load(starter)
    first = design.things[0]
    await pupil.ask("builds.open_starter", starter=starter)
    began = time.perf_counter() + random.Random(number).uniform(0, PACE_SECONDS)
    for turn in range(ROUNDS):
        await asyncio.sleep(began + turn * PACE_SECONDS - time.perf_counter())
        moved = pupil.ask("editing.adjust", target=first.id, values={"y": first.y - turn - 1})
        await timed(timings.edits, moved)
        await asyncio.gather(
            pupil.ask("traces.changes_since", build=buildfile.dumps(design)),
            timed(timings.runs, pupil.ask("workbench.start")),
        )
        await pupil.ask("lesson.guidance")
    if number % 10 == 0:
        axis = {"path": "gravity", "low": 400, "high": 600, "count": 25}
        await timed(timings.maps, pupil.ask("whatif.make_map", axes=[axis], measure=""))
    await timed(timings.hand_ins, pupil.hand_in(design, experiment=starter))


async def load(pupil, design):
    await pupil.ask("builds.open_saved", build=buildfile.dumps(design), starter=None)


async def work_heavily(pupil, timings):
    """Run the largest build, hand it in, download it, and start again without a pause."""
    await load(pupil, LARGEST)
    while True:
        played = await timed(timings.heavy, pupil.ask("workbench.start"))
        assert played["duration"] == 120
        await pupil.ask("lesson.guidance")
        await pupil.hand_in(LARGEST, experiment="")
        await pupil.ask("workbench.csv", semicolons=False)


async def run_slowly(pupil, _timings):
    await load(pupil, SLOWEST)
    while True:
        await pupil.ask("workbench.start")


async def run_and_leave(pupil, _timings):
    """Again and again, from a new page each time."""
    chance = random.Random(pupil.name)
    while True:
        await asyncio.sleep(chance.uniform(0, PACE_SECONDS))
        page = await Client.open(pupil.url)
        try:
            await load(page, RING)
            page.send({"number": 0, "name": "workbench.start", "arguments": {}})
            await asyncio.sleep(0.5)
        finally:
            await page.close()


async def hand_in_slowly(pupil, _timings):
    while True:
        await pupil.hand_in(SLOWEST, experiment="")


async def make_slow_maps(pupil, _timings):
    await load(pupil, SLOWEST)
    while True:
        await pupil.ask(
            "whatif.make_map", axes=[{"path": "gravity", "low": 1900, "high": 2000, "count": 50}], measure=""
        )


async def make_maps(pupil, _timings):
    """The largest what-if map of a row of dominoes, again and again."""
    await pupil.ask("builds.open_starter", starter="pass-it-along")
    axes = [{"path": "gravity", "low": 200, "high": 900}, {"path": "domino-7.height", "low": 30, "high": 110}]
    while True:
        await pupil.ask("whatif.make_map", axes=[axis | {"count": 100} for axis in axes], measure="goal_time")


async def follow(teacher):
    """As the teacher's page does."""
    while True:
        await teacher.hear("teacher.changed")
        await asyncio.sleep(0.25)
        while not teacher.told.empty():
            teacher.told.get_nowait()
        await teacher.ask("teacher.overview", class_id=None, every_class=False)


async def watch_memory(server, timings):
    process = psutil.Process(server.process.pid)
    while True:
        timings.megabytes = process.memory_info().rss / 1e6
        timings.peak = max(timings.peak, timings.megabytes)
        await asyncio.sleep(0.05)


async def lesson(server, opening, title, size, hogs=()):
    print(f"{title}…", file=sys.stderr)
    timings, teacher = Timings(hogs=len(hogs)), await Client.teacher(server)
    await teacher.ask("teacher.add_class", name=title[:40])
    code = (await teacher.ask("teacher.invitation"))["code"]
    beside = [asyncio.create_task(job) for job in (watch_memory(server, timings), follow(teacher))]
    arrivals = (timed(timings.joins, arrive(server, opening, code, f"Pupil {n}")) for n in range(size + len(hogs)))
    pupils = await asyncio.gather(*arrivals)
    beside += [asyncio.create_task(hog(pupil, timings)) for hog, pupil in zip(hogs, pupils[size:], strict=True)]
    await asyncio.gather(*(work(pupil, number, timings) for number, pupil in enumerate(pupils[:size])))
    for task in beside:
        task.cancel()
    for ending in await asyncio.gather(*beside, return_exceptions=True):
        assert isinstance(ending, asyncio.CancelledError), repr(ending)
    await asyncio.gather(*(client.close() for client in (teacher, *pupils)))
    return timings


CLASSES = [f"30 pupils, class {number}" for number in range(1, 6)]
DAYS = {
    None: {
        "1 pupil": (1,),
        **dict.fromkeys(CLASSES, (30,)),
        "30 and the largest build": (30, [work_heavily]),
        "30 and the largest maps": (30, [make_maps]),
        "30 and a map of the slowest build": (30, [make_slow_maps]),
        "30 and six who run the slowest build": (30, [run_slowly] * 6),
        "30 and six who run a ring of paddles and leave": (30, [run_and_leave] * 6),
        "30 and two who hand in the slowest build": (30, [hand_in_slowly] * 2),
        "100 pupils": (100,),
    },
    **{limit: {f"100 pupils within {limit}": (100,)} for limit in cramped.LIMITS},
}
"""The lessons of each server, by the limit that it is under."""


def teach(limit, lessons):
    with Server("--classroom", **({"command": cramped.command(limit)} if limit else {})) as server:
        opening = record_opening(server)

        async def in_turn():
            return {title: await lesson(server, opening, title, *plan) for title, plan in lessons.items()}

        day = asyncio.run(in_turn())
        assert "Traceback" not in server.output, server.output
    return opening, day


def milliseconds(times, percentile):
    return 1000 * float(np.percentile(times, percentile))


def main(words):
    day = {}
    for limit, lessons in DAYS.items():
        if chosen := {title: it for title, it in lessons.items() if not words or any(map(title.count, words))}:
            opening, taught = teach(limit, chosen)
            day |= taught
    if not day:
        sys.exit("No lesson has any of those words in its title.")
    columns = ("Run, median", "Run, p95", "Edit, p95", "Small map, worst", "Hand-in, p95")
    print("| Lesson | All working (s) |", *(f"{name} (ms) |" for name in columns), "Peak (MB) | At the end (MB) |")
    print("|---|---:|---:|---:|---:|---:|---:|---:|---:|")
    for title, it in day.items():
        times = map(milliseconds, (it.runs, it.runs, it.edits, it.maps, it.hand_ins), (50, 95, 95, 100, 95))
        print(f"| {title} | {max(it.joins):.1f} |", *(f"{value:.0f} |" for value in (*times, it.peak, it.megabytes)))
    print(f"\nA first visit fetches {len(opening.files)} files and makes {len(opening.requests)} requests.")
    if heavy := [seconds for it in day.values() for seconds in it.heavy]:
        print(f"The largest build's own run is answered in {np.median(heavy):.1f} s.")
    if not words:
        check_budgets(day)


def check_budgets(day):
    classes = [it for title, it in day.items() if title.startswith("30")]
    found = {
        "join": max(max(it.joins) for it in classes),
        "run": max(milliseconds(it.runs, 95) for it in classes),
        "memory": max(it.peak for it in classes if it.hogs <= 1),
        "memory with several heavy pupils": max(it.peak for it in classes),
        # The first class has no class before it whose closed pages are still being cleared away.
        "growth": day[CLASSES[-1]].megabytes - day[CLASSES[1]].megabytes,
    }
    print(f"Memory changes by {found['growth']:+.0f} MB from the second class to the fifth.")
    if over := [f"{name} {found[name]:.0f} > {budget}" for name, budget in BUDGETS.items() if found[name] > budget]:
        sys.exit(f"Over budget: {', '.join(over)}")


if __name__ == "__main__":
    main(sys.argv[1:])

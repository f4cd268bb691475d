"""A class on one server, as real websocket clients on loopback. Run `python -m tests.benchmarks.classroom`.

Words after that choose only the lessons whose titles have one of them, and no budget is checked.
"""

import asyncio
import json
import random
import re
import secrets
import sys
import time
from dataclasses import dataclass, field

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

import presets
from dashboard.builder.saved_builds import links
from model.designs.design import MOST_PARTS, Design
from model.parts import Pendulum
from tests.browser.classroom import join
from tests.browser.harness import Server, chromium, new_context, settle
from tests.dashboard import cramped
from tests.dashboard.analysis.what_if.helpers import start_map
from tests.dashboard.client import Browser, Client
from tests.dashboard.heavy import SLOWEST
from tests.dashboard.pupils import joined, keys_of
from tests.model.scenes import ring_of_wheels

PACE_SECONDS = 5
WRITING_SECONDS = 5
ROUNDS = 2
BUDGETS = {
    "30 working": 4,
    "100 working": 12,
    "300 working": 15,
    "run": 60,
    "edit": 60,
    "hand-in": 60,
    "run among 100": 100,
    "run beside heavy pupils": 200,
    "memory": 500,
    "memory beside heavy pupils": 1400,
    "growth": 20,
    "files": 40,
}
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
    """What Chromium fetches on a first visit, and which views it asks for then and on each tab."""

    files: list = field(default_factory=list)
    first: list = field(default_factory=list)
    tabs: list = field(default_factory=list)


@dataclass
class Timings:
    joins: list = field(default_factory=list)
    tabs: list = field(default_factory=list)
    edits: list = field(default_factory=list)
    runs: list = field(default_factory=list)
    hand_ins: list = field(default_factory=list)
    maps: list = field(default_factory=list)
    heavy: list = field(default_factory=list)
    megabytes: float = 0
    peak: float = 0
    hogs: int = 0


def record_opening(server):
    files, shown = [], []

    def note(frame):
        for event in json.loads(frame).get("events", []):
            if event["kind"] == "MessageSent" and event["msg_data"]["name"] == "data_event":
                message = json.loads(dict(event["msg_data"]["values"]["entries"])["data"])["message"]
                shown.extend([message["mounts"]] if message.get("do") == "shown" else [])

    with sync_playwright() as playwright, chromium(playwright) as browser:
        page = new_context(browser).new_page()
        page.on("request", lambda request: request.url.startswith("http") and files.append(request.url))
        page.on("websocket", lambda socket: socket.on("framesent", note))
        page.goto(server.url)
        join(page, "Chromium", server.code)
        page.wait_for_load_state("networkidle")
        opening = Opening(
            [url.removeprefix(server.url) for url in dict.fromkeys(files) if url != server.url], shown[-1]
        )
        page.click("#run")
        for tab in [*page.locator(".drawer [role=tab]:visible").all(), page.locator("#carts-tab")]:
            tab.click()
            page.keyboard.press("PageDown")
            settle(page)
            opening.tabs.append(shown[-1])
    return opening


async def timed(times, step):
    began = time.perf_counter()
    result = await step
    times.append(time.perf_counter() - began)
    return result


async def arrive(server, opening, code, name):
    """With an empty cache, from the page to a place in the class, with the board showing."""
    browser, greeting = Browser(server), {"shown": opening.first, "remembers": keys_of(secrets.token_hex(8))}
    pupil = await browser.visit(opening.files, **greeting)
    await joined(pupil, name, code)
    assert pupil.params["board"]["scene"]
    return pupil


async def look_round(pupil, number, opening, timings):
    """Open a starter, run it and keep the run, then open every tab."""
    await asyncio.sleep(random.Random(number).uniform(0, PACE_SECONDS))
    await pupil.follow(f"starter={presets.NAMES[number % len(presets.NAMES)]}")
    await pupil.send("board", do="run")
    await pupil.press("keeping", "keep")
    for mounts in opening.tabs:
        await timed(timings.tabs, pupil.show_only(*mounts))
    await pupil.show_only(*opening.first)


async def hand_in(pupil, times):
    await pupil.press("hand-in-from-lesson", "hand_in")
    await pupil.show("hand-in")
    await pupil.enter("hand-in", "conclude", "It was quicker.")
    await asyncio.sleep(WRITING_SECONDS)
    await timed(times, pupil.press("hand-in", "send"))


async def work(pupil, number, timings):
    """Select one thing, move it, predict and run, twice; then make a small map and hand in."""
    first = pupil.board("scene")["things"][0]
    began = time.perf_counter() + random.Random(number).uniform(0, PACE_SECONDS)
    for turn in range(ROUNDS + 1):
        await asyncio.sleep(began + turn * PACE_SECONDS - time.perf_counter())
        if turn == ROUNDS:
            break
        await pupil.send("board", do="select", selection=[first["id"]], editor="")
        moved = pupil.send("board", do="adjust", target=first["id"], values={"y": first["y"] - turn - 1})
        await timed(timings.edits, moved)
        await pupil.enter("lesson", "prediction", "It will be quicker.")
        await timed(timings.runs, pupil.send("board", do="run"))
    await pupil.press("keeping", "keep")
    await hand_in(pupil, timings.hand_ins)
    if number % 10 == 0:
        await start_map(pupil, ("gravity", 400, 600, 25))
        await timed(timings.maps, pupil.shows("map-job", "25 runs."))


async def load(pupil, design):
    await pupil.follow(f"design={links.pack(design)}")


async def run_afresh(pupil):
    await pupil.send("board", do="reset")
    await pupil.enter("lesson", "prediction", secrets.token_hex(4))
    await pupil.send("board", do="run")


async def work_heavily(pupil, timings):
    """Run the largest build, hand it in, download it, and start again without a pause."""
    await load(pupil, LARGEST)
    while True:
        await timed(timings.heavy, run_afresh(pupil))
        await hand_in(pupil, [])
        await pupil.press("run-export", "download_csv")


async def run_slowly(pupil, _timings):
    await load(pupil, SLOWEST)
    while True:
        await run_afresh(pupil)


async def run_and_leave(pupil, _timings):
    """Again and again, from a new page each time."""
    chance = random.Random(pupil.personal_pass)
    while True:
        await asyncio.sleep(chance.uniform(0, PACE_SECONDS))
        page = await Client.open(pupil.url, remembers=keys_of(secrets.token_hex(8)))
        try:
            await page.until(lambda page=page: page.tokens("join", "go_on_as_guest"))
            await page.press("join", "go_on_as_guest")
            await load(page, RING)
            page.send_raw("board", json.dumps({"number": 0, "message": {"do": "run"}}))
            await asyncio.sleep(0.5)
        finally:
            await page.close()


async def hand_in_slowly(pupil, _timings):
    await load(pupil, SLOWEST)
    while True:
        await run_afresh(pupil)
        await hand_in(pupil, [])


async def make_slow_maps(pupil, _timings):
    await load(pupil, SLOWEST)
    await start_map(pupil, ("gravity", 1900, 2000, 1000))
    await asyncio.Event().wait()


async def make_maps(pupil, _timings):
    """The largest what-if map of a row of dominoes, again and again."""
    await pupil.follow("starter=pass-it-along")
    while True:
        await start_map(pupil, ("gravity", 200, 900, 100), ("domino-7.height", 30, 110, 100))
        await pupil.shows("map-job", "10,000 runs.")


async def start_class(teacher, name):
    """Returns its code."""
    await teacher.enter("class", "new_name", name)
    await teacher.press("class", "add_class")
    return re.search(r'class="join-code">(\w+)', teacher.html("class"))[1]


async def watch_memory(server, timings):
    process = psutil.Process(server.process.pid)
    while True:
        timings.megabytes = process.memory_info().rss / 1e6
        timings.peak = max(timings.peak, timings.megabytes)
        await asyncio.sleep(0.05)


async def lesson(server, opening, title, size, hogs=(), classes=1):
    print(f"{title}…", file=sys.stderr)
    timings, teacher = Timings(hogs=len(hogs)), await Client.teacher(server, shown=["class", "assign", "live-wall"])
    codes = [await start_class(teacher, f"{title[:38]} {number}") for number in range(classes)]
    beside = [asyncio.create_task(watch_memory(server, timings))]
    arrivals = (arrive(server, opening, codes[n % classes], f"Pupil {n}") for n in range(size + len(hogs)))
    pupils = await asyncio.gather(*(timed(timings.joins, it) for it in arrivals))
    await asyncio.gather(*(look_round(pupil, n, opening, timings) for n, pupil in enumerate(pupils[:size])))
    beside += [asyncio.create_task(hog(pupil, timings)) for hog, pupil in zip(hogs, pupils[size:], strict=True)]
    await asyncio.gather(*(work(pupil, number, timings) for number, pupil in enumerate(pupils[:size])))
    for task in beside:
        task.cancel()
    for ending in await asyncio.gather(*beside, return_exceptions=True):
        assert isinstance(ending, asyncio.CancelledError), repr(ending)
    await asyncio.gather(*(client.close() for client in (teacher, *pupils)))
    return timings


CLASSES = [f"30 pupils, class {number}" for number in range(1, 6)]
SCHOOL = "300 pupils in three classes"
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
    SCHOOL: {SCHOOL: (300, (), 3)},
    **{limit: {f"100 pupils within {limit}": (100,)} for limit in cramped.LIMITS},
}
"""The lessons of each server, by the limit that it is under. The school has a server of its own."""


def teach(limit, lessons):
    command = cramped.command(limit) if limit in cramped.LIMITS else None
    with Server("--classroom", command=command) as server:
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
    columns = ("Run, median", "Run, p95", "Edit, p95", "Hand-in, p95", "New tab, p95", "Small map, worst")
    print("| Lesson | All working (s) |", *(f"{name} (ms) |" for name in columns), "Peak (MB) | At the end (MB) |")
    print("|---|---:|---:|---:|---:|---:|---:|---:|---:|---:|")
    for title, it in day.items():
        times = map(
            milliseconds, (it.runs, it.runs, it.edits, it.hand_ins, it.tabs, it.maps), (50, 95, 95, 95, 95, 100)
        )
        print(f"| {title} | {max(it.joins):.1f} |", *(f"{value:.0f} |" for value in (*times, it.peak, it.megabytes)))
    print(f"\nA first visit fetches {len(opening.files)} files.")
    if heavy := [seconds for it in day.values() for seconds in it.heavy]:
        print(f"The largest build's own run is answered in {np.median(heavy):.1f} s.")
    if not words:
        check_budgets(day, opening)


def check_budgets(day, opening):
    plain, heavy = [day[title] for title in CLASSES], [it for it in day.values() if it.hogs]
    hundreds = [it for title, it in day.items() if title.startswith("100")]

    def p95(lessons, name):
        return milliseconds([seconds for it in lessons for seconds in getattr(it, name)], 95)

    found = {
        "30 working": max(max(it.joins) for it in plain),
        "100 working": max(max(it.joins) for it in hundreds),
        "300 working": max(day[SCHOOL].joins),
        "run": p95(plain, "runs"),
        "edit": p95(plain, "edits"),
        "hand-in": p95(plain, "hand_ins"),
        "run among 100": p95(hundreds, "runs"),
        "run beside heavy pupils": max(p95([it], "runs") for it in heavy),
        "memory": max(it.peak for it in plain),
        "memory beside heavy pupils": max(it.peak for it in heavy),
        "files": len(opening.files) + 1,
        # The first class has no class before it whose closed pages are still being cleared away.
        "growth": day[CLASSES[-1]].megabytes - day[CLASSES[1]].megabytes,
    }
    print(f"Memory changes by {found['growth']:+.0f} MB from the second class to the fifth.")
    if over := [f"{name} {found[name]:.0f} > {budget}" for name, budget in BUDGETS.items() if found[name] > budget]:
        sys.exit(f"Over budget: {', '.join(over)}")


if __name__ == "__main__":
    main(sys.argv[1:])

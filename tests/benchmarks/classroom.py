"""A class on one server, as real websocket clients on loopback. Run `python -m tests.benchmarks.classroom`."""

import asyncio
import json
import random
import re
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

import presets
from model import buildfile
from model.design import MOST_PARTS, Design
from model.parts import Pendulum
from tests.browser.harness import Server, chromium, new_context
from tests.dashboard.client import Client, fetch

PACE_SECONDS = 5
ROUNDS = 2
BROWSER_CONNECTIONS = 6
BUDGETS = {"join": 15, "run": 300, "memory": 700, "growth": 10}
HEAVIEST = Design(
    ball=None,
    seconds=120,
    parts=[
        Pendulum(id=f"p{n}", x=40 + 48 * (n % 20), y=10 + 55 * (n // 20), length=30, angle=25, damping=0, radius=8)
        for n in range(MOST_PARTS)
    ],
)
"""Every part moves for the whole two minutes."""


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
    heavy: list = field(default_factory=list)
    megabytes: float = 0
    peak: float = 0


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
    opening.files = [url for url in dict.fromkeys(opening.files) if url != server.url]
    return opening


async def timed(times, step):
    began = time.perf_counter()
    result = await step
    times.append(time.perf_counter() - began)
    return result


async def download(server, files):
    """Over one connection that is kept alive, as a browser's is and Tornado's client's is not."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    while files:
        path = files.pop().removeprefix(server.url)
        writer.write(f"GET /{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), path
        await reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))
    writer.close()


async def arrive(server, opening, code, name):
    """With an empty cache, from the page to a place in the class."""
    page, files = await fetch(server.url), list(opening.files)
    await asyncio.gather(*(download(server, files) for _ in range(BROWSER_CONNECTIONS)))
    pupil = await Client.open(server.url, page=page)
    await asyncio.gather(*(pupil.ask(request["name"], **request["arguments"]) for request in opening.requests))
    await pupil.ask("pupil.join", code=code, name=name, key=pupil.key)
    return pupil


async def work(pupil, number, timings):
    """Move one thing and run, with the requests that the page makes for that; hand in at the end."""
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
    await timed(timings.hand_ins, pupil.hand_in(design, experiment=starter))


async def work_heavily(pupil, timings):
    """Run the heaviest build, hand it in, and start again without a pause."""
    await pupil.ask("builds.open_saved", build=buildfile.dumps(HEAVIEST), starter=None)
    while True:
        played = await timed(timings.heavy, pupil.ask("workbench.start"))
        assert played["duration"] == 120
        await pupil.ask("lesson.guidance")
        await pupil.hand_in(HEAVIEST, experiment="")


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


async def lesson(server, opening, title, size, *, hog=None):
    print(f"{title}…", file=sys.stderr)
    timings, teacher = Timings(), await Client.teacher(server)
    await teacher.ask("teacher.add_class", name=title)
    code = (await teacher.ask("teacher.invitation"))["code"]
    beside = [asyncio.create_task(job) for job in (watch_memory(server, timings), follow(teacher))]
    arrivals = (timed(timings.joins, arrive(server, opening, code, f"Pupil {n}")) for n in range(size + bool(hog)))
    pupils = await asyncio.gather(*arrivals)
    if hog:
        beside.append(asyncio.create_task(hog(pupils[-1], timings)))
    await asyncio.gather(*(work(pupil, number, timings) for number, pupil in enumerate(pupils[:size])))
    for task in beside:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
    await asyncio.gather(*(client.close() for client in (teacher, *pupils)))
    return timings


async def school_day(server, opening):
    plan = [
        ("1 pupil", 1, None),
        *((f"30 pupils, class {number}", 30, None) for number in range(1, 6)),
        ("30 and the heaviest build", 30, work_heavily),
        ("30 and the largest maps", 30, make_maps),
        ("100 pupils", 100, None),
    ]
    return {title: await lesson(server, opening, title, size, hog=hog) for title, size, hog in plan}


def milliseconds(times, percentile):
    return 1000 * float(np.percentile(times, percentile))


def main():
    with Server("--classroom") as server:
        opening = record_opening(server)
        day = asyncio.run(school_day(server, opening))
        assert "Traceback" not in server.output, server.output
    columns = ("Run, median", "Run, p95", "Edit, p95", "Hand-in, p95")
    print("| Lesson | All working (s) |", *(f"{name} (ms) |" for name in columns), "Peak (MB) | At the end (MB) |")
    print("|---|---:|---:|---:|---:|---:|---:|---:|")
    for title, it in day.items():
        times = (milliseconds(it.runs, 50), *(milliseconds(each, 95) for each in (it.runs, it.edits, it.hand_ins)))
        print(f"| {title} | {max(it.joins):.1f} |", *(f"{value:.0f} |" for value in (*times, it.peak, it.megabytes)))
    print(f"\nA first visit fetches {len(opening.files)} files and makes {len(opening.requests)} requests.")
    print(f"The heaviest build's own run is answered in {np.median(day['30 and the heaviest build'].heavy):.1f} s.")
    classes = [it for title, it in day.items() if title.startswith("30")]
    found = {
        "join": max(max(it.joins) for it in classes),
        "run": max(milliseconds(it.runs, 95) for it in classes),
        "memory": max(it.peak for it in classes),
        # The first class has no class before it whose closed pages are still being cleared away.
        "growth": classes[4].megabytes - classes[1].megabytes,
    }
    print(f"Memory changes by {found['growth']:+.0f} MB from the second class to the fifth.")
    if over := [f"{name} {found[name]:.0f} > {budget}" for name, budget in BUDGETS.items() if found[name] > budget]:
        sys.exit(f"Over budget: {', '.join(over)}")


if __name__ == "__main__":
    main()

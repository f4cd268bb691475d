"""A year's hand-ins exported beside a running server. Run `python -m tests.benchmarks.exporting`.

Words after that choose only the exports whose titles have one of them.
"""

import asyncio
import shutil
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil

from dashboard.storage import classes
from dashboard.storage.database import Database
from tests.benchmarks import year
from tests.browser.harness import ROOT, Server
from tests.dashboard import driver
from tests.dashboard.client import Client

PUPILS, WEEKS, TRIES, RUNS = 100, 30, 4, 2
DEFAULT = "Page: answers and marks"
ON_THE_PAGE = {DEFAULT: "marks", "Page: with runs, trials and tables": "items"}
COMMANDS = {
    "Command: CSV without samples": ["--csv", "tables", "--without-samples"],
    "Command: workbook of everything": ["--xlsx", "year.xlsx"],
    "Command: CSV of everything": ["--csv", "tables"],
}
DEFAULT_SECONDS, MEGABYTES, WAIT_SECONDS = 5, 300, 0.5
"""The budgets. On the page, the memory is what the export adds to the server."""


def fill(folder):
    with closing(Database(folder)) as database, database.transaction(writing=True) as db:
        classes.ensure_a_class(db)
        year.teach(db, 1, year.add_pupils(db, 1, PUPILS), weeks=WEEKS, tries=TRIES, runs=RUNS)
    return database.path.stat().st_size


async def watched(export, process, pupil):
    """The seconds that it takes, the process's most memory, and the longest wait of a pupil who raises their hand."""
    began, task, peak, longest = time.perf_counter(), asyncio.ensure_future(export), 0, 0
    while not task.done():
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss / 1e6)
        asked = time.perf_counter()
        await pupil.press("carts", "set_hand")
        longest = max(longest, time.perf_counter() - asked)
        await asyncio.wait([task], timeout=0.05)
    await task
    return time.perf_counter() - began, peak, longest


async def on_the_page(server, pupil, detail):
    teacher = await Client.teacher(server, shown=["class", "hand-ins"], secure=True)
    await teacher.shows("hand-ins", "Export all")
    await teacher.enter("hand-ins", "detail", detail)
    process = psutil.Process(server.process.pid)
    before = process.memory_info().rss / 1e6
    seconds, peak, longest = await watched(teacher.press("hand-ins", "export"), process, pupil)
    ((_, content),) = teacher.files
    await teacher.close()
    return seconds, peak - before, longest, len(content)


async def by_command(data, pupil, options):
    out = Path(data, "out")
    out.mkdir()
    kind, name, *rest = options
    arguments = "-m", "dashboard", "export", "--data", data, kind, out / name, *rest
    quiet = {"stdout": asyncio.subprocess.DEVNULL, "stderr": asyncio.subprocess.PIPE}
    command = await asyncio.create_subprocess_exec(sys.executable, *arguments, cwd=ROOT, **quiet)
    measured = await watched(command.wait(), psutil.Process(command.pid), pupil)
    assert command.returncode == 0, await command.stderr.read()
    size = sum(it.stat().st_size for it in out.rglob("*.*"))
    shutil.rmtree(out)
    return *measured, size


async def export_all(server, data, titles):
    pupil, over = await Client.pupil(server, "Sam"), []
    await pupil.until(lambda: pupil.tokens("carts", "set_hand"))
    print("| Export | Time (s) | Memory (MB) | Longest wait of a pupil (s) | Written (MB) |\n|---|--:|--:|--:|--:|")
    for title in titles:
        seconds, megabytes, longest, size = await (
            on_the_page(server, pupil, ON_THE_PAGE[title])
            if title in ON_THE_PAGE
            else by_command(data, pupil, COMMANDS[title])
        )
        print(f"| {title} | {seconds:.1f} | {megabytes:.0f} | {longest:.2f} | {size / 1e6:,.1f} |", flush=True)
        if megabytes > MEGABYTES or longest > WAIT_SECONDS or (title == DEFAULT and seconds > DEFAULT_SECONDS):
            over.append(title)
    await pupil.close()
    return over


def main(words):
    titles = [title for title in (*ON_THE_PAGE, *COMMANDS) if not words or any(map(title.count, words))]
    if not titles:
        sys.exit("No export has any of those words in its title.")
    driver.PATIENCE = 3600  # One press exports the whole year.
    with tempfile.TemporaryDirectory() as data:
        print(f"{PUPILS * WEEKS * TRIES:,} hand-ins make a file of {fill(Path(data)) / 1e9:.2f} GB.\n")
        with Server("--classroom", data=data) as server:
            over = asyncio.run(export_all(server, data, titles))
    if over:
        sys.exit(f"Over budget: {'; '.join(over)}")


if __name__ == "__main__":
    main(sys.argv[1:])

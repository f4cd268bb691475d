"""What the commands that report on runs have in common."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import numpy as np

from learning.traces.packing import columns_of
from learning.traces.trace import Trace
from learning.words import wording
from learning.words.explanations import chain_rows, chain_summary
from learning.words.waiting import COMPILING
from model.designs.design import Design
from model.errors import Refusal
from model.language.messages import Message, Plural, joined
from model.language.reader import current_reader
from model.pausing import pauses_handled_by
from model.runs.measures import measured
from model.runs.run import DEFAULT_RATE, Run

_Result = TypeVar("_Result")


def say(text: str) -> str:
    """For the command's reader, whom `main` holds."""
    return current_reader().say(text)


def number(value: float) -> str:
    """With a plain hyphen, so that it can be copied into another command."""
    return f"{value:g}".replace(".", current_reader().decimal_mark)


def show(*lines: str) -> None:
    print(*map(say, lines), sep="\n")


def tell(message: str) -> None:
    """Say something beside the result, so that JSON on standard output stays JSON."""
    print(say(message), file=sys.stderr)


def about(name: str, text: str) -> str:
    """After the name of the file or option that it is about."""
    return joined((name, text), ": ")


@contextmanager
def refusals_about(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(about(name, str(refusal))) from None


def explain_first_wait() -> None:
    """On a terminal, say why the first run after an install is slow."""
    from model.simulate import is_compiled

    if sys.stderr.isatty() and not is_compiled():
        tell(COMPILING)


def with_progress(results: Iterable[_Result], runs: int) -> list[_Result]:
    """All of them. A terminal shows a bar meanwhile."""
    from rich.console import Console
    from rich.progress import track

    title, console = say(Plural("{count} run", "{count} runs", count=runs)), Console(stderr=True)
    return list(track(results, title, runs, console=console, transient=True, disable=not sys.stderr.isatty()))


@contextmanager
def showing_progress(title: str) -> Iterator[None]:
    """A terminal shows a bar for the share that the work gives to `pause`."""
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task(say(title), total=1)
        with pauses_handled_by(lambda share: None if share is None else bar.update(task, completed=share)):
            yield


def simulated(
    names: Sequence[str],
    designs: Sequence[Design],
    *,
    rate: int = DEFAULT_RATE,
    energy: bool = False,
    forces: bool = False,
) -> list[Trace]:
    """Every run, or a Refusal that names the build. No number in them is NaN or infinite."""
    from model.simulate import simulate

    explain_first_wait()
    traces = []
    for name, design in zip(names, designs, strict=True):
        with refusals_about(name):
            run = _finite(simulate(design, rate=rate, energy=energy, forces=forces))
            whole = measured(_finite(simulate(design))) if rate < DEFAULT_RATE else {}
        traces.append(Trace(run, design.name, measured_whole=whole))
    return traces


def _finite(run: Run) -> Run:
    logged = [value for row in (*run.events, *run.episodes, *run.chain) for value in row if isinstance(value, float)]
    forces = [column for its in (run.forces or {}).values() for it in its for column in (it.x, it.y, it.moment)]
    if not all(np.isfinite(numbers).all() for numbers in (*columns_of(run), *forces, np.array(logged))):
        raise Refusal("Its run could not be worked out. That is a fault in chainlab, not in the design.")
    return run


def chain_text(run: Run) -> str:
    rows = chain_rows(run)
    return f"  {say(chain_summary(run))}" + (f"\n{aligned(rows)}" if rows else "")


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Rows of text as indented columns."""
    rows = [list(map(say, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(("  " + "   ".join(map(str.ljust, row, widths))).rstrip() for row in rows)


def log_rows(run: Run) -> list[tuple[str, ...]]:
    headings: tuple[str, ...] = Message("Time"), Message("Event"), Message("Speed before"), Message("Speed after")
    return [headings] + [
        (
            wording.seconds(event.t),
            wording.happening(run, event),
            *map(wording.speed, (event.speed_before, event.speed_after)),
        )
        for event in run.events
    ]

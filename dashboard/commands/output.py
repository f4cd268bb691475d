"""What the commands that report on runs have in common."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from learning.exports.tables import Table, write_folder
from learning.traces.packing import columns_of
from learning.traces.trace import Trace
from learning.words import wording
from learning.words.explanations import chain_rows, chain_summary
from model.design import Design
from model.errors import Refusal
from model.measures import measured
from model.run import DEFAULT_RATE, Run

COMPILING = "Preparing the physics. This takes about half a minute, the first time only…"


def check_csv_options(folder: Path | None, semicolons: bool) -> None:
    if semicolons and folder is None:
        raise Refusal("--semicolons sets how CSV is written, so it needs --csv DIR.")
    if folder is not None and folder.exists() and not folder.is_dir():
        raise Refusal(f"--csv: {folder} is a file; it must be a folder.")


def save_csv(tables: Iterable[Table], folder: Path, semicolons: bool) -> None:
    files = write_folder(tables, folder, semicolons=semicolons)
    tell(f"Wrote {', '.join(file.name for file in files)} in {folder}.")


def tell(message: str) -> None:
    """Say something beside the result, so that JSON on standard output stays JSON."""
    print(message, file=sys.stderr)


def explain_first_wait() -> None:
    """On a terminal, say why the first run after an install is slow."""
    from model.simulate import is_compiled

    if sys.stderr.isatty() and not is_compiled():
        tell(COMPILING)


def simulated(
    names: Sequence[str], designs: Sequence[Design], *, rate: int = DEFAULT_RATE, energy: bool = False
) -> list[Trace]:
    """Every run, or a Refusal that names the build. No number in them is NaN or infinite."""
    from model.simulate import simulate

    explain_first_wait()
    traces = []
    for name, design in zip(names, designs, strict=True):
        try:
            run = _finite(simulate(design, rate=rate, energy=energy))
            whole = measured(_finite(simulate(design))) if rate < DEFAULT_RATE else {}
        except Refusal as refusal:
            raise Refusal(f"{name}: {refusal}") from None
        traces.append(Trace(run, design.name, measured_whole=whole))
    return traces


def _finite(run: Run) -> Run:
    logged = [value for row in (*run.events, *run.episodes, *run.chain) for value in row if isinstance(value, float)]
    if not all(np.isfinite(numbers).all() for numbers in (*columns_of(run), np.array(logged))):
        raise Refusal("Its run could not be worked out. That is a fault in chainlab, not in the design.")
    return run


def chain_text(run: Run) -> str:
    rows = chain_rows(run)
    return f"  {chain_summary(run)}" + (f"\n{aligned(rows)}" if rows else "")


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Rows of text as indented columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(("  " + "   ".join(map(str.ljust, row, widths))).rstrip() for row in rows)


def log_rows(run: Run) -> list[tuple[str, ...]]:
    return [("Time", "Event", "Speed before", "Speed after")] + [
        (
            wording.seconds(event.t),
            wording.happening(run, event),
            *map(wording.speed, (event.speed_before, event.speed_after)),
        )
        for event in run.events
    ]

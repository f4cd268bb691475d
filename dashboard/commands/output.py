"""What the commands that report on runs have in common."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from learning import wording
from learning.tables import Table, write_folder
from model.errors import Refusal
from model.run import Run

COMPILING = "Preparing the physics. This takes about 20 seconds, the first time only…"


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

"""The `chainlab` command."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter

from model.errors import Refusal

COMMANDS = (
    "serve",
    "presets",
    "lessons",
    "check",
    "carts",
    "measure",
    "run",
    "compare",
    "sweep",
    "table_test",
    "export",
    "backup",
    "restore",
)
BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> None:
    app = App(
        name="chainlab",
        help="Build chain reactions, run them and keep the evidence.",
        default_parameter=Parameter(negative=()),
        result_action="return_value",
    )
    for name in COMMANDS:
        app.command(getattr(import_module(f"dashboard.cli.commands.{name}"), name))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would write redirected output in a legacy code page
    try:
        app(arguments, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush fails again
    except (Refusal, CycloptsError) as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))


def _fail(message: str) -> NoReturn:
    print(f"chainlab: {message}", file=sys.stderr)
    sys.exit(BAD_INPUT)

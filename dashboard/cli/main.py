"""The `chainlab` command."""

import io
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module, metadata
from typing import Annotated

from cyclopts import App, CycloptsError, Parameter

from dashboard.cli.errors import BAD_INPUT, error_text
from model.errors import Refusal, quote
from model.language.reader import ENGLISH, Reader
from translations import SOURCE_LANGUAGE, languages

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


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would write redirected output in a legacy code page
    if not (sys.argv[1:] if arguments is None else arguments):
        from dashboard.cli.desktop import start_on_desktop

        start_on_desktop()
        return
    app = App(
        name="chainlab",
        version=partial(metadata.version, "chainlab"),
        help="Build chain reactions, run them and keep the evidence.",
        default_parameter=Parameter(negative=()),
        result_action="return_value",
    )
    for name in COMMANDS:
        app.command(getattr(import_module(f"dashboard.cli.commands.{name}"), name))
    reader = ENGLISH

    @app.meta.default
    def launch(
        *tokens: Annotated[str, Parameter(show=False, allow_leading_hyphen=True)], language: str = SOURCE_LANGUAGE
    ) -> None:
        """Build chain reactions, run them and keep the evidence. With no command, it opens your page in a browser.

        Parameters
        ----------
        language
            The code of a language for sentences and errors, such as de or es. Numbers are typed as in English.
        """
        nonlocal reader
        reader = _reader_for(language)
        command, given, _ = app.parse_args(tokens, exit_on_error=False, print_error=False)
        if files := given.arguments.get("files"):
            reader = replace(reader, units=files.units)
        with reader.reading():
            command(*given.args, **given.kwargs)

    try:
        app.meta(arguments, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush fails again
    except (Refusal, CycloptsError, OSError) as error:
        print(f"chainlab: {error_text(error, reader)}", file=sys.stderr)
        sys.exit(BAD_INPUT)


def _reader_for(language: str) -> Reader:
    from model.fields import as_word  # It needs compiled code, without which a desktop start must still say why.

    if (code := as_word(language, languages())) is None:
        known = ", ".join(languages())
        raise Refusal("There is no language {typed}. The languages are {names}.", typed=quote(language), names=known)
    return ENGLISH if code == SOURCE_LANGUAGE else Reader.of(code)

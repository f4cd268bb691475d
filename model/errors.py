"""The one error that is meant for a user's eyes."""

import difflib
import json
from collections.abc import Collection

from model.language.messages import Message
from model.language.reader import Phrase

_LONGEST_QUOTE = 40


class Refusal(ValueError):
    """Input that is not allowed. The message is a phrase, or is written as a `Message` is.

    `field` names the input to show it beside.
    """

    def __init__(self, message: str, /, *, field: str | None = None, **slots: object) -> None:
        super().__init__(message if isinstance(message, Phrase) else Message.of(message, "", slots))
        self.field = field


def quote(value: object) -> str:
    """A wrong value as it stood in the file, short enough for a message."""
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, dict):
        return "an object"
    text = json.dumps(value, ensure_ascii=False, default=str).encode(errors="backslashreplace").decode()
    if isinstance(value, float):
        text = text.removesuffix(".0")
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def refuse_unknown(given: Collection[str], known: Collection[str], owner: str) -> None:
    for name in given:
        if name not in known:
            close = difflib.get_close_matches(name[:40].lower(), known, n=1)
            hint = f" Did you mean {quote(close[0])}?" if close else ""
            raise Refusal(f"{owner}: there is no field {quote(name)}.{hint} Its fields are {', '.join(known)}.")

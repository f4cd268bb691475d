"""The one error that is meant for a user's eyes."""

import difflib
import json
from collections.abc import Collection

from model.language.messages import Message, joined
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
        return Message("a list")
    if isinstance(value, dict):
        return Message("an object")
    text = json.dumps(value, ensure_ascii=False, default=str).encode(errors="backslashreplace").decode()
    if isinstance(value, float):
        text = text.removesuffix(".0")
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def refuse_unknown(given: Collection[str], known: Collection[str], owner: str) -> None:
    for name in given:
        if name not in known:
            close = difflib.get_close_matches(name[:40].lower(), known, n=1)
            sentences = (
                Message("{owner}: there is no field {name}.", owner=owner, name=quote(name)),
                Message("Did you mean {name}?", name=quote(close[0])) if close else "",
                Message("Its fields are {names}.", names=", ".join(known)),
            )
            raise Refusal(joined(sentences))

"""The one error that is meant for a user's eyes."""

import json

_LONGEST_QUOTE = 40


class Refusal(ValueError):
    """Input that is not allowed. The message is plain text; `field` names the input to show it beside."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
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

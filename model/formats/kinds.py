"""Telling someone who chose the wrong file what is wanted."""

import json
import re
from typing import Final

from model.errors import Refusal
from model.language.messages import Message, joined

BUILD, TRACES, TRIALS, LESSON = "chain-build", "chain-traces", "cart-trials", "chain-lesson"

_OURS: Final = {
    BUILD: Message("This is a build file, which opens with Import file in My builds."),
    TRACES: Message("This is a file of runs, which opens with Import under Compare."),
    TRIALS: Message("This is a file of cart trials, which opens with Import trials in the cart lab."),
    LESSON: Message("This is a lesson, which opens with Import in the Library."),
}
_WANTED: Final = {
    (BUILD,): Message("Choose a build file: the .json file from Export file in My builds."),
    (TRACES,): Message("Choose a file of runs: the .json file from Export all under Compare."),
    (TRIALS,): Message("Choose a file of cart trials: the .json file from Export trials."),
    (LESSON,): Message("Choose a lesson: the .json file from Export in My lessons."),
    (TRACES, TRIALS): Message("Choose a file of runs or of cart trials: the .json file that a pupil exported."),
}
_UNNAMED: Final = {BUILD, LESSON}
"""Files of these formats need not name it."""
_JSON_START = re.compile(r"\s*(\[|\{(?!\\rtf))")
_OUR_FORMAT = re.compile(rf'"format"\s*:\s*"({"|".join(_OURS)})"')


def refuse_other_kinds(content: bytes | str, *wanted: str) -> None:
    """Refuse a file that is plainly not of these formats. One that may be is left for its reader to judge.

    Nothing is parsed, so this also serves for the beginning of a file that is too large to be read.
    """
    data = content.encode(errors="replace") if isinstance(content, str) else content
    text = data.decode(json.detect_encoding(data), errors="replace")
    is_json = _JSON_START.match(text)
    if is_json and (named := _OUR_FORMAT.search(text)):
        if named[1] not in wanted:
            raise Refusal(joined((_OURS[named[1]], _WANTED[wanted])))
    elif not is_json or _UNNAMED.isdisjoint(wanted):
        raise Refusal(joined((Message("This is the wrong kind of file."), _WANTED[wanted])))

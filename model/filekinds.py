"""Telling someone who chose the wrong file what it seems to be, and what is wanted."""

import csv
import json
import re
from contextlib import suppress
from html.parser import HTMLParser
from typing import Final

import filetype  # type: ignore[import-untyped]

from model.errors import Refusal

BUILD, TRACES, TRIALS, LESSON = "chain-build", "chain-traces", "cart-trials", "chain-lesson"

_OURS: Final = {
    BUILD: "This is a build file, which opens with Import file in My builds.",
    TRACES: "This is a file of runs, which opens with Import under Compare.",
    TRIALS: "This is a file of cart trials, which opens with Import trials in the cart lab.",
    LESSON: "This is a lesson, which opens with Import under Starters, in Lessons and puzzles.",
}
_WANTED: Final = {
    (BUILD,): "Choose a build file: the .json file from Export file in My builds.",
    (TRACES,): "Choose a file of runs: the .json file from Export all under Compare.",
    (TRIALS,): "Choose a file of cart trials: the .json file from Export trials.",
    (LESSON,): "Choose a lesson: the .json file from Export in My lessons.",
    (TRACES, TRIALS): "Choose a file of runs or of cart trials: the .json file that a pupil exported.",
}
_SEEMS: Final = {
    "empty": "This file is empty.",
    "table": "This seems to be a CSV table.",
    "page": "This seems to be a web page, such as a lab report.",
    "text": "This seems to be plain text.",
    "wrapped": 'This file has other text before its first "{". Remove all that is outside the curly brackets.',
    "json": "This seems to be JSON from another program.",
    "unknown": "This seems to be a file from another program.",
    "image": "This seems to be a picture.",
    "video": "This seems to be a video.",
    "pdf": "This seems to be a PDF.",
    "zip": "This seems to be a zip archive. If the file is inside it, unpack it first.",
    "sqlite": "This seems to be a database.",
    **dict.fromkeys(("xlsx", "xls", "ods"), "This seems to be a spreadsheet."),
    **dict.fromkeys(("docx", "doc", "odt", "rtf"), "This seems to be a word processor's document."),
}
_JSON_START = re.compile(r"\s*(\[|\{(?!\\rtf))")
_OUR_FORMAT = re.compile(rf'"format"\s*:\s*"({"|".join(_OURS)})"')
_ANY_FORMAT = re.compile(r'"format"\s*:')
_BARE_DESIGN = re.compile(r'"(parts|ball)"\s*:')
_BARE_LESSON = re.compile(r'"steps"\s*:\s*\[')
_SAMPLE = 2000
"""Characters of a text that are looked at. `csv.Sniffer` is slow on many more."""


def refuse_other_kinds(content: bytes | str, *wanted: str) -> None:
    """Refuse a file that is plainly not of these formats. One that may be is left for its reader to judge.

    Nothing is parsed, so this also serves for the beginning of a file that is too large to be read.
    """
    data = content.encode(errors="replace") if isinstance(content, str) else content
    text = data.decode(json.detect_encoding(data), errors="replace")
    found = _other_json(text, wanted) if _JSON_START.match(text) else _SEEMS[_kind(data, text)]
    if found:
        raise Refusal(f"{found} {_WANTED[wanted]}")


def _other_json(text: str, wanted: tuple[str, ...]) -> str | None:
    if named := _OUR_FORMAT.search(text):
        return None if named[1] in wanted else _OURS[named[1]]
    if _BARE_LESSON.search(text) and not _ANY_FORMAT.search(text):
        return None if LESSON in wanted else _OURS[LESSON]
    if BUILD in wanted or _ANY_FORMAT.search(text):  # A design need not name its format.
        return None
    if _BARE_DESIGN.search(text):
        return _OURS[BUILD]
    return None if LESSON in wanted and '"title"' in text else _SEEMS["json"]


def _kind(data: bytes, text: str) -> str:
    if known := filetype.guess(data):
        return next(kind for kind in (known.extension, known.mime.partition("/")[0], "unknown") if kind in _SEEMS)
    sample = text.strip()[:_SAMPLE]
    if not sample:
        return "empty"
    if "\0" in sample:
        return "unknown"
    if tag := _FirstTag.of(sample):
        return {"html": "page", "svg": "image"}.get(tag, "unknown")
    if _OUR_FORMAT.search(sample) or _BARE_DESIGN.search(sample):
        return "wrapped"
    whole_lines = sample.rpartition("\n")[0] if len(sample) == _SAMPLE else sample
    with suppress(csv.Error):
        if "\n" in sample and csv.Sniffer().sniff(whole_lines, delimiters=",;\t"):
            return "table"
    return "text"


class _FirstTag(HTMLParser):
    tag = ""

    @classmethod
    def of(cls, text: str) -> str:
        parser = cls()
        with suppress(AssertionError):  # HTMLParser's way of rejecting a declaration
            parser.feed(text if text.startswith("<") else "")
        return parser.tag

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.tag = self.tag or tag

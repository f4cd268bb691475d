"""The text or the cells in a file that a spreadsheet or an instrument saved. `wanted` says what to bring instead."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import chardet

from model.errors import Refusal
from model.language.messages import Message, joined

MOST_UNPACKED = 20e6
_NUMBER = r"[-+−]?\.?\d[\d.,]*(?<!,)(e[-+]?\d+)?"
_SEPARATORS = "\t;| ,"
"""Most telling first. A comma may stand in every name or number: "Okri, Ben", "1,5"."""
_NO_TABLE = Message("This text is not a table.")
_SAMPLE = 100_000
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")


class DecodedText(NamedTuple):
    text: str
    guessed_encoding: str
    """Empty for Unicode and ASCII, which leave no doubt."""


def is_workbook(content: bytes) -> bool:
    """A workbook is a zip archive. Anything else may be text."""
    return content.startswith(b"PK\x03\x04")


def decoded(content: bytes, wanted: str, *, otherwise: str = "") -> DecodedText:
    """If it is not Unicode, it is in the encoding `otherwise` or, without one, in any that is common."""
    encoding = chardet.detect(
        content,
        encoding_era=chardet.EncodingEra.ALL if otherwise else chardet.EncodingEra.MODERN_WEB,
        include_encodings=[*_UNICODE, otherwise] if otherwise else None,
        no_match_encoding=otherwise or "cp1252",
        max_bytes=len(content) + 1,
        compat_names=False,
    )
    if (name := encoding["encoding"]) is None:
        raise Refusal(joined((Message("This file is neither text nor an .xlsx workbook."), wanted)))
    return DecodedText(content.decode(name, errors="replace"), "" if name in _UNICODE else name)


def text_rows(text: str, wanted: str, *, of_numbers: bool = False) -> Iterator[list[str]]:
    """A table `of_numbers` may have only spaces between its columns, and many lines of notes above it."""
    text = re.sub(r'(?i)\A"?sep=."?\s*', "", text.lstrip("\ufeff"))  # Excel puts this in front.
    if text.lstrip().startswith(("<", "{")):
        raise Refusal(joined((_NO_TABLE, wanted)))
    separator, lines = _separator(text, of_numbers), io.StringIO(text, newline="")
    try:
        if separator == " ":
            yield from (_split_at_spaces(line.strip()) for line in lines)
        else:
            yield from csv.reader(lines, delimiter=separator, skipinitialspace=True)
    except csv.Error:
        raise Refusal(joined((_NO_TABLE, wanted))) from None


def _separator(text: str, of_numbers: bool) -> str:
    """The first that is in many of the lines. One that is in few may be in a title only."""
    lines = text[:_SAMPLE].splitlines()
    lines = lines[len(lines) // 2 :] if of_numbers else lines
    signs = {mark: re.compile(_sign(mark, of_numbers)) for mark in _SEPARATORS if of_numbers or mark != " "}
    counts = {mark: sum(1 for line in lines if sign.search(line)) for mark, sign in signs.items()}
    return next(mark for mark, count in counts.items() if 2 * count >= max(counts.values()))


def _sign(mark: str, of_numbers: bool) -> str:
    """What shows this separator in a line. Among numbers it has to stand between two, as it may also end a row."""
    if mark == " ":
        return rf"(?i)(^|\s){_NUMBER}[a-z/]* +({_NUMBER}[a-z/]*|nan)(\s|$)"
    if of_numbers:
        return rf"""\d[ a-z/"]{{0,5}}[{mark}][{mark}\s"(]*[-+−–]?[.,]?\d"""
    return r"(?<![;|,])\t" if mark == "\t" else re.escape(mark)  # After another mark, a tab is only padding.


def _split_at_spaces(line: str) -> list[str]:
    """In a row of words, a unit or a number belongs to the heading before it."""
    if re.match(rf"(?i){_NUMBER}( |$)", line):
        return line.split()
    return re.split(r"\s{2,}" if "  " in line else r"\s(?![(\[\d])", line)


def workbook_rows(content: bytes, wanted: str, *, most_rows: int, most_columns: int) -> list[Sequence[object]]:
    """The first rows and columns of the sheet that was showing when it was saved."""
    import openpyxl  # type: ignore[import-untyped]

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) <= MOST_UNPACKED:
            sheet = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).active
            sheet.reset_dimensions()  # Some programs record a wrong size.
            return [list(map(_value, row[:most_columns])) for row in islice(sheet.iter_rows(), most_rows)]
    except Exception:  # A damaged workbook can fail in any part of the zip and XML readers.
        raise Refusal(joined((Message("This is not a workbook that can be read."), wanted))) from None
    raise Refusal(joined((Message("This workbook is too large."), wanted)))


def _value(cell: Any) -> object:
    """An id such as 0042 may be stored as the number 42, with a format that shows the zeros."""
    if type(cell.value) is int and re.fullmatch("00+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return cell.value

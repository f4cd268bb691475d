"""The text or the cells in a file that a spreadsheet or an instrument saved. `wanted` says what to bring instead."""

import io
import re
import zipfile
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import chardet

from model.errors import Refusal

MOST_UNPACKED = 20e6


class Text(NamedTuple):
    text: str
    encoding_is_guessed: bool


def is_workbook(content: bytes) -> bool:
    """A workbook is a zip archive. Anything else may be text."""
    return content.startswith(b"PK\x03\x04")


def decoded(content: bytes, wanted: str) -> Text:
    encoding = chardet.detect(content, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(content) + 1)
    if (name := encoding["encoding"]) is None:
        raise Refusal(f"This file is neither text nor an .xlsx workbook. {wanted}")
    return Text(content.decode(name, errors="replace"), not name.lower().startswith(("utf", "ascii")))


def table_text(text: str, wanted: str) -> str:
    """Without what Excel puts in front."""
    text = re.sub(r'(?i)\A"?sep=."?\s*', "", text.lstrip("\ufeff"))
    if text.lstrip().startswith(("<", "{")):
        raise Refusal(f"This seems to be a web page or JSON. {wanted}")
    return text


def workbook_rows(content: bytes, wanted: str, *, most_rows: int, most_columns: int) -> list[Sequence[object]]:
    """The first rows and columns of the sheet that was showing when it was saved."""
    import openpyxl  # type: ignore[import-untyped]

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) <= MOST_UNPACKED:
            sheet = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).active
            sheet.reset_dimensions()  # Some programs record a wrong size.
            return [row[:most_columns] for row in islice(sheet.iter_rows(values_only=True), most_rows)]
    except Exception:  # A damaged workbook can fail in any part of the zip and XML readers.
        raise Refusal(f"This is not a workbook that can be read. {wanted}") from None
    raise Refusal(f"This workbook is too large. {wanted}")

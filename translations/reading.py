"""Reading a translator's file strictly. Babel alone drops letters and lines that it does not expect."""

import gettext
import re
from pathlib import Path

from babel import localedata
from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po

COUNTS = range(200)
"""Every language's plural forms repeat with each hundred."""
_LINE = re.compile(r'|#.*|((msgctxt|msgid|msgid_plural|msgstr(\[\d\])?)\s+)?"([^"\\]|\\.)*"')


class BrokenCatalogue(ValueError):
    """Its message names the file and says what to mend."""


def is_language(code: str) -> bool:
    """Without a country, since that comes from each browser."""
    return bool(re.fullmatch("[a-z]{2,3}", code)) and localedata.exists(code)


def entries_in(file: Path) -> Catalog:
    if not is_language(file.stem):
        raise BrokenCatalogue(f"{file.name}: name it by its language's code alone, such as fr.po or pt.po.")
    try:
        lines = file.read_text("utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise BrokenCatalogue(f"{file.name}: save it as UTF-8.") from None
    for number, line in enumerate(lines, 1):
        if not _LINE.fullmatch(line.strip()):
            raise BrokenCatalogue(
                f'{file.name}, line {number}: text must stand between two " signs. Write one within it as \\".'
            )
    try:
        entries = read_po(lines, locale=file.stem, abort_invalid=True)
    except (PoFileError, ValueError) as error:  # The second comes from the header.
        number = getattr(error, "lineno", 0) + 1
        raise BrokenCatalogue(f"{file.name}, line {number}: the entry here or above is incomplete or wrong.") from None
    try:
        is_sound = set(forms_used(entries)) <= set(range(entries.num_plurals))
    except (ValueError, ZeroDivisionError):
        is_sound = False
    if not is_sound:
        raise BrokenCatalogue(f"{file.name}: the Plural-Forms line at its top is wrong.")
    entries.charset = "utf-8"
    return entries


def forms_used(entries: Catalog) -> list[int]:
    """The plural form for each of the `COUNTS`."""
    return list(map(gettext.c2py(entries.plural_expr), COUNTS))

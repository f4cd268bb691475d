"""One gettext catalogue for each language but English, which stands in the source."""

import gettext
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent
SOURCE_LANGUAGE = "en"
LESSON = "lesson"
"""The context of a shipped lesson's or starter's own words."""


class Catalogue(NamedTuple):
    forms: dict[str, tuple[str, ...]]
    """By `key`: a message's translation, or one for each of the language's plural forms."""
    form_for: Callable[[int], int]
    in_scripts: frozenset[str]
    """The keys that the page's JavaScript uses."""


_NO_TRANSLATIONS = Catalogue({}, lambda count: int(count != 1), frozenset())


def key(english: str, context: str = "") -> str:
    return f"{context}\x04{english}" if context else english


def part_context(part_id: str) -> str:
    """The context of the name that a shipped design gives to a part."""
    return f"name of the part {part_id}"


@cache
def languages() -> tuple[str, ...]:
    from translations.reading import is_language

    return SOURCE_LANGUAGE, *sorted(filter(is_language, (file.stem for file in FOLDER.glob("*.po"))))


@cache
def catalogue(language: str) -> Catalogue:
    """Without what is untranslated or marked as needing work, so that the English shows there."""
    if language == SOURCE_LANGUAGE:
        return _NO_TRANSLATIONS
    from translations.reading import BrokenCatalogue, entries_in

    try:
        entries = entries_in(FOLDER / f"{language}.po")
    except BrokenCatalogue as fault:
        print(f"{fault} Until then, that language is shown in English.", file=sys.stderr)
        return _NO_TRANSLATIONS
    forms, in_scripts = {}, set()
    for entry in entries:
        english, texts = (it if isinstance(it, tuple | list) else (it or "",) for it in (entry.id, entry.string))
        if english[0] and all(texts) and not entry.fuzzy:
            forms[name := key(english[0], entry.context or "")] = tuple(texts)
            if any(place.endswith(".js") for place, _ in entry.locations):
                in_scripts.add(name)
    return Catalogue(forms, gettext.c2py(entries.plural_expr), frozenset(in_scripts))


def best_language(*wanted: str) -> str:
    """The first that chainlab has, of lists such as "de-CH,de;q=0.9,en;q=0.8". Browsers put the best first."""
    codes = (it.split(";")[0].split("-")[0].strip().lower() for text in wanted for it in text.split(","))
    return next((code for code in codes if code in languages()), SOURCE_LANGUAGE)

"""A language that is a third longer than English and has none of its letters, so any English that is left shows."""

import re
from functools import cache

import translations
from translations.extraction import messages_in

CODE = "el"
"""Babel and browsers must know it. Its lists and dates are in other letters, and it has a decimal comma."""
_LETTERS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "áƀçðéƒĝĥíĵķļɱñóþʠŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
)
_KEPT = re.compile(r"(\{[^{}]+\}|\$[^$]+\$)")


def made_up(english):
    pieces = _KEPT.split(english)
    pieces[::2] = (re.sub("[áéíóú]", r"\g<0>\g<0>", it.translate(_LETTERS)) for it in pieces[::2])
    return "".join(pieces)


@cache
def _catalogue():
    forms, in_scripts = {}, set()
    for file, found in messages_in(translations.FOLDER.parent):
        if None not in found.english:
            forms[key := translations.key(found.english[0], found.context)] = tuple(map(made_up, found.english))
            if file.endswith(".js"):
                in_scripts.add(key)
    return translations.Catalogue(forms, lambda count: int(count != 1), frozenset(in_scripts))


def install():
    """Call it before anything else of chainlab is imported."""
    real, codes = translations.catalogue, (*translations.languages(), CODE)
    translations.catalogue = lambda language: _catalogue() if language == CODE else real(language)
    translations.languages = lambda: codes


if __name__ == "__main__":
    install()
    from dashboard.cli.main import main

    main()

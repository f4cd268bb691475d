"""Names and class codes, as people type them."""

import re
import secrets
import unicodedata
from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import count

from learning.classroom.limits import LONGEST_NAME
from learning.traces.trace import checked_text
from model.errors import Refusal

CODE_LETTERS = "BCDFGHJKMNPQRTVWXYZ346789"
"""No vowels, so no words; and none of 0 O, 1 I L, 5 S or 2, which are misread from the back of a room."""
CODE_LENGTH = 6

_DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
"""These would turn round the text that follows a name."""
_BLANK = {
    *(0x034F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x3164, 0xFFA0, *range(0x180B, 0x1810)),
    *(*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)),
    *(0x2800, 0xFFFC, 0x13441, 0x13442, 0x16FE4, 0x1BC9D, 0x1D159),
}
"""Letters, marks and signs that draw nothing: those that Unicode calls default ignorable, then blanks and fillers."""
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "ħ": "h", "æ": "ae", "œ": "oe", "þ": "th"}
)
"""Those that Unicode does not split into a letter and an accent."""


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def is_code(typed: str, code: str) -> bool:
    """Small letters, spaces and dashes make no difference."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKC", typed[:40]).upper())
    return secrets.compare_digest("".join(letters).encode(), code.encode())


def checked_name(typed: str) -> str:
    checked_text(typed.strip(), "name", LONGEST_NAME)
    name = " ".join(unicodedata.normalize("NFC", typed).translate(_DIRECTION_MARKS).split())
    if all(unicodedata.category(letter)[0] == "M" for letter in look(name)):  # an accent needs a letter
        raise Refusal("Type a name.", field="name")
    return name


def same_name(one: str, other: str) -> bool:
    return look(one) == look(other)


def could_be(typed: str, name: str) -> bool:
    """Whether someone of this name might type that: some of its words, perhaps shortened or without the accents.

    >>> could_be("zoe", "Zoë O'Neill"), could_be("Beth Q", "Elizabeth Quill"), could_be("Pupil 1", "Pupil 12")
    (True, True, False)
    """
    given, own = _words(typed), _words(name)

    def is_short_for(word: str, whole: str) -> bool:
        if len(word) < 3:
            return len(given) > 1 and whole.startswith(word)
        return whole.startswith(word) or whole.endswith(word)

    fits = (word in own or (word.isalpha() and any(is_short_for(word, it) for it in own)) for word in given)
    return same_name(typed, name) or (bool(given) and all(fits))


def first_name_first(name: str) -> str:
    """
    >>> first_name_first("van Dijk, Mia Rose"), first_name_first("Okri, Ben, Jr."), first_name_first("Ben Okri, Jr.")
    ('Mia Rose van Dijk', 'Ben Okri Jr.', 'Ben Okri, Jr.')
    """
    parts = [part.strip() for part in name.split(",")]
    endings = [part for part in parts if re.fullmatch(r"[JS]n?r\.?|II|III|IV", part)]
    parts = [part for part in parts if part and part not in endings]
    return " ".join([*reversed(parts), *endings]) if len(parts) == 2 else name


def unnumbered(name: str) -> str:
    return re.sub(r" \(\d+\)$", "", name)


def unaccented(text: str) -> str:
    """In small letters, as it is typed on a keyboard that lacks the accents.

    >>> unaccented("Zoë Weiß, Søren, Łukasz, Işık")
    'zoe weiss, soren, lukasz, isik'
    """
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", plain).translate(_PLAIN_LETTERS)


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if it would look like one that is taken.

    >>> free_name("sam", ["Sam", "Sam (2)"])
    'sam (3)'
    """
    return unlike(name, set(map(look, taken)))


def unlike(name: str, looks: Container[str]) -> str:
    choices = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(choice for choice in choices if look(choice) not in looks)


@lru_cache(4096)  # Each pupil who joins is compared with the whole class.
def _words(name: str) -> frozenset[str]:
    plain = re.sub("['’]", "", unaccented(name))
    return frozenset(map(look, re.split(r"[\s,.()-]+", plain))) - {""}


@lru_cache(4096)
def look(name: str) -> str:
    """The same for names that look alike."""
    visible = (letter for letter in name if unicodedata.category(letter)[0] not in "CZ" and ord(letter) not in _BLANK)
    return unicodedata.normalize("NFKC", "".join(visible)).casefold()

"""What stands in for pupils' names while those are hidden."""

import re
from collections.abc import Callable, Iterable

from dashboard.storage.roster import Pupil
from learning.classroom.names import unaccented
from model.parts import PART_TYPES

MASK = "[name]"
_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])+")
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
"""Scripts in which a name is not set off by spaces."""
_EVERYDAY = re.compile(
    f"(?:{'|'.join(PART_TYPES)}|cart|marble|tile|speed|mass|gravity|energy|force|fast|big|team|group|table|"
    "the|we|my|no|an|so|do|he|will|may|mark|max|hope|long)(?:e?s)?"
)
"""Words that begin a pupil's or a team's name, and that a prediction also needs."""


def shown_name(pupil: Pupil, *, hidden: bool) -> str:
    return f"Pupil {pupil.seat}" if hidden else pupil.name


def masking(names: Iterable[str]) -> Callable[[str], str]:
    """What takes each word of these names out of a text. In small letters, only first names that are no everyday word.

    Accents make no difference, and Müller may be spelled Mueller.

    >>> masking(["will o'Neil", "Sam", "小明"])("Will, sam and Neil's ball will fall, Willow. 我和小明")
    "[name], [name] and [name]'s ball will fall, Willow. 我和[name]"
    """
    words, first_names = set[str](), set[str]()
    for name in names:
        for spelled in {name, re.sub("['’-]", "", name), name.lower().translate(_SPELLED_OUT)}:
            own = [unaccented(word) for word in _WORD.findall(spelled)]
            words.update(own)
            first_names.update(word for word in own[:1] if not _EVERYDAY.fullmatch(word))
    unspaced = sorted(filter(_UNSPACED.search, words), key=len, reverse=True)

    def masked(match: re.Match[str]) -> str:
        word = match[0]
        if unaccented(word) in (first_names if word.islower() else words):
            return MASK
        for name in unspaced:
            word = word.replace(name, MASK)
        return word

    return lambda text: _WORD.sub(masked, text) if words else text

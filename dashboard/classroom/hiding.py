"""What stands in for pupils' names while those are hidden."""

import re
from collections.abc import Callable, Iterable

from dashboard.classroom.register import Pupil

MASK = "[name]"
_WORD = re.compile(r"[^\W\d_]{2,}")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
"""Scripts in which a name is not set off by spaces."""


def shown_name(pupil: Pupil, *, hidden: bool) -> str:
    return f"Pupil {pupil.seat}" if hidden else pupil.name


def masking(names: Iterable[str]) -> Callable[[str], str]:
    """What takes each word of these names out of a text. One in small letters stays, or Will would cost "will".

    >>> masking(["will o'Neil", "小明"])("Will and Neil's ball will fall, Willow. 我和小明")
    "[name] and [name]'s ball will fall, Willow. 我和[name]"
    """
    words = {word.casefold() for name in names for word in _WORD.findall(name)}
    unspaced = sorted(filter(_UNSPACED.search, words), key=len, reverse=True)

    def masked(match: re.Match[str]) -> str:
        word = match[0]
        if word.casefold() in words and not word.islower():
            return MASK
        for name in unspaced:
            word = word.replace(name, MASK)
        return word

    return lambda text: _WORD.sub(masked, text) if words else text

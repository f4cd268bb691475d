"""The notes that a bell can ring: two octaves of equal temperament, spelt as in "F#5"."""

from model.language.messages import Message

_NAMES = {
    "C": Message("C", context="musical note"),
    "C#": Message("C♯", context="musical note"),
    "D": Message("D", context="musical note"),
    "D#": Message("D♯", context="musical note"),
    "E": Message("E", context="musical note"),
    "F": Message("F", context="musical note"),
    "F#": Message("F♯", context="musical note"),
    "G": Message("G", context="musical note"),
    "G#": Message("G♯", context="musical note"),
    "A": Message("A", context="musical note"),
    "A#": Message("A♯", context="musical note"),
    "B": Message("B", context="musical note"),
}
_SCALE = {
    **{f"{word}4": Message("low {pitch}", pitch=name) for word, name in _NAMES.items()},
    **{f"{word}5": name for word, name in _NAMES.items()},
    **{f"{word}6": Message("high {pitch}", pitch=name) for word, name in _NAMES.items()},
}
_WORDS = list(_SCALE)
NOTES: dict[str, str] = {word: _SCALE[word] for word in _WORDS[_WORDS.index("G4") : _WORDS.index("G6") + 1]}
"""What the page calls each, from the lowest. A tablet's speaker gives little below them."""


def frequency(note: str) -> float:
    """In Hz.

    >>> frequency("A5")
    880.0
    """
    return 440 * 2 ** ((_WORDS.index(note) - _WORDS.index("A4")) / 12)

"""What stands in for pupils' names while those are hidden."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

import presets
from dashboard.storage.roster import Pupil
from learning.classroom.names import unaccented
from learning.results.arranging import with_symbols
from learning.results.columns import ResultsColumn, free_symbol
from learning.results.table import Results, ResultsCell
from learning.results.units import is_known
from model.designs import buildfile
from model.designs.design import Design
from model.language.messages import Message
from model.language.reader import ENGLISH, Phrase, Reader
from model.parts import PART_TYPES

MASK = Message("[name]", context="in place of a hidden name")
_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])+")
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
"""Scripts in which a name is not set off by spaces."""
_EVERYDAY = re.compile(
    f"(?:{'|'.join(PART_TYPES)}|cart|marble|tile|speed|mass|gravity|energy|force|fast|big|team|group|table|"
    "the|we|my|no|an|so|do|he|will|may|mark|max|hope|long|"
    "der|die|das|wir|mein|kugel|gruppe|tisch|el|la|lo|mi|bola|rampa|masa|equipo|grupo|mesa)(?:e?s)?"
)
"""Words that begin a pupil's or a team's name, and that a prediction also needs."""


class _Masked(Phrase, kind="masked"):
    """The names are taken out once it has been said, so a translation cannot bring one back."""

    __slots__ = ()

    @staticmethod
    def write(reader: Reader, text: str, replace_names: Callable[[str, str], str]) -> str:
        return replace_names(reader.say(text), reader.say(MASK))


class _WithoutPartNames(Phrase, kind="without part names"):
    __slots__ = ()

    @staticmethod
    def write(reader: Reader, text: str) -> str:
        return replace(reader, only_part_names=presets.part_names()).say(text)


def without_part_names(text: str) -> str:
    """A part's name may be anyone's, or a rude word, so each goes back to one such as Ball 2. Starters' names stay."""
    found = _WithoutPartNames.of(text) if isinstance(text, Phrase) else text
    return text if found == text else found


def with_parts_unnamed(design: Design) -> Design:
    named = [it for it in design.things if it.given_name and (it.id, it.appearance.label) not in presets.part_names()]
    return design.with_things(*(it.replace(label="") for it in named)) if named else design


def table_without_names(results: Results, masked: Callable[[str], str]) -> Results:
    """A pupil may also have typed a name in a heading, a unit or a cell, or as what formulas call a column."""
    letters: dict[str, str] = {}
    for symbol in results.by_symbol:
        if masked(symbol) != symbol:
            letters[symbol] = free_symbol([*results.by_symbol, *letters.values()])
    results = with_symbols(results, letters)

    def headed(column: ResultsColumn) -> ResultsColumn:
        heading = (without_part_names if column.is_of_model else masked)(column.heading)
        if not (column.is_of_model or is_known(column.unit)):
            column = replace(column, unit=ENGLISH.say(masked(column.unit)))
        return column if heading == column.heading else replace(column, label=heading)

    def cell(own: ResultsCell) -> ResultsCell:
        return replace(own, text=masked(own.text)) if own.value is None else own

    def unnamed(build: str) -> str:
        design = buildfile.reopened(build)
        return build if (other := with_parts_unnamed(design)) is design else buildfile.dumps(other, indent=None)

    return replace(
        results,
        columns=tuple(map(headed, results.columns)),
        rows=tuple(replace(row, cells={name: cell(it) for name, it in row.cells.items()}) for row in results.rows),
        flags=tuple((setup, tuple(map(without_part_names, others))) for setup, others in results.flags),
        builds=tuple((setup, unnamed(build)) for setup, build in results.builds),
    )


def shown_name(pupil: Pupil, *, hidden: bool) -> str:
    return Message("Pupil {number}", number=pupil.seat) if hidden else pupil.name


def masking(names: Iterable[str]) -> Callable[[str], str]:
    """What takes each word of these names out of a text. In small letters, only first names that are no everyday word.

    Accents make no difference, and Müller may be spelled Mueller. German says whose with a bare s: Annas Kugel.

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

    def replaced(word: str, mask: str) -> str:
        if unaccented(word) in (first_names if word.islower() else words):
            return mask
        if len(word) > 3 and word.endswith("s") and unaccented(word[:-1]) in first_names:
            return f"{mask}s"
        for name in unspaced:
            word = word.replace(name, mask)
        return word

    def replace_names(text: str, mask: str) -> str:
        return _WORD.sub(lambda it: replaced(it[0], mask), text)

    def masked(text: str) -> str:
        text = without_part_names(text)
        found = _Masked.of(text, replace_names) if words else text
        return found if found != text or isinstance(text, Phrase) else text

    return masked

"""Who typed what a box remembers, so that it means the same after a change of units or language."""

from model.language.reader import ENGLISH, Reader
from model.units import BY_NAME
from translations import best_language


def name_of(reader: Reader) -> str:
    """To store beside the text."""
    return f"{reader.units.name} {reader.language} {reader.decimal_mark}"


def reader_named(name: str) -> Reader:
    """An earlier release stored only the units."""
    units, language, mark = (*name.split(), ENGLISH.language, ENGLISH.decimal_mark)[:3]
    return Reader(best_language(language), mark, BY_NAME[units])

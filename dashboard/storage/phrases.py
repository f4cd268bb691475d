"""Phrases in a row. Their columns have the English, and its `facts` column has what says them to anyone else."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from model.language.reader import Phrase, Reader, facts_of, from_facts


class _Stored(Phrase, kind="stored"):
    """Its facts are read only when it is said, since a list of thousands shows one page."""

    __slots__ = ()
    is_its_first_fact = True

    @staticmethod
    @lru_cache(maxsize=1024)  # A class's hand-ins ask the same questions, row after row.
    def write(reader: Reader, english: str, facts: str, name: str) -> str:
        with suppress(ArithmeticError, AttributeError, LookupError, TypeError, ValueError):  # Damage leaves English.
            if isinstance(phrase := from_facts(json.loads(facts)[name]), Phrase):
                return reader.say(phrase)
        return english


def facts_column(values: Mapping[str, object]) -> str:
    """Empty if none of them is a phrase."""
    found = {name: facts_of(it) for name, it in values.items() if isinstance(it, Phrase)}
    return json.dumps(found, separators=(",", ":")) if found else ""


def restored(text: str, facts: str, name: str) -> str:
    """The value of this name. A user's text, and a sentence that a release stored, are as they were."""
    return _Stored.of(text, facts, name) if facts and isinstance(text, str) and f'"{name}":' in str(facts) else text

"""A lesson's own words. They are never rewritten, but for amounts that are marked, as in `{50 cm}`."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from learning.lessons.lesson import Lesson, LessonStep, Question
from learning.lessons.tables import with_labels
from model.errors import Refusal, quote
from model.language import amounts
from model.language.messages import translated
from model.language.reader import ENGLISH, Phrase, Reader
from model.typed_numbers import model_unit, read_answer, split_unit
from model.units import IN_SI
from translations import LESSON

# A formula is matched as prose.py's parser finds it, so that "$5" begins none.
_FORMULA_OR_MARK = re.compile(r"(?<![\\\d])\$(?!\s)(?:[^$\\\n]|\\.|\n(?!\n))+(?<!\s)\$(?!\d)|\{([^{}$\n]+)\}")
_THOUSANDS_TO_SOME = re.compile(r"([+-]?[1-9]\d{0,2})[.,](\d{3})")


class LessonText(Phrase, kind="lesson text"):
    """As a string it is as it was written, with its marks, so it is stored, exported and compared unchanged."""

    __slots__ = ()
    is_its_first_fact = True

    @staticmethod
    def write(reader: Reader, text: str, is_shipped: bool) -> str:
        def said(found: re.Match[str]) -> str:
            with suppress(Refusal):
                return _marked_amount(found[1] or "", reader) or found[0]
            return found[0]

        return _FORMULA_OR_MARK.sub(said, translated(reader, text, LESSON) if is_shipped else text)


def lesson_text(text: str, *, is_shipped: bool = False) -> str:
    """A phrase with its marked amounts in the reader's units. Only words that ship are translated.

    >>> from model.units import METRES
    >>> Reader("de", ",", METRES).say(lesson_text(r"Not 1,500 px, {2} or $\\sqrt{4 m}$, but {50 cm}."))
    'Not 1,500 px, {2} or $\\\\sqrt{4 m}$, but 0,5 m.'
    """
    may_vary = bool(text) and (is_shipped or "{" in text)
    return LessonText.of(text, is_shipped) if may_vary and not isinstance(text, Phrase) else text


def check_marks(text: str) -> None:
    """Refuses one such as `{1,500 px}` or `{1.500 px}`, which would be shown with its braces."""
    for found in _FORMULA_OR_MARK.finditer(text):
        _marked_amount(found[1] or "", ENGLISH)


def for_editing(lesson: Lesson, reader: Reader) -> Lesson:
    """In plain text with its marks, and in this reader's language and units if it ships."""

    def mark(found: re.Match[str]) -> str:
        amount = _marked_amount(found[1] or "", Reader(units=reader.units))
        return f"{{{amount}}}" if amount else found[0]

    def plain(text: str) -> str:
        if not isinstance(text, LessonText):
            return text
        written, is_shipped = text.facts
        return _FORMULA_OR_MARK.sub(mark, translated(reader, written, LESSON)) if is_shipped else str(written)

    return with_texts(lesson, plain)


def with_texts(lesson: Lesson, change: Callable[[str], str] = lesson_text) -> Lesson:
    """With each of its texts as a phrase, or changed in another way."""

    def changed(thing: object, *names: str) -> dict[str, Any]:
        return {name: change(text) for name in names if isinstance(text := getattr(thing, name), str)}

    def question(it: Question) -> Question:
        texts = changed(it, "ask", "scheme") | ({} if it.true_formula else changed(it, "answer"))
        return replace(it, choices=tuple(map(change, it.choices)), **texts)

    def step(it: LessonStep) -> LessonStep:
        texts = changed(it, "title", "text", "prompt", "challenge", "scheme")
        return replace(it, questions=tuple(map(question, it.questions)), table=with_labels(it.table, change), **texts)

    lists: dict[str, Any] = {name: tuple(map(change, getattr(lesson, name))) for name in ("topics", "aims", "mistakes")}
    return replace(lesson, steps=tuple(map(step, lesson.steps)), **lists | changed(lesson, "title", "note"))


def _marked_amount(inside: str, reader: Reader) -> str:
    """Empty unless it is a number with a known unit. It means the same whoever wrote it."""
    digits, unit = split_unit(inside)
    if not (unit and (own := model_unit(unit)) is not None):
        return ""
    if found := _THOUSANDS_TO_SOME.fullmatch(digits.strip()):
        raise Refusal(
            "{typed} could mean {first} or {second}. Type one of those.",
            typed=quote(found[0]),
            first=found[1] + found[2],
            second=f"{found[0]}0",
        )
    value = read_answer(inside, own, ENGLISH)
    if own in IN_SI:
        return reader.say(amounts.exact(value, own))
    return reader.digits(digits.strip().replace(",", ".")) + ("" if unit in ("°", "%") else " ") + unit

"""Finding lessons by age, topic and words."""

import unicodedata

from learning.lessons.lesson import Lesson
from model.language.reader import Reader

_PART_OF_A_COMPOUND = 5
"""So many letters are found within a word too, as "kraft" is in "Schwerkraft". Fewer must begin one."""


def suits(lesson: Lesson, reader: Reader, age: int | None = None, topic: str = "", words: str = "") -> bool:
    """Words are sought in what names it, as this reader has it: never in a note, which may give an answer away."""
    if age is not None and lesson.ages and not lesson.ages[0] <= age <= lesson.ages[-1]:
        return False
    if topic not in ("", *map(reader.say, lesson.topics)):
        return False
    if not (wanted := _plain(words).split()):
        return True
    texts = (lesson.title, *lesson.topics, *lesson.aims, *(step.title for step in lesson.steps))
    known = " " + _plain(" ".join(map(reader.say, texts)))
    return all((word if len(word) >= _PART_OF_A_COMPOUND else f" {word}") in known for word in wanted)


def _plain(text: str) -> str:
    """
    >>> _plain("Hooke’s PÉNDULO")
    'hookes pendulo'
    """
    return "".join(it for it in unicodedata.normalize("NFKD", text.casefold()) if it.isalnum() or it.isspace())

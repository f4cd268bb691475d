"""A personal pass: two words and a number, such as "otter lamp 472". It is stored as it was first spelled."""

import secrets
from collections.abc import Sequence
from functools import cache

from learning.classroom.names import unaccented
from model.language.messages import Message
from model.language.reader import Reader

WORDS = Message(
    "acorn anchor apple apron arrow atlas badge bamboo basket beach bell bench berry bike boat book boot bottle bowl "
    "box branch bread brick bridge brush bubble bucket button cabin cactus cake camel camera candle canoe carpet "
    "carrot castle cave chair chalk cherry circle cliff clock cloud clover coat coin comet coral corn crab crayon "
    "crown cube cup daisy desk dolphin door dragon drum eagle engine falcon farm feather fence fern field flag flute "
    "forest fork fox frog frost garden gate glove gold grape grass guitar hammer harp hat hawk helmet hill honey "
    "igloo ink island jacket jam jelly jungle kettle key kite kitten koala ladder lake lamp leaf lemon letter lion "
    "magnet mango map maple marble meadow milk mint mirror moon moss motor music nest net noodle oak ocean olive "
    "orange orbit otter owl paint panda paper parrot pasta path pebble pencil penguin pepper piano pillow pine pizza "
    "planet plate plum pocket pond puzzle rabbit radio rain ribbon rice ring river road robin robot rock rocket roof "
    "rope rose ruler salad salt sand scarf seed shell ship silver sky snow soap sock sofa soup spark spoon star stone "
    "storm sugar sun swan table tent ticket tiger toast tomato torch tower train tree truck tulip tunnel turtle "
    "valley violin wagon wave wheel window winter wolf wool zebra",
    context="Words for passes. Do not translate them: list at least as many different nouns, in small letters and "
    "parted by spaces, that a child can spell with no accents and that are harmless in any pair.",
)
"""Version 2 of the class database has passes as numbers, which stand for these. So the English never changes."""
_NUMBERS = range(100, 1000)


@cache
def words_in(language: str) -> Sequence[str]:
    """The English ones if it has fewer, since those would be easier to guess."""
    own = list(dict.fromkeys(Reader(language).say(WORDS).split()))
    return own if len(own) >= len(WORDS.split()) else WORDS.split()


def new(language: str) -> str:
    words = words_in(language)
    return spelled(secrets.randbelow(len(words) ** 2 * len(_NUMBERS)), words)


def spelled(number: int, words: Sequence[str] = tuple(WORDS.split())) -> str:
    pair, last = divmod(number, len(_NUMBERS))
    first, second = divmod(pair % len(words) ** 2, len(words))
    return f"{words[first]} {words[second]} {_NUMBERS[last]}"


def is_pass(typed: str, own: str) -> bool:
    """Capitals, accents, spaces and punctuation make no difference."""
    given, wanted = ("".join(filter(str.isalnum, unaccented(it))).encode() for it in (typed[:80], own))
    return bool(wanted) and secrets.compare_digest(given, wanted)

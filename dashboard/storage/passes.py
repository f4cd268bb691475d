"""A personal pass: two words and a number, such as "otter lamp 472"."""

import secrets
import unicodedata

_WORDS = """
acorn anchor apple apron arrow atlas badge bamboo basket beach bell bench berry bike boat book boot bottle bowl box
branch bread brick bridge brush bubble bucket button cabin cactus cake camel camera candle canoe carpet carrot castle
cave chair chalk cherry circle cliff clock cloud clover coat coin comet coral corn crab crayon crown cube cup daisy
desk dolphin door dragon drum eagle engine falcon farm feather fence fern field flag flute forest fork fox frog frost
garden gate glove gold grape grass guitar hammer harp hat hawk helmet hill honey igloo ink island jacket jam jelly
jungle kettle key kite kitten koala ladder lake lamp leaf lemon letter lion magnet mango map maple marble meadow milk
mint mirror moon moss motor music nest net noodle oak ocean olive orange orbit otter owl paint panda paper parrot
pasta path pebble pencil penguin pepper piano pillow pine pizza planet plate plum pocket pond puzzle rabbit radio rain
ribbon rice ring river road robin robot rock rocket roof rope rose ruler salad salt sand scarf seed shell ship silver
sky snow soap sock sofa soup spark spoon star stone storm sugar sun swan table tent ticket tiger toast tomato torch
tower train tree truck tulip tunnel turtle valley violin wagon wave wheel window winter wolf wool zebra
""".split()  # noqa: SIM905
"""Stored passes are spelled from this list, so it never changes."""
_NUMBERS = range(100, 1000)
HOW_MANY = len(_WORDS) ** 2 * len(_NUMBERS)


def new_number() -> int:
    return secrets.randbelow(HOW_MANY)


def spelled(number: int) -> str:
    words, last = divmod(number % HOW_MANY, len(_NUMBERS))
    first, second = divmod(words, len(_WORDS))
    return f"{_WORDS[first]} {_WORDS[second]} {_NUMBERS[last]}"


def is_pass(typed: str, own: str) -> bool:
    """Capitals, spaces and punctuation make no difference."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKC", typed[:80]).lower())
    return secrets.compare_digest("".join(letters).encode(), own.replace(" ", "").encode())

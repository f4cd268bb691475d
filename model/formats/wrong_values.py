"""Saying which value is wrong: in the reader's units, and so that the author of a file can find it there."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from model.errors import Refusal, quote
from model.language.amounts import Amount
from model.language.messages import Message, uncapitalised
from model.language.reader import ENGLISH, Phrase, Reader

THE_FILE = Message("The file")
_LARGEST_AMOUNT = 1e21


class _Author(Reader):
    """Someone who has the file before them."""

    def digits(self, number: str) -> str:
        """With a hyphen for a minus, as in the file."""
        return number.replace(".", self.decimal_mark)


class _AboutFile(Phrase, kind="about a file"):
    __slots__ = ()

    @staticmethod
    def write(reader: Reader, text: str) -> str:
        return _Author(**vars(reader)).say(text)


class _WrongValue(Phrase, kind="wrong value"):
    """JSON and CSV hold its English in pixels, so there its numbers are spelt as a build file's are."""

    __slots__ = ()

    @staticmethod
    def write(reader: Reader, text: str) -> str:
        return (_Author() if reader == ENGLISH else reader).say(text)


class _FieldName(Phrase, kind="field name"):
    __slots__ = ()

    @staticmethod
    def write(reader: Reader, name: str, label: str) -> str:
        is_as_written = isinstance(reader, _Author) or reader.language == ENGLISH.language
        return name if is_as_written else reader.say(uncapitalised(label))


class _Given(Phrase, kind="given"):
    __slots__ = ()

    @staticmethod
    def write(reader: Reader, value: float, unit: str, bare: bool) -> str:
        if bare and isinstance(reader, _Author) and not reader.units.is_si:
            return quote(value)
        amount = Amount.of(str(value), unit, False, True)
        if isinstance(reader, _Author) and reader.units.places(unit):
            return reader.say(Message("{amount} ({number} in the file)", amount=amount, number=quote(value)))
        return reader.say(amount)


def field_name(name: str, label: str) -> str:
    """Fields have English names, so a reader of another language is given the label, unless it is about a file."""
    return _FieldName.of(name, label)


def given(value: object, unit: str, *, bare: bool = False) -> str:
    """What was given for a quantity, with every digit. A `bare` one has no unit where it is as in a file."""
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < _LARGEST_AMOUNT:
        return _Given.of(value, unit, bare)
    return quote(value)


def wrong_value(name: str, value: str, rule: str) -> str:
    """`rule` is a whole clause, such as "it must be text."."""
    return _WrongValue.of(Message("{name} is {value}; {rule}", name=name, value=value, rule=rule))


def whole_number_rule(low: int, high: int) -> str:
    return Message("it must be a whole number from {low} to {high}.", low=low, high=high)


def one_of_rule(words: Iterable[str]) -> str:
    return Message("it must be one of {names}.", names=", ".join(words))


@contextmanager
def from_a_file() -> Iterator[None]:
    """What is refused meanwhile also gives its field and its number as they stand in the file."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(_AboutFile.of(str(refusal)), field=refusal.field) from None

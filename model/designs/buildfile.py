"""The build file: one JSON format for saves, import, export, links and the presets."""

import json
from collections import Counter
from datetime import UTC, datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from model.designs.design import Design, check_part_count, free_id
from model.errors import Refusal, quote
from model.fields import Declared, Reference, as_word
from model.formats import kinds
from model.formats.migrations import HEADING, Steps, migrate
from model.formats.schema import Schema, Shape, Words, as_object, by_tag, list_of, record
from model.formats.wrong_values import THE_FILE, from_a_file
from model.language.messages import Message, joined
from model.parts import PART_TYPES, Ball, Part

FORMAT = kinds.BUILD
VERSION = 4
LARGEST_FILE = 1_000_000
MIGRATIONS: Steps = {2: dict, 3: dict}
"""Each version only adds kinds of part, and fields whose defaults are what the one before did."""
_MOST_FIELDS = 10_000
"""In one object. Pydantic would make an error of each."""
_LARGEST_REMEMBERED = 20_000
_JSON_FAULTS = (
    Message("Expecting value"),
    Message("Expecting ',' delimiter"),
    Message("Expecting ':' delimiter"),
    Message("Expecting property name enclosed in double quotes"),
    Message("Extra data"),
    Message("Invalid control character at"),
    Message("Unterminated string starting at"),
)
"""The usual ones, in the `json` module's own words, so that they are translated."""


@cache
def _file_schema() -> Schema:
    date = Annotated[str, Words(Message("it must be a date in quotes."))]
    return Schema(record({**HEADING, "savedAt": date, "design": dict}, optional=["savedAt"]))


@cache
def _design_schema() -> Schema:
    """A file's "design", or a bare design. Only a thing's type and place must be given."""

    def placed(kind: type[Part], fields: dict[str, Shape]) -> Shape:
        return Annotated[record(fields, optional=fields.keys() - {"type", "x", "y"}), Words(called=kind.owner_label)]

    ball = placed(Ball, {name: shape for name, shape in Ball.shapes().items() if name != "id"})
    kinds = (placed(kind, {"type": Literal[word], **kind.shapes()}) for word, kind in PART_TYPES.items())
    part = by_tag("type", *kinds, called=_part_called)
    design = {**Design.shapes(), "ball": ball | None, "parts": list_of(part, Part.noun)}
    return Schema(record(design, optional=design))


def _part_called(entry: dict[str, Any]) -> str | None:
    return joined((Part.noun, quote(entry["id"]))) if "id" in entry else None


def read(path: Path) -> Design:
    with path.open("rb") as file:
        return loads(file.read(LARGEST_FILE + 1))


def loads(content: bytes | str) -> Design:
    """The design in a build file, or a Refusal that names what is wrong with it."""
    kinds.refuse_other_kinds(content, FORMAT)
    if len(content) > LARGEST_FILE:
        raise Refusal("The file is over 1 MB, which is too large for a build file.")
    return from_file_data(parse_json(content), THE_FILE)


def from_file_data(given: object, what: str = Design.noun) -> Design:
    """A whole build file's data, or a bare design."""
    data = as_object(given, what)
    if data.keys() & {"format", "version", "design"}:
        data = migrate({"format": FORMAT, "version": VERSION} | data, FORMAT, VERSION, MIGRATIONS)
        data = _file_schema().read(data, THE_FILE)["design"]
    return from_data(data)


def reopened(own: str) -> Design:
    """`loads` for text that chainlab wrote. A class opens the same few again and again, so those are remembered."""
    return _remembered(own) if len(own) <= _LARGEST_REMEMBERED else loads(own)


_remembered = lru_cache(maxsize=128)(loads)


def dumps(design: Design, *, saved_at: datetime | None = None, indent: int | None = 2) -> str:
    stamp = {"savedAt": saved_at.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")} if saved_at else {}
    content = {"format": FORMAT, "version": VERSION, **stamp, "design": to_data(design)}
    return json.dumps(content, indent=indent, ensure_ascii=False) + "\n"


def to_data(design: Design) -> dict[str, Any]:
    """The bare design as JSON data, with every field spelt out."""
    parts = [{"id": part.id, "type": part.kind, **_plain(part)} for part in design.parts]
    ball = design.ball and {name: value for name, value in _plain(design.ball).items() if name != "id"}
    return {**_plain(design), "ball": ball, "parts": parts}


@from_a_file()
def from_data(data: object) -> Design:
    if isinstance(data, dict) and isinstance(data.get("parts"), list):
        data = data | {"parts": _spelt_out(data["parts"])}
    values = _design_schema().checked(data, Design.noun)
    if values.get("ball"):
        values["ball"] = Ball(**values["ball"])
    parts = [PART_TYPES[entry.pop("type")](**entry) for entry in values.pop("parts", ())]
    return Design(parts=parts, **values)


def parse_json(content: bytes | str) -> object:
    """JSON in any encoding that an editor saves it in, or a Refusal."""
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except Refusal:
        raise
    except json.JSONDecodeError as error:
        raise Refusal(
            "The file is not valid JSON at line {line}, column {column}: {reason}.",
            line=error.lineno,
            column=error.colno,
            reason=next((it for it in _JSON_FAULTS if it == error.msg), error.msg),
        ) from None
    except UnicodeDecodeError:
        raise Refusal("The file is not UTF-8 text. Save it as UTF-8 and try again.") from None
    except RecursionError:
        raise Refusal("The file is nested too deeply.") from None
    except ValueError:
        raise Refusal("The file holds a number with too many digits.") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values = dict(pairs)
    if len(values) < len(pairs):
        name = Counter(name for name, _ in pairs).most_common(1)[0][0]
        owner = _part_called(values) or THE_FILE
        raise Refusal("{owner}: the field {name} is given twice. Keep one.", owner=owner, name=quote(name))
    if len(values) > _MOST_FIELDS:
        raise Refusal(
            "The file holds an object of {number} fields, which is more than any that chainlab reads.",
            number=len(values),
        )
    return values


def _spelt_out(parts: list[Any]) -> list[Any]:
    """Unchecked parts, each with its type in lower case and an id to be called by. What is wrong is left as it is."""
    check_part_count(len(parts))
    used = {entry["id"] for entry in parts if isinstance(entry, dict) and isinstance(entry.get("id"), str)}

    def whole(entry: object) -> object:
        if not isinstance(entry, dict) or not (kind := as_word(entry.get("type"), PART_TYPES)):
            return entry
        if "id" not in entry:
            used.add(made := free_id(kind, used))
            return entry | {"type": kind, "id": made}
        return entry | {"type": kind}

    return [whole(entry) for entry in parts]


def _plain(thing: Declared) -> dict[str, object]:
    def written(value: object, is_reference: bool) -> object:
        if is_reference:
            return value or None
        if isinstance(value, tuple):
            return list(value)
        return int(value) if isinstance(value, float) and value.is_integer() else value

    own = {name: written(getattr(thing, name), isinstance(field, Reference)) for name, field in thing.fields().items()}
    given = thing.appearance.values() if isinstance(thing, Part) else {}
    return own | {name: it or None for name, it in given.items()}

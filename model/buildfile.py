"""The build file: one JSON format for saves, import, export, links and the presets."""

import json
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from model import filekinds
from model.design import Design, check_part_count, free_id
from model.errors import Refusal, quote
from model.fields import Declared, Reference, as_word, refuse_unknown
from model.migrations import Steps, migrate
from model.parts import PART_TYPES, Ball, Part

FORMAT = filekinds.BUILD
VERSION = 3
LARGEST_FILE = 1_000_000
MIGRATIONS: Steps = {2: dict}
"""Version 3 only adds kinds of part, and fields whose defaults are what version 2 did."""

_Thing = TypeVar("_Thing", bound=Part)


def read(path: Path) -> Design:
    with path.open("rb") as file:
        return loads(file.read(LARGEST_FILE + 1))


def loads(content: bytes | str) -> Design:
    """The design in a build file, or a Refusal that names what is wrong with it."""
    filekinds.refuse_other_kinds(content, FORMAT)
    if len(content) > LARGEST_FILE:
        raise Refusal("The file is over 1 MB, which is too large for a build file.")
    data = as_object(parse_json(content), "The file")
    if data.keys() & {"format", "version", "design"}:
        data = migrate({"format": FORMAT, "version": VERSION} | data, FORMAT, VERSION, MIGRATIONS)
        refuse_unknown(data, ("format", "version", "savedAt", "design"), "The file")
        if not isinstance(data.get("savedAt", ""), str):
            raise Refusal(f"The file: savedAt is {quote(data['savedAt'])}; it must be a date in quotes.")
        if "design" not in data:
            raise Refusal('The file has no "design".')
        return from_data(data["design"])
    return from_data(data)


def dumps(design: Design, *, saved_at: datetime | None = None, indent: int | None = 2) -> str:
    stamp = {"savedAt": saved_at.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")} if saved_at else {}
    content = {"format": FORMAT, "version": VERSION, **stamp, "design": to_data(design)}
    return json.dumps(content, indent=indent, ensure_ascii=False) + "\n"


def to_data(design: Design) -> dict[str, Any]:
    """The bare design as JSON data, with every field spelt out."""
    parts = [{"id": part.id, "type": part.kind, **_plain(part)} for part in design.parts]
    ball = design.ball and {name: value for name, value in _plain(design.ball).items() if name != "id"}
    return {**_plain(design), "ball": ball, "parts": parts}


def from_data(data: object) -> Design:
    values = dict(as_object(data, "The design"))
    refuse_unknown(values, Design.accepted(), "Design")
    if values.get("ball") is not None:
        ball = as_object(values["ball"], "Design: ball")
        refuse_unknown(ball, [name for name in Ball.accepted() if name != "id"], "Ball")
        values["ball"] = _placed(Ball, ball)
    values["parts"] = _parts(values.get("parts", []))
    return Design(**values)


def parse_json(content: bytes | str) -> object:
    """JSON in any encoding that an editor saves it in, or a Refusal."""
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except Refusal:
        raise
    except json.JSONDecodeError as error:
        raise Refusal(
            f"The file is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except UnicodeDecodeError:
        raise Refusal("The file is not UTF-8 text. Save it as UTF-8 and try again.") from None
    except RecursionError:
        raise Refusal("The file is nested too deeply.") from None
    except ValueError:
        raise Refusal("The file holds a number with too many digits.") from None


def as_object(data: object, what: str) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise Refusal(f"{what} is {quote(data)}; it must be an object in curly brackets.")
    return data


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values = dict(pairs)
    if len(values) < len(pairs):
        name = Counter(name for name, _ in pairs).most_common(1)[0][0]
        owner = f"Part {quote(values['id'])}" if "id" in values else "The file"
        raise Refusal(f"{owner}: the field {quote(name)} is given twice. Keep one.")
    return values


def _parts(data: object) -> list[Part]:
    if not isinstance(data, list):
        raise Refusal(f"Design: parts is {quote(data)}; it must be a list in square brackets.")
    check_part_count(len(data))
    entries = [as_object(entry, f"Part {number}") for number, entry in enumerate(data, 1)]
    used = {entry["id"] for entry in entries if isinstance(entry.get("id"), str)}
    parts = []
    for number, entry in enumerate(entries, 1):
        values = dict(entry)
        kind = as_word(values.pop("type", None), PART_TYPES)
        if kind is None:
            owner = f"Part {quote(entry['id'])}" if "id" in entry else f"Part {number}"
            found = quote(entry["type"]) if "type" in entry else "missing"
            raise Refusal(f"{owner}: type is {found}; it must be one of {', '.join(PART_TYPES)}.")
        if "id" not in values:
            values["id"] = free_id(kind, used)
            used.add(values["id"])
        parts.append(_placed(PART_TYPES[kind], values))
    return parts


def _placed(kind: type[_Thing], values: dict[str, Any]) -> _Thing:
    owner = kind.owner_label(values)
    refuse_unknown(values, kind.accepted(), owner)
    for name in ("x", "y"):
        if name not in values:
            raise Refusal(f"{owner}: {name} is missing; it must be {kind.fields()[name].allowed}.")
    return kind(**values)


def _plain(thing: Declared) -> dict[str, object]:
    def written(value: object, is_reference: bool) -> object:
        if is_reference:
            return value or None
        return int(value) if isinstance(value, float) and value.is_integer() else value

    return {name: written(getattr(thing, name), isinstance(field, Reference)) for name, field in thing.fields().items()}

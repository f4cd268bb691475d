"""Finding every message in the source. One that is not written out whole cannot be translated, and is a fault."""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from jinja2 import nodes

from translations import LESSON, part_context

PACKAGES = ("model", "presets", "learning", "dashboard")
_LESSON_TEXTS = {"title", "name", "note", "text", "prompt", "challenge", "ask", "choices", "topics"}
_LESSON_TEXTS |= {"aims", "mistakes", "scheme", "label"}
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_SCRIPT_CALL = re.compile(
    rf"(?<![\w.])(?:_\(\s*({_STRING})(?:,\s*\{{\s*context: ({_STRING}))?|plural\(\s*({_STRING}),\s*({_STRING}))"
)


class Found(NamedTuple):
    english: tuple[str | None, ...]
    """One text, or a singular and a plural. None is one that is put together as the program runs."""
    context: str = ""
    given: frozenset[str] = frozenset()
    """The slots that are filled where it stands, if that can be told."""


def messages_in(root: Path) -> Iterator[tuple[str, Found]]:
    """Each with its file."""
    readers = {".py": _in_python, ".html": _in_template, ".js": _in_script, ".json": _in_lesson}
    for file in (file for package in PACKAGES for file in sorted((root / package).rglob("*"))):
        if file.suffix in readers:
            for found in readers[file.suffix](file.read_text("utf-8")):
                yield file.relative_to(root).as_posix(), found


def _in_python(source: str) -> Iterator[Found]:
    for call in ast.walk(ast.parse(source)):
        name = getattr(call.func, "id", "") if isinstance(call, ast.Call) else ""
        if not (isinstance(call, ast.Call) and name in ("Message", "Plural", "Refusal")):
            continue
        english = tuple(str(it.value) if isinstance(it, ast.Constant) else None for it in call.args)
        is_glued = isinstance(call.args[0], ast.JoinedStr | ast.BinOp | ast.IfExp)
        if name == "Refusal" and not any(english) and not is_glued:
            continue  # It says nothing, or is given a message that was made elsewhere.
        named: dict[Any, Any] = {it.arg: it.value for it in call.keywords if (name, it.arg) != ("Refusal", "field")}
        context = named.pop("context").value if "context" in named else ""
        yield Found(english, context, frozenset(() if None in named else named))


def _in_template(source: str) -> Iterator[Found]:
    for call in jinja2.Environment().parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in ("_", "plural"):
            named: dict[str, Any] = {it.key: it.value for it in call.kwargs}
            context = named.pop("context").value if "context" in named else ""
            english = tuple(it.value if isinstance(it, nodes.Const) else None for it in call.args)
            yield Found(english, context, frozenset(() if call.dyn_kwargs else named))


def _in_script(source: str) -> Iterator[Found]:
    """ESLint sees to it that each is a plain string."""
    for call in _SCRIPT_CALL.finditer(source):
        text, context, one, several = (it and ast.literal_eval(it) for it in call.groups())
        yield Found((one, several) if one else (text,), context or "")


def _in_lesson(source: str) -> Iterator[Found]:
    def texts(data: object, field: str) -> Iterator[Found]:
        if isinstance(data, dict) and field in ("parts", "ball"):
            if data.get("label"):
                yield Found((data["label"],), part_context(data.get("id", "ball")))
        elif isinstance(data, dict):
            # A question's name is for formulas, and is the same in every language.
            said = {name: it for name, it in data.items() if (field, name) != ("questions", "name")}
            yield from (text for name, it in said.items() for text in texts(it, name))
        elif isinstance(data, list):
            yield from (text for it in data for text in texts(it, field))
        elif isinstance(data, str) and field in _LESSON_TEXTS:
            yield Found((data,), LESSON)

    return texts(json.loads(source), "")

"""Outside its own module, code reads what a part declares, and does not ask what kind it is."""

import ast
import re
from pathlib import Path

import pytest

from model.parts import PART_TYPES

ROOT = Path(__file__).parents[1]
CLASSES = {kind.__name__ for kind in PART_TYPES.values()}
WORD = rf"""["'](?P<kind>{"|".join(PART_TYPES)})(\.\w+)?["']"""
# An event's kind may be "goal" or "gate" too, and a force's "pin". In JavaScript a part has a `type`.
EVENT = r"(?<!event\.)(?<!what\.)(?<!force\.)"
ASKS = {
    ".py": rf"""({EVENT}\bkinds?|\["type"\])\)?( [=!]= |( not)? in |\.endswith)[(\[{{ ]*("[^"]*", )*{WORD}""",
    ".html": rf"""({EVENT}\bkind|\btype)( [=!]= |( not)? in [(\[]|", "eq", ){WORD}""",
    ".js": rf"\btype [=!]==? {WORD}",
}

ABOUT_ONE_KIND = {
    # The build file gives a design a ball of its own, apart from its list of parts.
    "model/designs/design.py": {"ball"},
    "model/designs/buildfile.py": {"ball"},
    "model/designs/edits.py": {"ball"},
    # These make parts: the ball of an empty board, and a block for each cart.
    "dashboard/builder/workbench/boards.py": {"ball"},
    "learning/carts/blocks.py": {"block"},
    # Each law of physics is that of one piece of apparatus.
    "learning/results/laws.py": {"ball", "gate", "pendulum", "pulley", "push", "spring"},
}


def kinds_named(source, suffix):
    found = {match["kind"] for match in re.finditer(ASKS[suffix], source)}
    for node in ast.walk(ast.parse(source)) if suffix == ".py" else ():
        if isinstance(node, ast.ImportFrom) and "parts" in (node.module or "").split("."):
            found |= {name.name.lower() for name in node.names if name.name in CLASSES}
    return found


def test_only_code_that_is_about_one_kind_names_it():
    files = (file for package in ("model", "learning", "presets", "dashboard") for file in (ROOT / package).rglob("*"))
    named = {
        file.relative_to(ROOT).as_posix(): kinds_named(file.read_text("utf-8"), file.suffix)
        for file in files
        if file.suffix in ASKS and not file.is_relative_to(ROOT / "model/parts")
    }
    assert {file: kinds for file, kinds in named.items() if kinds} == ABOUT_ONE_KIND


@pytest.mark.parametrize(
    ("source", "suffix"),
    [
        ("from model.parts import Part, Wheel", ".py"),
        ("from model.parts.wheel import Wheel as Motor", ".py"),
        ('part.kind == "wheel"', ".py"),
        ('part.kind not in ("other", "wheel")', ".py"),
        ('(part["id"], part["type"]) == ("a", "wheel")', ".py"),
        ('{% if thing.kind == "wheel" %}', ".html"),
        ('things.some(({ type }) => type === "wheel")', ".js"),
    ],
)
def test_each_way_of_asking_is_seen(source, suffix):
    assert kinds_named(source, suffix) == {"wheel"}

"""One name means one thing, and a module's name says whether it may know of the page."""

import ast
from collections import Counter
from pathlib import Path

from dashboard.server import features  # noqa: F401  (it loads every feature)
from dashboard.session.state import State

ROOT = Path(__file__).parents[1]


def test_no_two_public_classes_share_a_name():
    files = (file for package in ("model", "learning", "dashboard") for file in (ROOT / package).rglob("*.py"))
    nodes = (node for file in files for node in ast.parse(file.read_bytes()).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef) and node.name[0] != "_")
    assert len(names) > 300 and [name for name, count in names.items() if count > 1] == []


def test_no_state_lies_where_import_linter_lets_panel_in():
    states = State.__subclasses__()
    for state in states:
        states += state.__subclasses__()
    modules = {state.__module__ for state in states if state.__module__.startswith("dashboard.")}
    allowed_panel = {"ui", "server", "views", "figures"}
    assert len(modules) > 40 and [name for name in modules if allowed_panel & {*name.split(".")}] == []

"""The manual agrees with the product."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

from model.designs import buildfile
from model.designs.design import Design
from model.parts import PART_TYPES, Moving

ROOT = Path(__file__).parents[1]
REFERENCE = (ROOT / "docs/reference/build-file.md").read_text(encoding="utf-8")


def field_table():
    lines = ["| Of | Field | Allowed | Default | Meaning |", "|---|---|---|---|---|"]
    for name, kind in {"design": Design, **PART_TYPES, "any that moves": Moving}.items():
        place = re.search(r"x, y is (.*)\.", kind.__doc__ or "")
        lines += [f"| {name} | `x`, `y` | on the board | | {place[1].capitalize()}. |"] if place else []
        for field, declared in kind.fields().items():
            if field not in ("x", "y", "id", *(Moving.fields() if kind is not Moving else ())):
                allowed = declared.rule.removeprefix("it must be ").removeprefix("a number from ").removesuffix(".")
                default, spelt = declared.default, {"": "null", None: "null", False: "false", (): "[]"}
                default = f"{default:g}" if isinstance(default, float) else spelt.get(default, default)
                unset = (
                    f" Null means “{declared.none}”." if getattr(declared, "none", "") and field != "waits_for" else ""
                )
                lines.append(f"| {name} | `{field}` | {allowed} | {default} | {declared.doc}{unset} |")
    return "\n".join(lines)


def test_the_table_of_fields_is_the_one_that_the_declarations_give():
    assert field_table() in REFERENCE, f"Put this in docs/reference/build-file.md:\n{field_table()}"


def test_the_example_build_file_opens():
    assert buildfile.loads(re.search(r"```json\n(.*?)```", REFERENCE, re.DOTALL)[1]).name == "One ramp"


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda page: page.stem
)
def test_links_lead_to_pages_and_headings_that_exist(page):
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


@pytest.mark.parametrize(
    "module",
    [
        ".".join(file.relative_to(ROOT).with_suffix("").parts)
        for package in ("model", "learning", "dashboard")
        for file in sorted((ROOT / package).rglob("*.py"))
        if b">>> " in file.read_bytes()
    ],
)
def test_the_examples_in_docstrings_run(module):
    result = doctest.testmod(import_module(module))
    assert result.attempted > 0 and result.failed == 0

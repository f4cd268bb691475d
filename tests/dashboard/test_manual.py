"""The manual's example of a view works as it says."""

import re
from pathlib import Path

import jinja2
import pytest

from dashboard.server import features
from dashboard.ui.templates import templates
from tests.dashboard.driver import Refused

MANUAL = (Path(__file__).parents[2] / "docs/developing/architecture.md").read_text(encoding="utf-8")


async def test_the_example_view_keeps_its_notes_through_a_restart(world, monkeypatch):
    example = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)), example)
    own = jinja2.DictLoader({"analysis/notes/notes.html": re.search(r"```html\n(.*?)```", MANUAL, re.DOTALL)[1]})
    monkeypatch.setattr(templates, "loader", jinja2.ChoiceLoader([own, templates.loader]))
    lab = features.LAB | {"analysis/notes": [example["NotesView"]]}

    page = await world.page(lab, shown=["notes"])
    await page.enter("notes", "text", "Steep. ")
    with pytest.raises(Refused, match="Run your machine first"):
        await page.press("notes", "add_time")
    await page.send("board", do="run")
    await page.press("notes", "add_time")
    seconds = page.board("run")["duration"]

    await world.restart()
    page = await world.page(lab, shown=["notes"])
    assert f'data-value="Steep. It ran for {seconds:.2f} s."' in page.html("notes")

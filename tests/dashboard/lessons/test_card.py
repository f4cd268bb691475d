import pytest

import presets
from dashboard.builder.workbench.state import Workbench
from learning.guidance import guide
from learning.lessons.library import starter_step
from model.simulate import simulate


@pytest.mark.parametrize("name", presets.NAMES)
@pytest.mark.usefixtures("pixels")
async def test_each_starter_asks_its_question_and_tells_its_run(world, name):
    page, design = await world.page(), presets.load(name)
    page.session.state(Workbench).open(design, name)
    await page.send("board", do="run")
    await page.settled()
    assert starter_step(name).title in page.text("lesson")
    told = [(sentence["t"], sentence["text"]) for sentence in page.board("story")["sentences"]]
    assert told == [(sentence.t, sentence.text) for sentence in guide(simulate(design)).sentences]

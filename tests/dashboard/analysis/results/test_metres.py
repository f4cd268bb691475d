"""One setting shows everything in metres."""

import csv
import json
import re
from pathlib import Path

import pytest

import presets
from dashboard.analysis.report.state import Report
from dashboard.builder.board.story import story_of
from dashboard.builder.editor.state import PartEditor
from dashboard.builder.workbench.state import Workbench
from dashboard.cli.main import main
from dashboard.server import features
from dashboard.session.units import UnitsSetting
from learning.lessons.library import starter_step
from model.language.reader import Reader
from model.simulate import simulate
from model.units import METRES
from tests.dashboard.pupils import pupil_page
from tests.dashboard.teacher.helpers import exported, teacher_page
from tests.model.random_scenes import random_scene

PIXELS = re.compile(r".{0,40}(?:(?<![a-z])px\d?(?![a-z;])|\d balls\b|\(balls).{0,20}")


@pytest.mark.parametrize("seed", [*presets.NAMES, *range(15)])
def test_no_guidance_speaks_of_pixels(seed):
    design = presets.load(seed) if seed in presets.NAMES else random_scene(seed, most=8).replace(seconds=3)
    story = story_of(simulate(design), starter_step(seed), Reader(units=METRES))
    assert story["sentences"] and PIXELS.findall(str(story)) == []


async def test_no_view_report_or_table_speaks_of_pixels(world):
    mounts = [view.mount for views in features.LAB.values() for view in views if view.mount != "settings"]
    page = await world.page(shown=mounts)
    page.session.state(UnitsSetting).chosen = "metres"
    bench = page.session.state(Workbench)
    bench.open(presets.load("motor-powered-delivery"), "motor-powered-delivery")
    for x in (150.0, 170.0):
        await page.send("board", do="adjust", target="ball", values={"x": x})
        await page.send("board", do="run")
        await page.press("keeping", "keep")
    await page.send("board", do="select", selection=["wheel-1"], editor="selection")
    await page.settled()
    report = (await page.session.state(Report).file())[1].partition("</style>")[2]
    said = [*map(page.text, mounts), re.sub("<[^>]*>", " ", report)]
    assert [found for text in said for found in PIXELS.findall(text)] == []
    await page.press("comparison", "download_csv")
    assert PIXELS.findall(str([exported(page, name)[:3] for name in ("runs.csv", "samples.csv", "events.csv")])) == []


async def test_typed_values_are_in_the_setting_unless_they_carry_a_unit_and_files_stay_in_pixels(world):
    page = await world.page()
    page.session.state(UnitsSetting).chosen = "metres"
    await page.send("board", do="select", selection=["ball"], editor="selection")
    editor = page.session.state(PartEditor)
    for path, text in (("ball.x", "1.5"), ("ball.radius", "120 mm"), ("ball.mass", "250 g")):
        editor.enter(path, text)
    editor.apply()
    editor.choose_gravity("Jupiter")
    stored = json.loads(editor.bench.history.present.build)["design"]
    assert [stored["gravity"], *(stored["ball"][name] for name in ("x", "radius", "mass"))] == [2479, 150, 12, 0.25]


async def test_the_teachers_choice_comes_first_while_it_lasts(world):
    pupil, teacher = await pupil_page(world, "Zoe"), await teacher_page(world)
    for chosen, shown in (("pixels", "pixels"), ("", "metres")):
        await teacher.enter("class", "set_units", chosen)
        await pupil.until(lambda shown=shown: pupil.board("units") == shown)


def test_the_command_line_writes_metres_when_asked(tmp_path, capsys):
    def samples(*flags):
        main(["run", "marble-delivery", "--energy", "--csv", str(tmp_path / str(len(flags))), *flags])
        return list(csv.DictReader(Path(tmp_path, str(len(flags)), "samples.csv").read_text("utf-8-sig").splitlines()))

    in_pixels = samples()[60]
    capsys.readouterr()
    in_metres = samples("--si")[60]
    assert PIXELS.findall(capsys.readouterr().out + str(in_metres)) == []
    for own, si, size in (
        ("x_px", "x_m", 100),
        ("speed_px_per_s", "speed_m_per_s", 100),
        ("energy_ball_kinetic_px2_per_s2", "energy_ball_kinetic_J", 1e4),
    ):
        assert float(in_metres[si]) == pytest.approx(float(in_pixels[own]) / size)

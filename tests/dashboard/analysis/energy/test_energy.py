import csv
import io
import zipfile

import numpy as np
import pytest

import presets
from dashboard.analysis.energy.state import Energy, account_of
from dashboard.analysis.energy.views import DetailView
from dashboard.builder.workbench.state import Workbench
from dashboard.session.units import UnitsSetting
from model.designs import edits
from model.engine.pack import STORES
from model.parts import Ball, Bell, Gear, Spring
from model.simulate import simulate
from tests.model.runs.joined import every_source
from tests.model.scenes import scene

DROP = scene(Ball(x=500, y=366))
"""A ball dropped 200 px under g = 500 starts with 100,000, and at rest has lost it all in impacts."""


def test_the_account_shows_every_kind_that_holds_energy_and_adds_up():
    design = presets.load("grand-machine").with_things(
        Gear(id="gear-1", x=970, y=30, radius=20, speed=5, torque=1000), Bell(id="bell-1", x=120, y=5)
    )
    shown = account_of(simulate(design, energy=True)).lines
    assert {line.kind.split()[0].lower() for line in shown if line.kind} == set(STORES)
    assert len({(line.colour, line.dash) for line in shown}) == len(shown)
    total = sum(-line.values if "motors" in line.label else line.values for line in shown)
    assert np.ptp(total) <= 1e-6 * total[0]


def test_lines_that_stay_at_zero_are_left_out():
    shown = account_of(simulate(DROP, energy=True)).lines
    assert [line.label for line in shown] == ["Ball: kinetic", "Ball: potential", "Lost in impacts", "Remainder"]


async def test_the_account_is_worked_out_only_while_its_tab_shows_and_is_never_of_another_run(world):
    page = await world.page()
    bench, energy = page.session.state(Workbench), page.session.state(Energy)

    async def after(action):
        await action
        await page.settled()
        return energy.account

    def showing(*mounts):
        return page.send("frame", do="shown", mounts=list(mounts), used=["energy"])

    bench.open(DROP)
    assert await after(bench.start()) is None
    first = await after(showing("energy"))
    assert first.lines[1].values[0] == pytest.approx(100_000)
    bench.change(DROP.replace(name="Renamed"))
    assert await after(showing()) is first
    bench.change(DROP.replace(gravity=250))
    assert await after(bench.start()) is None
    assert (await after(showing("energy"))).lines[1].values[0] == pytest.approx(50_000)
    bench.reset()
    await page.settled()
    assert page.params["stores"]["stores"] == b""


@pytest.mark.usefixtures("pixels")
async def test_a_name_charts_its_lines_alone_at_their_own_scale(world):
    page = await world.page(shown=["energy", "energy-detail"])
    page.session.state(Workbench).open(DROP)
    await page.session.state(Workbench).start()
    await page.settled()
    plot = page.page.view(DetailView).figure.plot
    await page.press("energy-detail", "chart_alone", -1)
    assert plot.renderers[0].view.filter.indices == [3] and plot.y_range.end < 100
    await page.press("energy-detail", "chart_alone", -1)
    assert plot.renderers[0].view.filter.indices == [0, 1, 2, 3] and plot.y_range.end > 100_000


async def test_the_rounding_of_a_cart_at_rest_does_not_fill_the_chart(world):
    page = await world.page(shown=["energy", "energy-detail"])
    page.session.state(Workbench).open(edits.add(scene(None), "block", [(500, 547)], entry=2).design)
    await page.session.state(Workbench).start()
    await page.settled()
    for row in range(len(page.session.state(Energy).account.lines)):
        await page.press("energy-detail", "chart_alone", row)
        assert page.page.view(DetailView).figure.plot.y_range.end > 0.001


@pytest.mark.usefixtures("pixels")
async def test_the_csv_runs_the_design_if_need_be_and_has_the_energy(world):
    page = await world.page(shown=["energy", "energy-detail"])
    page.session.state(Workbench).open(DROP)
    await page.press("energy-detail", "download_csv")
    samples = zipfile.ZipFile(io.BytesIO(page.files[0][1])).read("samples.csv").decode("utf-8-sig")
    *_, last = csv.DictReader(io.StringIO(samples))
    assert float(last["energy_impact_loss_px2_per_s2"]) == pytest.approx(100_000)


async def test_a_drop_reads_in_joules_to_four_figures_in_the_readers_language(world):
    page = await world.page(shown=["energy", "energy-detail"], page_language="de", decimal_mark=",")
    page.session.state(UnitsSetting).chosen = "metres"
    page.session.state(Workbench).open(DROP.replace(gravity=981))
    await page.session.state(Workbench).start()
    await page.settled()
    account, plot = page.session.state(Energy).shown, page.page.view(DetailView).figure.plot
    assert (f"{account.stores.height[0]:.{account.decimals}f}", page.params["stores"]["unit"]) == ("19.62", "(J)")
    assert (plot.xaxis.axis_label, plot.yaxis.axis_label) == ("Zeit (s)", "Energie (J)")
    assert plot.renderers[0].data_source.data["label"][0] == "Kugel: kinetisch"
    assert "$snap_y{0.00} bei $snap_x{0.00} s" in plot.select_one({"name": "hover"}).tooltips


def test_each_source_and_loss_has_a_line_that_looks_like_no_other():
    design = every_source().with_things(Spring(id="spring-1", x=650, y=580, squeeze=10))
    account = account_of(simulate(design, energy=True))
    labels = {line.label for line in account.lines}
    assert labels >= {"Gear × 2: kinetic", "Coil 1: potential", "Lost to drag"}
    assert labels >= {f"Put in by {it}" for it in ("motors", "pushes", "fans", "upthrust")}
    assert len({(line.colour, line.dash) for line in account.lines}) == len(labels)
    total = sum(-line.values if line.label.startswith("Put in") else line.values for line in account.lines)
    assert np.ptp(total) <= 1e-6 * total[0]

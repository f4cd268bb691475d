"""A classroom's address is plain HTTP and not localhost. There Chromium holds most kinds of file back as insecure."""

import csv
import io
import json
import os
import shutil
import socket
import time

import pytest
from playwright.sync_api import expect

import presets
from learning.traces import tracefile
from model.designs import buildfile
from tests.browser import cart_page
from tests.browser.classroom import join, run_and_keep
from tests.browser.harness import NO_GPU, Server, visit
from tests.browser.workbench_page import press_tool

HOST = socket.gethostname()


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "downloads").mkdir()
    return folder


@pytest.fixture
def pupil(playwright, tmp_path, folder):
    """Playwright would take the downloads and allow pop-ups, which hides all that is tested here."""
    (preferences := tmp_path / "profile/Default/Preferences").parent.mkdir(parents=True)
    preferences.write_text(json.dumps({"download": {"default_directory": str(folder)}}))
    errors = []
    with (
        Server("--classroom") as server,
        playwright.chromium.launch_persistent_context(
            tmp_path / "profile",
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
            channel="chromium",
            args=[*NO_GPU, "--no-proxy-server", f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"],
            ignore_default_args=["--disable-popup-blocking"],
        ) as context,
    ):
        context.on("weberror", lambda error: errors.append(error.error.stack))
        page = visit(context, f"http://{HOST}:{server.port}/?code={server.code}")
        context.new_cdp_session(page).send("Browser.setDownloadBehavior", {"behavior": "default"})
        assert not page.evaluate("isSecureContext")
        yield join(page, "Sam")
        assert errors == [] and "Traceback" not in server.output, server.output


def given(button):
    with button.page.expect_download() as download:
        button.click()
    return download.value.suggested_filename


def arrival(page, folder, pattern):
    deadline = time.monotonic() + 60
    while not (found := [file for file in folder.glob(pattern) if file.stat().st_size]):
        assert time.monotonic() < deadline, f"{pattern} is not among {list(folder.iterdir())}"
        page.wait_for_timeout(50)
    return found[0]


def test_what_is_said_to_be_downloaded_arrives_and_the_report_opens_in_a_tab(pupil, folder):
    notices, tables = pupil.locator("#notices"), pupil.locator("#table-files")

    def saved(button):
        name = given(button)
        expect(notices).to_contain_text(f"Downloaded {name}.")
        file = arrival(pupil, folder, name)
        text = file.read_text(encoding="utf-8-sig")
        file.unlink()
        return text

    def rows(button):
        return list(csv.DictReader(io.StringIO(saved(button))))

    def held(button):
        name = given(button)
        expect(notices).to_contain_text(f"may ask whether to keep {name}.")
        expect(notices).not_to_contain_text(f"Downloaded {name}")
        arrival(pupil, folder, "Unconfirmed*").unlink()
        assert not (folder / name).exists()

    def every_table(selector):
        pupil.click(selector)
        expect(tables).to_be_visible()
        return {it.inner_text(): rows(it) for it in tables.get_by_role("button", name=".csv").all()}

    run_and_keep(pupil, "It will roll")
    of_run = every_table("#download-csv")
    assert of_run["runs.csv"][0]["prediction"] == "It will roll"
    held(tables.get_by_role("button", name="workbook"))
    pupil.keyboard.press("Escape")

    press_tool(pupil, "save-video")
    expect(pupil.locator("#finish-video")).to_be_enabled()
    pupil.wait_for_function("parseFloat(document.querySelector('#readout-time').textContent) > 1")
    assert arrival(pupil, folder, given(pupil.locator("#finish-video"))).suffix in (".mp4", ".webm")

    pupil.click("#energy-tab")
    pupil.get_by_text("Detailed chart").click()
    assert any(column.startswith("energy_") for column in every_table("#energy-csv")["samples.csv"][0])
    pupil.keyboard.press("Escape")

    pupil.click("#open-comparison")
    assert of_run.keys() <= every_table("#traces-csv").keys()
    pupil.keyboard.press("Escape")
    [trace] = tracefile.loads(saved(pupil.locator("#export-traces")))
    assert trace.prediction == "It will roll"

    pupil.click("#open-report")
    held(pupil.locator("#save-report"))
    with pupil.expect_popup() as opening:
        pupil.click("#print-report")
    expect(opening.value.locator("body")).to_contain_text("It will roll")
    expect(opening.value.get_by_role("button", name="Print")).to_be_visible()
    opening.value.close()

    pupil.click("#open-builds")
    assert buildfile.loads(saved(pupil.locator("#export-build"))) == presets.load("marble-delivery")
    pupil.keyboard.press("Escape")

    pupil.click("#whatif-tab")
    for axis in ("across", "up"):
        pupil.fill(f"#map-{axis} [name=count]", "2")
    pupil.click("#map-make")
    expect(pupil.locator("#map-status")).to_have_text("4 runs.")
    assert len(rows(pupil.locator("#map-csv"))) == 4
    picture = given(pupil.locator("#map-frame").get_by_role("button", name="Save as a picture"))
    assert arrival(pupil, folder, picture).read_bytes().startswith(b"\x89PNG")

    pupil.click("#table-test-tab")
    pupil.click("#test-form .primary")
    expect(pupil.locator("#test-share")).to_contain_text("of 200 copies", timeout=120_000)
    assert "breaks.csv" in every_table("#test-csv")
    pupil.keyboard.press("Escape")

    pupil.click("#carts-tab")
    cart_page.keep(pupil, "A stops")
    assert [row["prediction"] for row in rows(pupil.locator("#cart-csv"))] == ["A stops"]
    assert len(json.loads(saved(pupil.locator("#cart-export")))["trials"]) == 1

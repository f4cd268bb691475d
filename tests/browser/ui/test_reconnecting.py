"""A pupil's page through a Wi-Fi drop, a long sleep and a server restart."""

import select
import socket
import socketserver
import sys
import threading
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import carry_on, hand_in, join, run_and_keep, sign_in
from tests.browser.harness import Server, new_context, visit, wait_until_connected


class WiFi(socketserver.ThreadingTCPServer):
    """A relay on loopback. Once dropped, the connections that it had stay open and carry nothing, as real ones do."""

    daemon_threads = True
    block_on_close = False
    request_queue_size = 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), None)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self._port, self.up, self._drops = server.port, True, 0
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def drop(self):
        self.up, self._drops = False, self._drops + 1

    def finish_request(self, page, _address):
        drops, is_websocket = self._drops, False
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._port)) as server:
            while self.up or is_websocket:
                source = select.select([page, server], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                is_websocket = is_websocket or data.startswith(b"HTTP/1.1 101")
                if drops == self._drops:
                    (server if source is page else page).sendall(data)
                elif not is_websocket:
                    return


@pytest.fixture
def server():
    with Server("--classroom") as running:
        yield running
        assert "Traceback" not in running.output, running.output


@pytest.fixture
def context(browser):
    """Failed requests are logged as errors, and here they are meant to fail; a script's own errors still count."""
    with new_context(browser) as made:
        crashes = []
        made.on("weberror", lambda error: crashes.append(error.error.stack))
        yield made
        assert crashes == []


def at_work(context, url, server):
    page = join(visit(context, url), "Sam", server.code)
    page.evaluate("location.hash = 'starter=missing-link'")
    expect(page.locator("#machine-name")).to_have_text("The missing link")
    run_and_keep(page, "It stops")
    page.locator("#comparison-tab").click()
    page.evaluate("window.samePage = true")
    return page


def assert_all_is_back(page):
    wait_until_connected(page)
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#pupil-badge")).to_have_text("Sam")
    expect(page.locator("#machine-name")).to_have_text("The missing link")
    expect(page.locator("#comparison")).to_contain_text("It stops")
    expect(page.locator("#join")).to_be_hidden()


def test_a_wifi_drop_is_told_truthfully_and_gives_no_receipt(context, server):
    with WiFi(server) as wifi:
        context.clock.install()
        page = at_work(context, wifi.url, server)
        page.locator("#lesson [data-hand-in]").click()
        page.locator("#hand-in-conclusion").fill("The gap is too wide")
        wifi.drop()
        page.locator("#hand-in-send").click()
        expect(page.locator("#offline")).to_contain_text("not answering", timeout=60_000)
        context.clock.fast_forward(20_000)
        expect(page.locator("#offline")).to_contain_text("No connection")
        expect(page.locator("#notices")).to_contain_text("No receipt")
        expect(page.locator("#receipts")).to_have_count(0)
        wifi.up = True
        assert_all_is_back(page)
        page.locator("#hand-in-send").click()
        expect(page.locator("#receipts li")).to_contain_text(["Receipt 1"])
        page.keyboard.press("Escape")
        page.click("#open-my-work")
        expect(page.locator("#my-work .receipt")).to_contain_text("The gap is too wide")
        assert page.evaluate("window.samePage")
        wifi.shutdown()


def test_a_tablet_that_slept_for_twenty_minutes_comes_back(context, server):
    with WiFi(server) as wifi:
        context.clock.install()
        page = at_work(context, wifi.url, server)
        wifi.drop()
        wifi.up = True
        with page.expect_event("load"):
            context.clock.fast_forward("20:00")
        wait_until_connected(page)
        carry_on(page, "Sam")  # after so long, it may be in other hands
        page.locator("#comparison-tab").click()
        assert_all_is_back(page)
        hand_in(page)
        page.reload()  # as when the tablet has thrown the tab away meanwhile
        wait_until_connected(page)
        carry_on(page, "Sam")  # the faked clock hides that this was a reload
        page.locator("#comparison-tab").click()
        assert_all_is_back(page)
        page.locator("#lesson [data-hand-in]").click()
        expect(page.locator("#receipts li")).to_contain_text(["Receipt 1"])
        wifi.shutdown()


def test_pupil_and_teacher_carry_on_after_a_restart(context, server):
    teacher = sign_in(visit(context, server.url), server)
    teacher.click("#inviting-tab")
    page = at_work(context, server.url, server)
    for button in ("Pupils and passes", "Add a class list"):
        teacher.get_by_role("button", name=button).click()
    teacher.fill("#pasted-names", "Ada\nBen")
    page.click("#open-builds")
    page.fill("#save-name", "Half a na")
    expect(teacher.locator("#add-pupils")).to_have_text("Add 2 pupils")
    expect(page.locator("#save-name")).to_have_attribute("data-value", "Half a na")
    server.stop()
    expect(page.locator("#offline")).to_contain_text("No connection")
    with Server("--classroom", port=server.port, data=server.data) as restarted:
        assert (restarted.code, restarted.secret) == (server.code, server.secret)
        assert_all_is_back(page)
        page.click("#save-form button")
        expect(page.locator("#saved-builds")).to_contain_text("Half a na")
        page.keyboard.press("Escape")
        hand_in(page)
        wait_until_connected(teacher)
        teacher.click("#add-pupils")
        expect(teacher.locator("#add-pupils")).to_be_hidden()
        teacher.keyboard.press("Escape")
        teacher.click("#class-marking-tab")
        expect(teacher.locator("#tally")).to_contain_text("1 hand-in from 1 of 3 pupils")
        assert page.evaluate("window.samePage")
    (server.data / "teacher-secret.txt").unlink()
    with Server("--classroom", port=server.port, data=server.data):
        expect(teacher.locator("#offline")).to_contain_text("signed out")


def test_a_page_that_was_open_through_an_upgrade_asks_to_be_reloaded(browser, tmp_path):
    upgraded = (
        "from dashboard.cli.main import main; from dashboard.ui import assets; before = assets.scripts;"
        "assets.scripts = lambda: before() + b'// A later release'; main()"
    )
    with Server(data=tmp_path) as server:
        page = visit(new_context(browser), server.url)
    with Server(data=tmp_path, port=server.port, command=(sys.executable, "-c", upgraded)):
        expect(page.locator("#offline")).to_have_text("chainlab has been updated. Reload this page.")
        expect(page.locator("html")).to_have_attribute("data-connection", "offline")
        page.reload()
        wait_until_connected(page)
        expect(page.locator("#offline")).to_be_hidden()
    page.context.close()

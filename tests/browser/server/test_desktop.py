"""`chainlab` with no arguments. 127.0.0.2 stands for this computer's address on the school's network."""

import socket
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from dashboard.server.secret import TeacherSecret
from tests.browser.desktop import DesktopStart
from tests.browser.harness import new_context, visit, wait_until_connected


def answers(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def test_a_teacher_starts_it_twice_hosts_a_class_and_quits(tmp_path, context):
    with DesktopStart(tmp_path) as first:
        teacher = visit(context, link := first.opened())
        port = first.port
        expect(teacher.locator("#got-through")).to_contain_text("Only this computer")
        expect(teacher.locator("#invitation")).to_be_hidden()
        assert not answers("127.0.0.2", port)
        with pytest.raises(HTTPError, match="403"):
            urlopen(link)

        with DesktopStart(tmp_path) as second:
            other_tab = visit(context, second.opened())
            assert second.process.wait(60) == 0 and second.port == port

        teacher.get_by_role("switch", name="Host a class").check()
        expect(other_tab.get_by_role("switch", name="Host a class")).to_be_checked()
        assert teacher.request.get(f"http://127.0.0.1:{port}/").ok
        expect(teacher.locator("#got-through")).to_contain_text("No other device")
        expect(teacher.locator("#firewall")).to_contain_text(f"TCP port {port}.")
        for _ in range(2):
            assert teacher.request.get(f"http://127.0.0.2:{port}/").ok
        expect(teacher.locator("#got-through")).to_have_text("1 other device has got through.")

        with socket.create_connection(("127.0.0.2", port), timeout=3) as pupil:
            pupil.sendall(b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert b"200 OK" in pupil.recv(1000)
            other_tab.get_by_role("switch", name="Host a class").uncheck()
            assert pupil.recv(1000) == b""
        expect(teacher.locator("#got-through")).to_contain_text("Only this computer")
        assert not answers("127.0.0.2", port)

        with socket.create_server(("127.0.0.2", port)):
            teacher.get_by_role("switch", name="Host a class").click()
            expect(teacher.locator("#notices")).to_contain_text(f"Another program is using port {port}")
            expect(teacher.get_by_role("switch", name="Host a class")).not_to_be_checked()
        assert answers("127.0.0.1", port)

        other_tab.close()
        teacher.locator("#sign-out button").click()
        expect(teacher.locator("main")).to_contain_text("To sign in or to quit, start it again")
        context.problems.remove(next(it for it in context.problems if "403" in it))
        teacher.goto(TeacherSecret(first.data).sign_in_link(f"http://127.0.0.1:{port}/"))
        wait_until_connected(teacher)
        teacher.set_viewport_size({"width": 390, "height": 844})
        for control in teacher.locator(".masthead :is([role=tab], #quit)").all():
            expect(control).to_be_in_viewport(ratio=0.99)
        teacher.locator("#quit").click()
        teacher.locator("#really-quit").click()
        expect(teacher.get_by_role("heading", name="chainlab has stopped")).to_be_visible()
        teacher.close()
        assert first.process.wait(60) == 0
        assert first.log.read_text() == ""


@pytest.fixture
def context(browser):
    with new_context(browser) as context:
        yield context
    assert context.problems == []


def test_a_failure_to_start_is_shown_in_words_with_the_place_of_the_log(tmp_path):
    (data := tmp_path / "share/chainlab").mkdir(parents=True)
    (data / "classes.sqlite").write_text("<b>not a database</b>" * 100)
    with DesktopStart(tmp_path) as start:
        page = urlopen(start.opened()).read().decode()
        assert start.process.wait(60) == 2
    assert "chainlab could not start" in page and "classes.sqlite" in page and str(start.log) in page
    assert "classes.sqlite" in start.log.read_text() and "Traceback" not in page
    assert "unzip a backup" in page and "--data" not in page, "A teacher with no terminal can follow the advice."


def test_a_failure_is_shown_in_german_when_every_compiled_library_is_blocked(tmp_path):
    blocking = """
import importlib.machinery
def blocked(loader, spec, load=importlib.machinery.ExtensionFileLoader.create_module):
    if "site-packages" in spec.origin:
        raise ImportError("blocked by a policy")
    return load(loader, spec)
importlib.machinery.ExtensionFileLoader.create_module = blocked
import dashboard.__main__
"""
    with DesktopStart(tmp_path, (sys.executable, "-c", blocking)) as start:
        page = urlopen(Request(start.opened(), headers={"Accept-Language": "de-AT"})).read().decode()
        assert start.process.wait(60) == 2
    assert '<html lang="de">' in page and "blocked by a policy" in page and page.count("<p") == 3

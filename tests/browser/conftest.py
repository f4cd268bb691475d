import secrets
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import DESKTOP, NO_GPU, SOFTWARE_WEBGL, Server, chromium, new_context, visit

expect.set_options(timeout=20_000)
UNOPTIMISED = "--js-flags=--no-maglev --max-optimized-bytecode-size=0"
"""A test's page is closed before V8's optimising compilers have saved what they cost."""


@pytest.fixture(scope="session")
def own_computer():
    with Server(command=(sys.executable, "-m", "tests.browser.many_owners")) as running:
        yield running
        assert "Traceback" not in running.output, running.output


@pytest.fixture
def server(own_computer):
    """One server for many tests, whose owner has done no work at the start of each."""
    (own_computer.data / "owner.txt").write_text(secrets.token_hex())
    return own_computer


@pytest.fixture
def pixels(server):
    """Its owner has chosen pixels, the unit of the model's own numbers."""
    (server.data / "owner.txt").write_text(f"pixels {secrets.token_hex()}")


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    with chromium(playwright, [*NO_GPU, UNOPTIMISED]) as launched:
        yield launched


@pytest.fixture
def open_page(server, browser):
    """Open the page in a fresh profile. A console error or a request to another host fails the test."""
    contexts = []

    def open_at(path="", *, size=DESKTOP, server=server, browser=browser, init_script=None, **context_options):
        contexts.append(new_context(browser, size, **context_options))
        if init_script:
            contexts[-1].add_init_script(init_script)
        return visit(contexts[-1], server.url + path)

    yield open_at
    problems = [problem for context in contexts for problem in context.problems]
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture(scope="session")
def webgl_browser(playwright):
    with chromium(playwright, SOFTWARE_WEBGL) as launched:
        yield launched


@pytest.fixture
def own_server():
    """At the shared one, nobody may write lessons."""
    with Server() as server:
        yield server

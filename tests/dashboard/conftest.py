import asyncio
import inspect
from concurrent.futures import ThreadPoolExecutor

import pytest

from dashboard.session.session import Session
from tests.browser.harness import Server, choose_pixels
from tests.dashboard.world import World


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Run an `async def` test on a thread of its own: Playwright keeps an event loop going on the main one."""
    if not inspect.iscoroutinefunction(test := pyfuncitem.obj):
        return None

    async def tested():
        try:
            await test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters})
        finally:
            if "world" in pyfuncitem.funcargs:
                await pyfuncitem.funcargs["world"].close()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, tested()).result()
    return True


@pytest.fixture
def world(tmp_path, caplog):
    """For an `async def` test. A fault that a page only logs fails the test."""
    yield World(tmp_path / "data")
    assert [record for record in caplog.get_records("call") if record.exc_info] == []


@pytest.fixture(scope="module")
def classroom():
    with Server("--classroom") as server:
        yield server
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def pixels(monkeypatch):
    """Everyone who has made no choice of units chooses pixels, the unit of the model's own numbers."""
    identify = Session.identify

    async def identify_and_choose(session, person_id):
        await identify(session, person_id)
        choose_pixels(session)

    monkeypatch.setattr(Session, "identify", identify_and_choose)


@pytest.fixture(autouse=True)
def seeds(monkeypatch):
    """Every pupil gets the hidden values that are on a lesson's board, unless a test overrides this."""
    monkeypatch.setattr("dashboard.storage.notebooks.new_seed", lambda: "")

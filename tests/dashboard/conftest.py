import inspect

import pytest

from tests.browser.classroom import meanwhile
from tests.browser.harness import Server


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Run an `async def` test on a thread of its own: Playwright keeps an event loop going on the main one."""
    if not inspect.iscoroutinefunction(test := pyfuncitem.obj):
        return None
    meanwhile(test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}))
    return True


@pytest.fixture(scope="module")
def classroom():
    with Server("--classroom") as server:
        yield server
        assert "Traceback" not in server.output, server.output

import pytest

from dashboard.teacher import following


@pytest.fixture(autouse=True)
def _no_gathering(monkeypatch):
    monkeypatch.setattr(following, "GATHER_SECONDS", 0)

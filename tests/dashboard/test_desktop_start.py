"""A start with no terminal, beside another one."""

import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from dashboard.cli import desktop
from dashboard.server import start
from dashboard.storage.lock import FolderInUse, address_noted, locked


def test_the_slower_of_two_starts_opens_the_other_however_long_its_imports_took(tmp_path, monkeypatch):
    opened, hours = [], iter(range(0, 10**9, 3600))
    with ExitStack() as other:

        def lose_the_race(folder):
            other.enter_context(locked(folder))
            other.enter_context(address_noted(folder, "http://127.0.0.1:1/"))
            raise FolderInUse("In use")

        monkeypatch.setattr(start, "run_on_desktop", lose_the_race)
        monkeypatch.setattr(desktop, "time", SimpleNamespace(monotonic=lambda: next(hours), sleep=time.sleep))
        monkeypatch.setattr(desktop.webbrowser, "open", opened.append)
        desktop._open_or_serve(tmp_path)
    assert [it.partition("=")[0] for it in opened] == ["http://127.0.0.1:1/teacher/sign-in?ticket"]


def test_a_folder_that_stays_locked_with_no_address_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(desktop, "_PAUSE_SECONDS", 0)
    with locked(tmp_path), pytest.raises(FolderInUse, match="Another chainlab"):
        desktop._open_or_serve(tmp_path)

"""The server within its system's limits: sockets, files, ports and a terminal that takes nothing."""

import asyncio
import errno
import io
import logging
import socket
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from dashboard.server import files, sockets
from dashboard.server.terminal import printing_in_background
from dashboard.ui.templates import ROOT
from model.errors import Refusal
from tests.browser.harness import Server
from tests.dashboard import cramped
from tests.dashboard.client import Browser, Client, fetch
from tests.dashboard.pupil.hand_in.helpers import hand_in
from tests.dashboard.pupils import joined, keys_of

FILES = [f"assets/builder/board/{file.name}" for file in sorted(ROOT.glob("builder/board/*.js"))[:12]]


@pytest.mark.parametrize("limit", cramped.LIMITS)
async def test_a_hundred_browsers_arrive_at_once_and_hand_in(limit):
    sockets.most_connections()  # for the browsers, which are all in this process
    with Server("--classroom", command=cramped.command(limit)) as server:
        pupils = await asyncio.gather(*(Browser(server).visit(FILES, remembers=keys_of(str(n))) for n in range(100)))
        for number in (0, 99):
            await joined(pupils[number], f"Pupil {number}", server.code)
            await pupils[number].send("board", do="run")
            assert await hand_in(pupils[number])
        await asyncio.gather(*(pupil.close() for pupil in pupils))
        assert "Traceback" not in server.output, server.output


async def test_pages_are_refused_in_words_before_files_run_out_and_the_teacher_still_gets_in():
    with Server("--classroom", command=cramped.command("256 open files")) as server:
        pages = [await Client.pupil(server, "First")]
        while (page := await fetch(server.url)).code == 200:
            pages.append(await Client.connect(server.url, page=page))
        assert 150 < len(pages) < 256
        assert page.code == 503 and b"too many pages open" in page.body
        await pages[0].send("board", do="run")
        assert await hand_in(pages[0])
        teacher = await Client.teacher(server)
        assert await teacher.shows("class", server.code)
        await asyncio.gather(*(page.close() for page in (*pages, teacher)))


def test_a_low_limit_on_files_is_raised_as_far_as_is_allowed():
    script = """
import resource
from dashboard.server.sockets import most_connections
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 900))
print(most_connections(), resource.getrlimit(resource.RLIMIT_NOFILE)[0])
"""
    most, limit = map(int, subprocess.check_output([sys.executable, "-c", script], cwd=ROOT.parent).split())
    assert 800 < most < limit == 900


@pytest.mark.parametrize("address", ["0.0.0.0", "127.0.0.1"])
def test_a_port_that_answers_is_in_use_even_where_binding_it_would_succeed(address, monkeypatch):
    monkeypatch.setattr(sockets, "bind_sockets", lambda *_, **__: ["bound"])
    with socket.create_server(("127.0.0.1", 0)) as first:
        port = first.getsockname()[1]
        with pytest.raises(Refusal, match="in use"):
            sockets.bind(address, port)
    assert sockets.bind(address, port) == "bound"


async def test_a_file_that_could_not_be_read_is_read_again(tmp_path, monkeypatch):
    (file := tmp_path / "library.js").write_text("let a;")

    def fail(_):
        raise OSError(errno.EMFILE, "Too many open files")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", fail)
        with pytest.raises(OSError, match="Too many"):
            await files._packed(file, file.read_bytes)
    assert await files._packed(file, file.read_bytes) == files._pack(file.read_bytes)


def test_printing_and_logging_go_on_while_the_terminal_takes_nothing(monkeypatch):
    released = threading.Event()

    class Selected(io.StringIO):
        def write(self, text):
            assert released.wait(60)
            return super().write(text)

    terminal = Selected()
    monkeypatch.setattr(sys, "stdout", terminal)
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(log := logging.getLogger("a library"), "handlers", [logging.StreamHandler(terminal)])
    with printing_in_background():
        print("code", flush=True)
        log.error("trouble")
        assert terminal.getvalue() == ""
        released.set()
    assert terminal.getvalue() == "code\ntrouble\n"

"""Starting and stopping the web server."""

import asyncio
import logging
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import panel as pn
import segno
from bokeh.server.server import BaseServer
from bokeh.settings import settings
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.web import GZipContentEncoding
from tornado.websocket import WebSocketClosedError

from dashboard.addresses import (
    EVERY_NETWORK,
    LOOPBACK,
    USUAL_PORT,
    ServerAddress,
    checked_url,
    join_link,
    listening_address,
)
from dashboard.server import features, memory
from dashboard.server.secret import TeacherSecret
from dashboard.server.site import Site
from dashboard.server.sockets import IDLE_SECONDS, Connections, bind, bind_any, most_connections
from dashboard.server.terminal import printing_in_background
from dashboard.storage import guests
from dashboard.storage.classes import Class
from dashboard.storage.lock import address_noted, locked
from dashboard.storage.locker import Lockers
from dashboard.storage.people import OWNER
from dashboard.storage.school import School
from dashboard.storage.store import Store
from dashboard.teacher.desktop.state import Desktop
from dashboard.ui.app import page_app
from dashboard.ui.internals import list_scripts_once
from learning.words.waiting import COMPILING
from model.errors import Refusal
from model.language.messages import Message
from model.language.reader import Reader, current_reader
from model.simulate import is_compiled, warm_up
from translations import catalogue, languages

_SWITCH_SECONDS = 0.0005
"""How long a thread that is busy in Python keeps a reply waiting, each of the many times that it needs the GIL."""
_LARGEST_FORM = 10_000
"""Bytes. Only the sign-in form is posted; everything else goes over the websocket."""


def run_server(
    *, port: int, classroom: bool, folder: Path, listen: str | None, url: str | None, open_browser: bool
) -> None:
    address = listening_address(classroom, listen)
    public_url = checked_url(url) if url is not None else None
    if public_url and not classroom:
        raise Refusal("--url is the address that pupils use, so it needs --classroom.")
    with locked(folder), bind(address, port) as listener:
        _run(folder, listener, ServerAddress(classroom, address, listener.getsockname()[1], public_url), open_browser)


def run_on_desktop(folder: Path) -> None:
    """A class's server that listens on this computer alone, until the teacher switches hosting on."""
    with locked(folder), bind_any(LOOPBACK, USUAL_PORT) as listener:
        _run(folder, listener, ServerAddress(True, EVERY_NETWORK, listener.getsockname()[1], is_open=False), True)


def _run(folder: Path, listener: socket.socket, place: ServerAddress, open_browser: bool) -> None:
    with closing(Store(folder)) as store, printing_in_background():
        school = School(store)
        if school.warning:
            _say(school.warning)
        secret = TeacherSecret(folder, classroom=place.classroom)
        # The address goes before the loop waits for its last work, or a start just after Quit would open a dead page.
        with asyncio.Runner() as runner, address_noted(folder, place.public_url or place.own_url):
            if not is_compiled():
                _say(COMPILING)
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # the compiler would swallow a KeyboardInterrupt
            memory.keep_pages_small()
            warm_up()
            load_languages()
            memory.give_large_blocks_back()
            sys.setswitchinterval(_SWITCH_SECONDS)
            secret.begin_admitting()
            runner.run(_serve(Connections(listener, most_connections()), place, school, secret, open_browser))


def load_languages() -> None:
    """Or the first visitor in each would hold up everyone else."""
    for language in languages():
        catalogue(language)
        Reader.of(language)


def _say(text: str) -> None:
    print(current_reader().say(text))


def _say_nothing_of_closed_pages() -> None:
    """The libraries report every page that closes in mid-message, and the terminal may be on the projector."""

    def report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if not isinstance(context.get("exception"), WebSocketClosedError):
            loop.default_exception_handler(context)

    asyncio.get_running_loop().set_exception_handler(report)
    for name in ("bokeh", "panel.io.document"):
        logging.getLogger(name).setLevel(logging.ERROR)


async def _serve(
    connections: Connections, place: ServerAddress, school: School, secret: TeacherSecret, open_browser: bool
) -> None:
    pn.config.reconnect = False  # the page opens a new session itself, which starts from the store
    pn.config.browser_info = False
    settings.simple_ids = False  # or after a restart, a page would take new models for those that it still shows
    settings.perform_document_validation = False  # a page's document starts with one component, always the same
    list_scripts_once()
    GZipContentEncoding.GZIP_LEVEL = 2  # only the page itself is packed for each visitor
    _say_nothing_of_closed_pages()
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()
    desktop = None if place.is_open else Desktop(place, connections.listen_on, stopped.set)
    shared = [school.store, Lockers(school.store), school, place, desktop]
    # Two apps, so that no teacher's control exists in a pupil's session.
    site = Site(
        place,
        secret,
        connections,
        school.store,
        pupils=page_app(features.PUPIL if place.classroom else features.GUEST, shared, None),
        teacher=page_app(features.DESKTOP if desktop else features.TEACHER, shared, OWNER),
        assets=features.ASSETS,
        desktop=desktop,
    )
    http = HTTPServer(
        site,
        xheaders=place.behind_proxy,
        max_body_size=_LARGEST_FORM,
        idle_connection_timeout=IDLE_SECONDS,
        body_timeout=IDLE_SECONDS,
    )
    BaseServer(IOLoop.current(), site, http).start()
    connections.serve(http)
    memory.collect_seldom()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
    _announce(place, school, secret)
    if place.classroom and not desktop:
        _keep_invitation_current(place, school)
    if open_browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[secret.sign_in_link(place.own_url)], daemon=True).start()
    sweeping = asyncio.create_task(guests.keep_sweeping(school.store))
    wiping = asyncio.create_task(_wipe(school.store))
    await stopped.wait()
    sweeping.cancel()
    wiping.cancel()
    connections.stop()


async def _wipe(store: Store) -> None:
    with suppress(Refusal):  # A disk that takes nothing is reported elsewhere.
        await store.wipe()


def _announce(place: ServerAddress, school: School, secret: TeacherSecret) -> None:
    """This may be on the projector, so it says where the secret is and never what it is."""
    if place.classroom:
        if place.is_open:
            _invite(place, school.last_shown)
        _say(Message("The teacher's page is {address}", address=f"{place.public_url or place.own_url}teacher"))
    else:
        link = f"{place.own_url}teacher/sign-in?ticket={secret.printed_ticket}"
        _say(Message("To sign a browser in to your work, open {address}", address=link))
    _say(Message("If it asks for the secret, that is in {file}", file=str(secret.path)))
    _say(Message("chainlab is ready at {address} (Ctrl+C stops it)", address=place.own_url))


def _invite(place: ServerAddress, shown: Class) -> None:
    urls = place.pupil_urls()
    if not urls:
        _say(
            Message("This computer is on no network. Connect it; the teacher's page then shows the address for pupils.")
        )
        return
    print()
    segno.make_qr(join_link(urls[0], shown.code)).terminal(compact=True)
    say = current_reader().say
    opens, or_else, code = map(say, (Message("Pupils open"), Message("or"), Message("Class code")))
    rows = [(opens, urls[0]), *((or_else, it) for it in urls[1:]), (code, f"{shown.code}  ({say(shown.name)})")]
    width = max(len(label) for label, _ in rows) + 4
    print("", *(f"  {label:{width}}{value}" for label, value in rows), "", sep="\n")


def _keep_invitation_current(place: ServerAddress, school: School) -> None:
    shown, reader = school.last_shown.code, current_reader()

    def changed() -> None:
        nonlocal shown
        if shown != school.last_shown.code:
            shown = school.last_shown.code
            with reader.reading():  # The change comes from a page, which has a reader of its own.
                _invite(place, school.last_shown)

    school.follow(changed, "classes", "looking", "deletion")

"""The one door into the server: every request is checked here before any handler sees it."""

import re
import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from bokeh.server.connection import ServerConnection
from bokeh.server.tornado import BokehTornado
from bokeh.settings import settings
from bokeh.util.token import check_token_signature, get_token_payload
from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.web import Application, OutputTransform, RedirectHandler

from dashboard.addresses import ServerAddress
from dashboard.server import manual
from dashboard.server.files import Files, GeneratedFile
from dashboard.server.guest.cookie import GuestCookie, guest_key
from dashboard.server.pages import Backup, Health, Refused, TeacherSignIn, TeacherSignOut, language_of
from dashboard.server.secret import TeacherSecret
from dashboard.server.sockets import Connections
from dashboard.storage import own_guests
from dashboard.storage.store import Store
from dashboard.teacher.desktop.state import Desktop
from dashboard.ui.internals import DIST_DIR, build_applications, omit_receipts
from dashboard.ui.page import Page, page_of
from dashboard.ui.templates import ROOT
from model.errors import Refusal
from model.language.messages import Message

PUPILS, TEACHER = "/", "/teacher"
MOST_PAGES = 400
MOST_PAGES_AT_ONE_ADDRESS = 320
"""A whole school can share one address, yet one device must not be able to take every place."""
LARGEST_MESSAGE = 32 * 2**20

_APP_AT = {"/": PUPILS, "/ws": PUPILS, "/teacher": TEACHER, "/teacher/ws": TEACHER}
_PLAIN_PATH = r"((?:[\w@](?:[\w@^.-]|%5E)*/)*\w[\w.-]*\.(?:js|css|woff2?|ttf))"
"""No step starts with a dot, and the only escape is that of the ^ in one of Panel's folders."""
_PING_SECONDS = 45
"""A tablet that sleeps closes nothing; its session goes when it misses a ping."""


class Site(BokehTornado):
    """Two Panel apps and their files. None of Bokeh's or Panel's other routes can be reached."""

    def __init__(
        self,
        place: ServerAddress,
        secret: TeacherSecret,
        connections: Connections,
        store: Store,
        *,
        pupils: Callable[[], Any],
        teacher: Callable[[], Any],
        assets: Mapping[str, Callable[[], bytes]],
        desktop: Desktop | None,
    ) -> None:
        super().__init__(
            build_applications({PUPILS: pupils, TEACHER: teacher}, location=False),
            sign_sessions=True,
            secret_key=secrets.token_bytes(),
            # A session's token stands in the page, and would otherwise carry the request's cookies and headers.
            include_cookies=[],
            include_headers=[],
            extra_websocket_origins=["*"],  # `_refusal` has checked the origin by then
            websocket_max_message_size_bytes=LARGEST_MESSAGE,
            keep_alive_milliseconds=0,
            websocket_ping_interval=_PING_SECONDS,
            check_unused_sessions_milliseconds=2_000,
            unused_session_lifetime_milliseconds=10_000,
            compress_response=True,
            log_function=_log_nothing,
        )
        self._place, self._secret, self._store, self._desktop = place, secret, store, desktop
        self._most_pages = min(MOST_PAGES, connections.most_pages)
        signing = {"secret": secret, "on_desktop": desktop is not None}
        self._sign_in = signing | {"welcome": self._take_in_guest}
        self._others = Application(
            [
                *((f"/assets/{re.escape(name)}", GeneratedFile, {"make": make}) for name, make in assets.items()),
                (r"/assets/((?:\w+/)+\w[\w.-]*\.(?:js|css|svg))", Files, {"root": ROOT}),
                (f"/static/extensions/panel/{_PLAIN_PATH}", Files, {"root": DIST_DIR}),
                (f"/static/js/{_PLAIN_PATH}", Files, {"root": settings.bokehjs_path() / "js"}),
                ("/teacher/", RedirectHandler, {"url": "../teacher"}),
                ("/teacher/sign-in", TeacherSignIn, self._sign_in),
                ("/teacher/sign-out", TeacherSignOut, signing | {"then": self._close_signed_out}),
                ("/teacher/backup", Backup, {"secret": secret, "store": store}),
                (f"/teacher/manual/{manual.PATH}", manual.Manual, {"secret": secret}),
                ("/health", Health),
            ],
            default_handler_class=Refused,
            default_handler_args={"status": 404, "message": Message("There is no such page.")},
            log_function=_log_nothing,
        )
        for application in (self, self._others):
            application.add_transform(_SafeHeaders)
            application.add_transform(_closing_when_crowded(connections))
        if not place.classroom:
            self.add_transform(GuestCookie)

    def find_handler(self, request: HTTPServerRequest, **options: Any) -> Any:
        if refusal := self._refusal(request):
            return self._refuse(request, *refusal)
        if request.path == PUPILS and self._is_owners(request):
            return self._others.get_handler_delegate(request, RedirectHandler, {"url": "teacher", "permanent": False})
        if request.path not in _APP_AT:
            return self._others.find_handler(request, **options)
        if self._desktop and request.path == PUPILS and _is_from_another_device(request):
            self._desktop.note_device(str(request.remote_ip))
        language = language_of(request)
        # Bokeh lets a request choose its session, so a link could put two pupils in the same one.
        request.arguments.clear()
        request.arguments["lang"] = [language.encode()]
        request.headers.pop("Bokeh-Session-Id", None)
        if _APP_AT[request.path] == TEACHER and not self._secret.signed_in(request):
            return self._others.get_handler_delegate(request, TeacherSignIn, self._sign_in)
        if request.path.endswith("/ws") and not self._token_is_good(request):
            return self._refuse(request, 403, Message("This page is out of date. Reload it."))
        return super().find_handler(request, **options)

    def new_connection(self, protocol: Any, socket: Any, *more: Any) -> ServerConnection:
        socket.set_nodelay(True)  # Nagle's algorithm would hold a small write back for 40 ms.
        connection = super().new_connection(protocol, socket, *more)
        omit_receipts(connection)
        if page := page_of(connection.session.document):
            page.sockets[connection] = socket
        else:
            socket.close()
        return connection

    def client_lost(self, connection: ServerConnection) -> None:
        session = connection.session
        super().client_lost(connection)
        if page := page_of(session.document):
            page.sockets.pop(connection, None)
            if not page.sockets:
                page.session.leave()
        if session.connection_count == 0:
            session.request_expiration()  # A page that comes back opens a new one.

    def _is_owners(self, request: HTTPServerRequest) -> bool:
        """In a class, the teacher's browser can open the pupils' page as any other does."""
        return not self._place.classroom and self._secret.signed_in(request)

    def _pages(self, app: str) -> list[Page]:
        return [page for session in self.get_sessions(app) if (page := page_of(session.document))]

    async def _take_in_guest(self, request: HTTPServerRequest) -> None:
        """A browser that signs in brings what it did as a guest. The pages that are closed come back with all of it."""
        if self._place.classroom:
            return
        key = guest_key(request)
        with suppress(Refusal):  # If the disk takes nothing, the work comes with the next sign-in.
            await self._store.stored()
            has_work = await self._store.read(own_guests.has_work, key)
            for page in self._pages(PUPILS):
                if any(guest_key(socket.request) == key for socket in page.sockets.values()):
                    page.close()
            if has_work:
                for page in self._pages(TEACHER):
                    page.close()
                await self._store.write(own_guests.give_work_to_owner, key)

    def _close_signed_out(self) -> None:
        for page in self._pages(TEACHER):
            for socket in list(page.sockets.values()):
                if not self._secret.signed_in(socket.request):
                    socket.close()

    def _refuse(self, request: HTTPServerRequest, status: int, message: str) -> Any:
        return self._others.get_handler_delegate(request, Refused, {"status": status, "message": message})

    def _token_is_good(self, request: HTTPServerRequest) -> bool:
        """Bokeh checks it too, but with a traceback in the terminal for each tablet that wakes with an old one."""
        token = request.headers.get("Sec-WebSocket-Protocol", "").removeprefix("bokeh,").strip()
        try:
            signed = check_token_signature(token, self.secret_key, signed=True)
            return signed and get_token_payload(token)["session_expiry"] > time.time()
        except (ValueError, KeyError, TypeError):
            return False

    def _refusal(self, request: HTTPServerRequest) -> tuple[int, str] | None:
        if not self._place.answers_to(request.host_name):
            return 403, Message(
                "chainlab does not answer to this name. Use the address that it shows, or start it with --url."
            )
        # Cookies go to every port of a host, so another program's page on this computer counts as foreign too.
        own = (None, f"http://{request.host}", f"https://{request.host}", self._place.public_origin)
        if request.headers.get("Origin") not in own:
            return 403, Message("Another site asked for this page.")
        if request.path in _APP_AT and request.method != "GET":
            return 405, Message("This page can only be read.")
        if _APP_AT.get(request.path) == PUPILS and self._is_full(request):
            return 503, Message("chainlab has too many pages open. Close tabs that you do not need, then try again.")
        return None

    def _is_full(self, request: HTTPServerRequest) -> bool:
        """A page's session starts when it is fetched, and a websocket can start one too, so both are counted."""
        sessions: list[Any] = self.get_sessions(PUPILS)
        socket = request.path == "/ws"
        addresses = [
            session.document.session_context.request.remote_ip
            for session in sessions
            for _ in range(session.connection_count if socket else 1)
        ]
        return len(addresses) >= self._most_pages or addresses.count(request.remote_ip) >= MOST_PAGES_AT_ONE_ADDRESS


def _is_from_another_device(request: HTTPServerRequest) -> bool:
    """This computer reaches its own address even when a firewall keeps all others out."""
    connection: Any = request.connection
    return not connection.stream.closed() and request.remote_ip != connection.stream.socket.getsockname()[0]


class _SafeHeaders(OutputTransform):
    def __init__(self, request: HTTPServerRequest) -> None:
        self._teachers = request.path.startswith(TEACHER)

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        headers["X-Content-Type-Options"] = "nosniff"
        headers["Referrer-Policy"] = "same-origin"
        if self._teachers:
            headers["Content-Security-Policy"] = "frame-ancestors 'none'"
        return status_code, headers, chunk


def _closing_when_crowded(connections: Connections) -> type[OutputTransform]:
    class Closing(OutputTransform):
        def transform_first_chunk(
            self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
        ) -> tuple[int, HTTPHeaders, bytes]:
            if connections.is_crowded():
                headers.setdefault("Connection", "close")  # A websocket's says "Upgrade".
            return status_code, headers, chunk

    return Closing


def _log_nothing(_handler: object) -> None:
    """The terminal may be on the projector, and who asked for what is nobody's business."""

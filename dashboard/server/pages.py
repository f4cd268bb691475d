"""The few pages outside the Panel apps: signing in and out, the backup, refusals and the health check."""

import asyncio
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date
from urllib.parse import parse_qs

from tornado.httputil import HTTPServerRequest
from tornado.iostream import StreamClosedError
from tornado.web import RequestHandler

from dashboard.server.secret import COOKIE_DAYS, TeacherSecret
from dashboard.storage import backup
from dashboard.storage.folder import SECRET_NAME
from dashboard.storage.store import Store
from dashboard.ui.templates import templates
from model.errors import Refusal
from model.language.messages import Message
from model.language.reader import Reader
from translations import best_language, languages

_CHUNK = 2**20


def language_of(request: HTTPServerRequest) -> str:
    """The one that its address names, or else the browser's."""
    return best_language(*parse_qs(request.query).get("lang", ()), request.headers.get("Accept-Language", ""))


class PlainPage(RequestHandler):
    @property
    def query(self) -> str:
        """For the next address, so that a language which this one names stays."""
        is_named = any(it in languages() for it in parse_qs(self.request.query).get("lang", ()))
        return f"?lang={language_of(self.request)}" if is_named else ""

    def show(self, status: int, template: str, **values: object) -> None:
        self.set_status(status)
        self.set_header("Cache-Control", "no-store")
        # Every link is relative, so that a proxy can put the whole site under any path.
        home = "../" * (self.request.path.count("/") - 1) or "./"
        with Reader.of(language_of(self.request)).reading():
            self.finish(templates.get_template(f"server/{template}.html").render(home=home, query=self.query, **values))


class Refused(PlainPage):
    def initialize(self, status: int, message: str) -> None:
        self._refusal = status, message

    def prepare(self) -> None:
        self.show(self._refusal[0], "refused", message=self._refusal[1])


class TeacherSignIn(PlainPage):
    def initialize(
        self, secret: TeacherSecret, welcome: Callable[[HTTPServerRequest], Awaitable[None]], on_desktop: bool
    ) -> None:
        self._secret, self._welcome, self._on_desktop = secret, welcome, on_desktop

    async def get(self) -> None:
        if self._secret.redeem(self.get_query_argument("ticket", "")):
            await self._admit()
        elif self._secret.signed_in(self.request):
            self._go_on()
        else:
            self._ask(wrong=False)

    async def post(self) -> None:
        if self._secret.matches(self.get_body_argument("secret", "")):
            await self._admit()
        else:
            self._ask(wrong=True)

    def _ask(self, *, wrong: bool) -> None:
        kind = {"classroom": self._secret.classroom, "on_desktop": self._on_desktop}
        self.show(403, "sign-in", file_name=SECRET_NAME, wrong=wrong, **kind)

    async def _admit(self) -> None:
        secret = self._secret
        await self._welcome(self.request)
        self.set_cookie(
            secret.cookie_name,
            secret.cookie(),
            path=secret.cookie_path,
            expires_days=None if secret.classroom else COOKIE_DAYS,
            httponly=True,
            samesite="Lax",
            secure=self.request.headers.get("Origin", "").startswith("https:"),
        )
        self._go_on()

    def _go_on(self) -> None:
        self.redirect(f"../teacher{self.query}{'#class' if self._secret.classroom else ''}", status=303)


class TeacherSignOut(RequestHandler):
    def initialize(self, secret: TeacherSecret, then: Callable[[], None], on_desktop: bool) -> None:
        self._secret, self._then, self._on_desktop = secret, then, on_desktop

    def post(self) -> None:
        self._secret.sign_out(self.request)
        self._then()
        self.clear_cookie(self._secret.cookie_name, path=self._secret.cookie_path)
        # With no terminal, only the sign-in page says that chainlab is still running, and how to quit it.
        self.redirect("../teacher" if self._on_desktop else "../", status=303)


class Backup(PlainPage):
    """Not over the websocket, since it can be far larger than memory."""

    def initialize(self, secret: TeacherSecret, store: Store) -> None:
        self._secret, self._store = secret, store

    async def get(self) -> None:
        if not self._secret.signed_in(self.request):
            self.show(403, "refused", message=Message("Only the teacher can back up. Sign in first."))
            return
        database = self._store.database
        # The system removes these however the process ends.
        with tempfile.TemporaryFile() as snapshot, tempfile.TemporaryFile() as packed:
            try:
                await self._store.do(lambda: database.copy_to(snapshot))
            except Refusal as refusal:
                self.show(503, "refused", message=str(refusal))
                return
            await asyncio.to_thread(backup.write, snapshot, database.path.parent, packed)
            self.set_header("Content-Type", "application/zip")
            self.set_header("Content-Length", packed.tell())
            self.set_header("Content-Disposition", f'attachment; filename="chainlab-backup-{date.today()}.zip"')
            self.set_header("Cache-Control", "no-store")
            packed.seek(0)
            with suppress(StreamClosedError):
                while chunk := packed.read(_CHUNK):
                    self.write(chunk)
                    await self.flush()


class Health(RequestHandler):
    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.write({"status": "ok"})

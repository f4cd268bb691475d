"""The teacher's secret, and the two things that stand for it: a ticket in a link, and a cookie."""

import hashlib
import hmac
import os
import secrets
import time
from pathlib import Path

from tornado.httputil import HTTPServerRequest
from tornado.web import create_signed_value, decode_signed_value

from dashboard.storage.folder import SECRET_NAME, make_private
from model.errors import Refusal

SHORTEST_SECRET = 24
TICKET_SECONDS = 120
COOKIE_DAYS = 30


class TeacherSecret:
    def __init__(self, folder: Path, *, classroom: bool = True) -> None:
        self.classroom = classroom
        self.path = folder / SECRET_NAME
        make_private(self.path)
        self._secret = self.path.read_bytes().decode("utf-8-sig", errors="replace").strip() or self._create()
        if len(self._secret) < SHORTEST_SECRET or not (self._secret.isascii() and self._secret.isprintable()):
            raise Refusal(
                "{file} does not hold a strong secret. Delete it, and chainlab makes a new one.", file=str(self.path)
            )
        # Cookies ignore ports, so two chainlabs on one computer need two names.
        role = "teacher" if classroom else "owner"
        self.cookie_name = f"chainlab-{role}-{hashlib.sha256(self._secret.encode()).hexdigest()[:8]}"
        self.cookie_path = "" if classroom else "/"
        """With none, a browser keeps it for the folder "teacher", under whatever prefix it sees."""
        self.printed_ticket = None if classroom else secrets.token_hex(24)
        """It works until chainlab stops. A class's terminal may be on the projector, so that has none."""
        self._started = self._ready = time.time_ns()
        self._redeemed: set[str] = set()
        self._signed_out: set[bytes] = set()

    def matches(self, typed: str) -> bool:
        return _same(typed.strip(), self._secret)

    def new_ticket(self) -> str:
        """For opening a browser: a command line and a browser's history can be read by others, so not the secret.

        It is signed, so that a second start can make one for the chainlab that is running.
        """
        return self._signed(str(time.time_ns()))

    def sign_in_link(self, address: str) -> str:
        return f"{address}teacher/sign-in?ticket={self.new_ticket()}"

    def redeem(self, ticket: str) -> bool:
        if self.printed_ticket and _same(ticket, self.printed_ticket):
            return True
        made = ticket.partition("_")[0]
        if not _same(ticket, self._signed(made)) or made in self._redeemed:
            return False
        self._redeemed.add(made)
        age = time.time_ns() - max(int(made), self._ready)
        return int(made) >= self._started and age <= TICKET_SECONDS * 10**9

    def begin_admitting(self) -> None:
        """A ticket that was made while the engine was compiled has not been able to get in, so it ages from now."""
        self._ready = time.time_ns()

    def cookie(self) -> bytes:
        """Each names a sign-in of its own, so that one browser can sign out and leave the others."""
        return create_signed_value(self._secret, self.cookie_name, secrets.token_hex(16))

    def signed_in(self, request: HTTPServerRequest) -> bool:
        return self._sign_in_of(request) not in (None, *self._signed_out)

    def sign_out(self, request: HTTPServerRequest) -> None:
        if sign_in := self._sign_in_of(request):
            self._signed_out.add(sign_in)

    def _signed(self, made: str) -> str:
        signature = hmac.new(self._secret.encode(), f"ticket {made}".encode(errors="replace"), "sha256")
        return f"{made}_{signature.hexdigest()}"

    def _sign_in_of(self, request: HTTPServerRequest) -> bytes | None:
        cookie = request.cookies.get(self.cookie_name)
        value = cookie.value if cookie else None
        return decode_signed_value(self._secret, self.cookie_name, value, COOKIE_DAYS, min_version=2)

    def _create(self) -> str:
        secret = secrets.token_hex(24)  # letters and digits only, so that a double click selects all of it
        with self.path.open("w", encoding="utf-8") as file:
            print(secret, file=file, flush=True)
            os.fsync(file.fileno())
        return secret


def _same(one: str, other: str) -> bool:
    return secrets.compare_digest(one.encode(errors="replace"), other.encode())

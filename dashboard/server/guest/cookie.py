"""The random key by which a guest's browser is known."""

import re
import secrets

from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.web import OutputTransform

from dashboard.server.secret import COOKIE_DAYS

_NAME = "chainlab-guest"


def guest_key(request: HTTPServerRequest) -> str:
    """A new one if the browser has none."""
    cookie = request.cookies.get(_NAME)
    return cookie.value if cookie and re.fullmatch("[0-9a-f]{48}", cookie.value) else secrets.token_hex(24)


class GuestCookie(OutputTransform):
    """It comes with the page, and each visit makes it last from then."""

    def __init__(self, request: HTTPServerRequest) -> None:
        self._request = request

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        if self._request.path == "/":
            terms = f"Max-Age={COOKIE_DAYS * 24 * 3600}; Path=/; HttpOnly; SameSite=Lax"
            headers.add("Set-Cookie", f"{_NAME}={guest_key(self._request)}; {terms}")
        return status_code, headers, chunk

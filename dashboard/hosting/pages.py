"""The few pages outside the Panel apps: signing in and out, refusals and the health check."""

from collections.abc import Callable

from tornado.web import RequestHandler

from dashboard.hosting.secret import FILE_NAME, TeacherSecret
from dashboard.shell.templates import templates


class _Page(RequestHandler):
    def show(self, status: int, template: str, **values: object) -> None:
        self.set_status(status)
        self.set_header("Cache-Control", "no-store")
        # Every link is relative, so that a proxy can put the whole site under any path.
        home = "../" * (self.request.path.count("/") - 1) or "./"
        self.finish(templates.get_template(f"hosting/{template}.html").render(home=home, **values))


class Refused(_Page):
    def initialize(self, status: int, message: str) -> None:
        self._refusal = status, message

    def prepare(self) -> None:
        self.show(self._refusal[0], "refused", message=self._refusal[1])


class SignIn(_Page):
    def initialize(self, secret: TeacherSecret, then: str) -> None:
        self._secret, self._then = secret, then

    def get(self) -> None:
        if self._secret.redeem(self.get_query_argument("ticket", "")):
            self._admit()
        elif self._secret.signed_in(self.request):
            self.redirect(self._then, status=303)
        else:
            self.show(403, "sign-in", file_name=FILE_NAME, wrong=False)

    def post(self) -> None:
        if self._secret.matches(self.get_body_argument("secret", "")):
            self._admit()
        else:
            self.show(403, "sign-in", file_name=FILE_NAME, wrong=True)

    def _admit(self) -> None:
        # With no path, a browser keeps it for this page's folder, "teacher", under whatever prefix it sees.
        secure = self.request.headers.get("Origin", "").startswith("https:")
        self.set_cookie(
            self._secret.cookie_name, self._secret.cookie(), path="", httponly=True, samesite="Lax", secure=secure
        )
        self.redirect(self._then, status=303)


class SignOut(RequestHandler):
    def initialize(self, secret: TeacherSecret, then: Callable[[], None]) -> None:
        self._secret, self._then = secret, then

    def post(self) -> None:
        self._secret.sign_out(self.request)
        self._then()
        self.clear_cookie(self._secret.cookie_name, path="")
        self.redirect("../", status=303)


class Health(RequestHandler):
    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.write({"status": "ok"})

"""What a page carries from one session to the next: its place in a list, an open dialog, what is half typed."""

import json
from typing import Any

import param
from tornado.web import create_signed_value, decode_signed_value

from dashboard.session.session import Session


class PageMemory(param.Parameterized):
    """The browser holds it, so it matches what that page shows, whatever other tabs do or the disk has yet to take.

    Each value is signed with a key of its person's, so the browser can give back only what it was given.
    """

    noted = param.Dict({}, doc="What has just changed: signed JSON, by name.")

    def __init__(self, session: Session) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._session = session

    def keep(self, owner: param.Parameterized, *names: str) -> None:
        """Give these Params the values that they had in the page's last session. They hold JSON data."""
        subject, key = type(owner).__name__, self._session.locker.signing_key
        given = {name: self._session.browser.memory.get(f"{subject}.{name}") for name in names}
        texts = {name: decode_signed_value(key, f"{subject}.{name}", it, min_version=2) for name, it in given.items()}
        owner.param.update({name: json.loads(text) for name, text in texts.items() if text})
        for name in names:
            owner.param.watch(lambda event: self._note(f"{subject}.{event.name}", getattr(owner, event.name)), name)

    def _note(self, label: str, value: Any) -> None:
        self.noted = {label: create_signed_value(self._session.locker.signing_key, label, json.dumps(value)).decode()}

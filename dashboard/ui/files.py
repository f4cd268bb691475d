"""Files out of the page and into it."""

import json
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

import panel as pn
from markupsafe import Markup

from dashboard.ui.page import Page
from dashboard.ui.view import View
from model.language.messages import Message

MOST_UPLOADED_MEGABYTES = 22
"""At once. More would pass the websocket's limit on a message, which closes it without a word."""
_LET_THROUGH = (".csv", ".json")
"""From a plain-HTTP address, Chromium holds other kinds back until the user says to keep them."""


async def download(page: Page, name: str, content: str | bytes) -> str:
    """Returns what it said."""
    await page.send_file(name, content.encode() if isinstance(content, str) else content)
    is_held = not page.session.browser.secure and not name.endswith(_LET_THROUGH)
    said = Message("Your browser may ask whether to keep {file}.") if is_held else Message("Downloaded {file}.")
    said = said.format(file=name)
    page.session.say(said)
    return said


class File(NamedTuple):
    name: str
    content: bytes
    """Cut one byte past the limit, so that its reader can say that it is the wrong kind of file, or too large."""


class Upload:
    """In a template: `<button {{ view.upload.button() }}>…</button> {{ view.upload.input() }}`.

    Panel's widget is unseen, behind a native button, because a file input's words are the browser's own.
    """

    def __init__(
        self,
        view: View,
        take: Callable[[list[File]], Coroutine[Any, Any, object]],
        *,
        accept: str,
        megabytes: float,
        multiple: bool = False,
    ) -> None:
        self._view, self._take = view, take
        self._about = {"id": f"{view.mount} {take.__name__}", "each": megabytes, "all": MOST_UPLOADED_MEGABYTES}
        self.widget = pn.widgets.FileInput(accept=accept, multiple=multiple)
        self.widget.param.watch(lambda *_: self._chosen(), ["value", "filename"])

    def button(self) -> Markup:
        return Markup('type="button" data-chooses="{}"').format(self._about["id"])

    def input(self) -> Markup:
        return Markup('<div hidden data-upload="{}">{}</div>').format(
            json.dumps(self._about), self._view.place(self.widget)
        )

    def _chosen(self) -> None:
        names, contents = self.widget.filename, self.widget.value
        if not names:
            return
        if isinstance(names, str):
            names, contents = [names], [contents or b""]
        if len(names) == len(contents or ()):
            self._view.session.start(
                self._take([File(str(name), data) for name, data in zip(names, contents, strict=True)])
            )
            self._view.page.redraw(self.widget.clear)  # or the same file could not be chosen again

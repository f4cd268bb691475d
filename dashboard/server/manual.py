"""The manual in docs/, as pages for the teacher. It has answers in it, so pupils cannot open it."""

import asyncio
import re

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.anchors import anchors_plugin

from dashboard.server.pages import PlainPage
from dashboard.server.secret import TeacherSecret
from dashboard.ui.templates import ROOT
from model.language.messages import Message

FOLDER = ROOT.parent / "docs"
PATH = r"((?:[a-z-]+/)?[A-Za-z\d-]+\.(?:md|png))"
"""A page keeps its file's name, so that its links work as they are."""

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table").use(anchors_plugin, max_level=4)


class Manual(PlainPage):
    def initialize(self, secret: TeacherSecret) -> None:
        self._secret = secret

    async def get(self, path: str) -> None:
        file = FOLDER / path
        if not self._secret.signed_in(self.request):
            self.show(403, "refused", message=Message("The guide is for the teacher. Sign in first."))
        elif not file.is_file():
            self.show(404, "refused", message=Message("There is no such page."))
        elif file.suffix == ".png":
            self.set_header("Content-Type", "image/png")
            self.write(file.read_bytes())
        else:
            text = file.read_text("utf-8")
            html = await asyncio.to_thread(_markdown.render, text)
            html = re.sub("<(pre|table)>", r'<\1 tabindex="0">', html)  # They can scroll, so keys must reach them.
            self.show(200, "manual", title=text.partition("\n")[0].lstrip("# "), html=Markup(html))

"""A Panel app: a static page that is rendered once in each language, with a mount for each view."""

import zlib
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import panel as pn

from dashboard.session.session import Session
from dashboard.ui import assets
from dashboard.ui.internals import LIBRARIES, LOCAL_DIST
from dashboard.ui.page import Page
from dashboard.ui.templates import ROOT, templates
from dashboard.ui.view import BaseView
from model.language.reader import Reader
from translations import SOURCE_LANGUAGE, best_language, catalogue

Features = dict[str, Sequence[type[BaseView]]]
"""Each folder's views, in the order in which the folders fill the page's slots."""


def page_app(features: Features, shared: list[object], owner: int | None) -> Callable[[], Any]:
    """`shared` is what its visitors have in common. `owner` is whose work it shows, if that is the same for all."""
    views = {view.mount: view for own in features.values() for view in own}
    variables = {
        # Panel sets this only as it renders the HTML. A session that a slow page's socket starts would use its CDN.
        "dist_url": LOCAL_DIST,
        "code_hash": zlib.crc32(assets.scripts() + _templates()),
        "scripts": [folder for folder in features if (ROOT / folder / "main.js").is_file()],
        "settings": {
            "libraries": {name: f"static/extensions/panel/bundled/{path}" for name, path in LIBRARIES.items()},
            "mounts": list(views),
        },
    }

    @cache
    def in_language(language: str) -> dict[str, object]:
        reader = Reader.of(language)
        with reader.reading():
            values = {name: value for view in views.values() for name, value in view.constants(reader).items()}
            body = templates.get_template("ui/frame/body.html").render(folders=list(features), **values)
        return {"body": body, "words": _script_words(language)}

    def open_page() -> None:
        document: Any = pn.state.curdoc
        request = document.session_context.request
        language = best_language(*(it.decode() for it in request.arguments.get("lang", ())))
        document.template = templates.get_template("ui/frame/page.html")
        document.template_variables.update(variables | in_language(language))
        Page(document, Session(shared, str(request.remote_ip)), views, owner)

    in_language(SOURCE_LANGUAGE)
    return open_page


def _script_words(language: str) -> dict[str, object]:
    """For language.js. Every language's plural forms repeat with each hundred."""
    known = catalogue(language)
    return {
        "language": language,
        "forms": {key: known.forms[key] for key in sorted(known.in_scripts)},
        "formFor": [known.form_for(count) for count in range(200)] if known.forms else [],
    }


def _templates() -> bytes:
    """As files: the rendered page has figures' ids, which differ at each start."""
    return b"".join(file.read_bytes() for file in sorted(ROOT.rglob("*.html")))

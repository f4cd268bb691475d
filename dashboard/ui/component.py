"""The Panel components that the page's own JavaScript stands behind."""

from pathlib import Path
from typing import Any

import param
from param.parameterized import no_instance_params

from dashboard.ui.internals import QuietComponent


class Component(QuietComponent):
    """Its Params go to the browser, where `onComponent(role, …)` reads them. Python never reads them back.

    What a user does comes the other way, as a `FromBrowser`: a synced Param would wait 50 ms, and could be overtaken.
    """

    _esm = (Path(__file__).parent / "connection/handover.js").read_text("utf-8")

    role = param.String(doc="Its name in the browser.")

    def __init__(self, **params: Any) -> None:
        no_instance_params(type(self))  # Or each would copy all of Panel's Params. It is not inherited.
        super().__init__(**params)

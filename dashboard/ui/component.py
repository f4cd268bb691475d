"""The Panel components that the page's own JavaScript stands behind."""

from pathlib import Path

import param
from param.parameterized import no_instance_params

from dashboard.ui.internals import QuietComponent


@no_instance_params  # Or each would copy all of Panel's Params.
class Component(QuietComponent):
    """Its Params go to the browser, where `onComponent(role, …)` reads them. Python never reads them back.

    What a user does comes the other way, as a `Message`: a synced Param would wait 50 ms, and could be overtaken.
    """

    _esm = Path(__file__).parent / "connection/handover.js"

    role = param.String(doc="Its name in the browser.")

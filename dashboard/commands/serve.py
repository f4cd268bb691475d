from typing import Annotated

from cyclopts import Parameter, validators


def serve(
    *,
    port: Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))] = 5006,
    no_browser: bool = False,
) -> None:
    """Open the dashboard.

    Parameters
    ----------
    port
        The port to listen on; 0 takes any free one.
    no_browser
        Do not open a browser.
    """
    from dashboard.server import run_server

    run_server(port=port, open_browser=not no_browser)

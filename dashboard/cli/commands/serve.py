from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from dashboard.addresses import USUAL_PORT


def serve(
    *,
    port: Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))] = USUAL_PORT,
    classroom: bool = False,
    data: Path | None = None,
    no_browser: bool = False,
    listen: str | None = None,
    url: str | None = None,
) -> None:
    """Open the dashboard, for yourself or for a class.

    Parameters
    ----------
    port
        The port to listen on; 0 takes any free one.
    classroom
        Let pupils on this network join with a class code and hand in their work.
    data
        The folder for classes, hand-ins and the teacher's secret, in place of your user's data folder.
    no_browser
        Do not open a browser.
    listen
        With --classroom, listen on this IPv4 address only: 127.0.0.1 behind a proxy.
    url
        With --classroom, the address that pupils use, if a proxy or a container stands in between.
    """
    from dashboard.server.start import run_server
    from dashboard.storage.folder import data_folder

    run_server(
        port=port, classroom=classroom, folder=data_folder(data), listen=listen, url=url, open_browser=not no_browser
    )

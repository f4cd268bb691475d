from dashboard.cli.output import say
from model.designs import buildfile
from presets import NAMES, load, shown_name


def presets(name: str | None = None, /) -> None:
    """List the starters, or print one's build file.

    Parameters
    ----------
    name
        The starter to print.
    """
    if name is not None:
        print(buildfile.dumps(load(name)), end="")
        return
    for starter in NAMES:
        print(f"{starter:<24}{say(shown_name(load(starter).name))}")

"""`chainlab` within another system's limits: `python -m tests.dashboard.cramped LIMIT serve …`."""

import os
import resource
import selectors
import sys

from dashboard.cli.main import main


def few_files():
    """macOS's default, made hard so that the server cannot raise it."""
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))


def few_sockets():
    """Windows' `select`, which is the end of the server if it is ever given more than 512 sockets."""
    from dashboard.server import sockets

    class Capped(selectors.DefaultSelector):
        def select(self, timeout=None):
            if len(self.get_map()) > 512:
                os.write(2, b"Traceback: too many file descriptors in select()\n")
                os._exit(1)
            return super().select(timeout)

    selectors.DefaultSelector = Capped
    sockets.SELECT_LIMIT = 512


LIMITS = {"256 open files": few_files, "512 sockets": few_sockets}


def command(limit):
    return sys.executable, "-m", "tests.dashboard.cramped", limit


if __name__ == "__main__":
    LIMITS[sys.argv[1]]()
    main(sys.argv[2:])

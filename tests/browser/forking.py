"""`chainlab` in a process that is forked from one which has imported it, which saves each test some seconds."""

import multiprocessing
import os
import sys

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.browser.preloaded"])


def _chainlab(arguments, log):
    from dashboard.cli.main import main

    with log.open("w") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    sys.stdout, sys.stderr = (open(stream, "w", encoding="utf-8", closefd=False) for stream in (1, 2))  # noqa: SIM115
    main(arguments)


class Forked(_CONTEXT.Process):
    """With as much of `Popen` as the harness uses."""

    def __init__(self, arguments, log):
        super().__init__(target=_chainlab, args=(arguments, log), daemon=True)
        self.start()

    def poll(self):
        return self.exitcode

    def wait(self):
        self.join()

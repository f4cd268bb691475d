"""Settings for memory, without which a class is over its budgets. docs/performance.md has the figures."""

import ctypes
import gc
import platform
import threading
import time

_M_MMAP_THRESHOLD = -3
_TRIM_EVERY_SECONDS = 1
_THRESHOLDS = (2000, 10, 50)
"""A full collection for each million new objects. Python's own make one for every few pupils who arrive."""


def give_large_blocks_back() -> None:
    """Left to itself, glibc keeps the memory of the largest run so far in every thread."""
    if platform.libc_ver()[0] == "glibc":
        library = ctypes.CDLL(None)
        library.mallopt(_M_MMAP_THRESHOLD, 2**20)

        def trim() -> None:
            """A large run is also thousands of small blocks, which leave holes."""
            while True:
                time.sleep(_TRIM_EVERY_SECONDS)
                library.malloc_trim(0)

        threading.Thread(target=trim, name="memory", daemon=True).start()


def collect_seldom() -> None:
    """Call this once the libraries are loaded. A full collection stalls everyone, by 4 ms for each open page."""
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)

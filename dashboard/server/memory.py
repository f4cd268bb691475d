"""Giving memory back, without stalling a class to do it.

docs/reference/performance.md has what a class costs without this.
"""

import ctypes
import gc
import platform
import sys
import threading
import time

from dashboard.ui import internals
from dashboard.ui.page import page_counts

_TRIM_EVERY_SECONDS = 1
_THRESHOLDS = (2000, 10, 50)
"""A full collection for each million new objects. Python's own make one for every few pupils who arrive."""
_OPEN_PAGES_FOR_EACH_CLOSED = 4


def give_large_blocks_back() -> None:
    """Left to itself, glibc keeps the memory of the largest run so far in every thread."""
    if platform.libc_ver()[0] == "glibc":
        mmap_threshold = -3
        library = ctypes.CDLL(None)
        library.mallopt(mmap_threshold, 2**20)

        def trim() -> None:
            """A large run is also thousands of small blocks, which leave holes."""
            while True:
                time.sleep(_TRIM_EVERY_SECONDS)
                library.malloc_trim(0)

        threading.Thread(target=trim, name="memory", daemon=True).start()


def keep_pages_small() -> None:
    """A run touches a little of each table in its thread's world. In Linux's 2 MB pages that is 19 MB, and not 3."""
    if sys.platform == "linux":
        set_thp_disable = 41
        ctypes.CDLL(None).prctl(set_thp_disable, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def collect_seldom() -> None:
    """Call this once the libraries are loaded. A full collection stalls everyone, by 4 ms for each open page."""
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
    internals.after_sessions_end(collect_closed_pages)


def collect_closed_pages() -> None:
    """Only when there are enough of them, so that one pupil's reload costs a large class no more than a small one."""
    open_pages, closed_pages = page_counts()
    if closed_pages * _OPEN_PAGES_FOR_EACH_CLOSED >= open_pages:
        gc.collect()

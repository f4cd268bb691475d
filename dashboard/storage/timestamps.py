"""Times by which things are put in order. Windows' clock ticks only every 16 ms, so it gives many the same one."""

import time

_STEP_SECONDS = 1e-6
_MOST_AHEAD_SECONDS = 1
"""A clock that is set back by more than this is followed."""
_last = 0.0


def timestamp() -> float:
    """Now, and later than the one before."""
    global _last
    now = time.time()
    _last = _last + _STEP_SECONDS if 0 <= _last - now < _MOST_AHEAD_SECONDS else now
    return _last

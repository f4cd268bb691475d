"""Where Numba finds the portable folder's compiled engine."""

from numba.core.caching import InTreeCacheLocator


class CarriedEngine(InTreeCacheLocator):
    def ensure_cache_path(self) -> None:
        """Numba would pass over a folder that it cannot write to, and compile the engine again."""

    def get_source_stamp(self) -> str:
        """Unzipping changes a file's time. Each function's name already has a hash of the source."""
        return "carried"

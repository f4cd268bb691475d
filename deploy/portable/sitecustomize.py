"""The portable folder's Python runs this first. The engine that it carries was compiled for any processor."""

import os

os.environ.update(NUMBA_CPU_NAME="generic", NUMBA_CACHE_LOCATOR_CLASSES="carried_engine.CarriedEngine")

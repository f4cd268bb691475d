import gc
import sys

from hypothesis import settings

from tests.browser.harness import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
Server.forks = sys.platform == "linux"
LONG_FILES = ("test_packaging.py", "test_simulate.py", "test_work_is_never_lost.py")


def pytest_collection_modifyitems(items):
    """The long files go first, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: (item.path.name not in LONG_FILES, "browser" not in item.path.parts))


def pytest_collection_finish():
    """As in the server, the libraries are not searched for garbage again and again."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)

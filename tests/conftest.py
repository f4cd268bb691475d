import sys

from hypothesis import settings

from tests.browser.harness import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
Server.forks = sys.platform == "linux"

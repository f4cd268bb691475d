"""The five released practicals, by short names. The model takes all of their readings."""

from functools import cache
from types import SimpleNamespace

from learning.lessons import lessonfile
from tests.released import stored


@cache
def practicals():
    found = {}
    names = ("pendulum", "sliding", "rolling", "spring", "buckets")
    for name, data in zip(names, stored("practicals-1.json").values(), strict=False):
        (step,) = lessonfile.from_data(data).steps
        found[name] = SimpleNamespace(
            design=step.design, changed=step.table["changes"], measured=step.table["measures"]
        )
    return found

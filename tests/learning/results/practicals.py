"""The shipped practicals, by short names."""

from types import SimpleNamespace

from learning.lessons import library


def practicals():
    steps = (lesson.steps[0] for lesson in library.practicals().values())
    found = (
        SimpleNamespace(design=it.design, changed=it.table["changes"], measured=it.table["measures"]) for it in steps
    )
    return dict(zip(("pendulum", "sliding", "rolling", "spring", "buckets"), found, strict=True))

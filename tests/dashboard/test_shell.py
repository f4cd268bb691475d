import json
from pathlib import Path

import numpy as np
import panel
import pytest

from dashboard.shell.feature import Feature, request
from dashboard.shell.page import LIBRARIES
from dashboard.workbench import packing as wire
from model.errors import Refusal


class Counter(Feature):
    @request
    def add(self, one: float, other: int | None = None) -> float:
        return one + (other or 0)

    def private(self) -> None:
        raise AssertionError("The page may not call this.")


@pytest.mark.parametrize("path", LIBRARIES.values())
def test_panel_ships_the_libraries_that_the_page_loads(path):
    assert (Path(panel.__file__).parent / "dist/bundled" / path).is_file()


def test_a_request_is_called_with_its_arguments():
    assert Counter(None).answer("add", {"one": 1, "other": 2}) == 3


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        ("private", {}),
        ("__init__", {}),
        ("add", {}),
        ("add", {"one": "1"}),
        ("add", {"one": True}),
        ("add", {"one": 1, "x": 2}),
    ],
)
def test_anything_else_that_a_browser_sends_is_refused(action, arguments):
    with pytest.raises(Refusal):
        Counter(None).answer(action, arguments)


def test_arrays_travel_exactly_and_aligned_for_typed_arrays():
    sent = [np.float32([1.5, 2, 3]), np.array([0.1, 1 / 3])]
    message = wire.encode(sent)
    for array, reference in zip(sent, json.loads(message["text"]), strict=True):
        kind, offset, length = reference["$array"]
        assert offset % array.itemsize == 0
        assert np.array_equal(np.frombuffer(message["buffer"], kind, length, offset), array)

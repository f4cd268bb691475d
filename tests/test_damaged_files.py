"""Whatever is done to a file, it is either refused in plain words or opens as something that can be saved again."""

import copy
import json
import math
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning.carts import trials
from learning.traces import tracefile
from model.designs import buildfile
from model.errors import Refusal
from tests.learning.scenes import every_kind, trace
from tests.released import stored

FILES = {
    "build": (buildfile, lambda: json.loads(buildfile.dumps(every_kind()))),
    "old build": (buildfile, lambda: stored("build-2.json")),
    "bare design": (buildfile, lambda: buildfile.to_data(every_kind())),
    "traces": (tracefile, lambda: json.loads(tracefile.dumps([trace(every_kind(), seconds=3, rate=2)]))),
    "old traces": (tracefile, lambda: (file := stored("traces-1.json")) | {"traces": file["traces"][:1]}),
    "trials": (trials, lambda: stored("cart-trials-1.json")),
}
NUMBERS = [-1, 0, 1, 2.0, 2.5, 1e300, 10**400, math.nan, math.inf]
TEXTS = ["", "5", " RAMP ", "ball", "fallen", "a\n", "\ud800", "x" * 1001]
VALUES = st.sampled_from([None, True, *NUMBERS, *TEXTS, [], [[]], [None], {}, {"x": 1}, {"\ud800": 1}])
NAMES = st.sampled_from(["", "self", "id", "type", "kind", "X", "design", "version", "\ud800"])


@cache
def sound(name):
    return json.dumps(FILES[name][1]())


def damage(draw, holder):
    """Change, remove or add one thing, at any depth."""
    key = draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
    if isinstance(holder[key], dict | list) and holder[key] and draw(st.integers(0, 9)) < 8:
        return damage(draw, holder[key])
    match draw(st.sampled_from(["change", "remove", "add"])):
        case "change":
            holder[key] = copy.deepcopy(draw(VALUES))
        case "remove":
            del holder[key]
        case "add" if isinstance(holder, dict):
            holder[draw(NAMES)] = copy.deepcopy(draw(VALUES))
        case "add":
            holder.append(holder[key])
    return None


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=200)
@given(st.data())
def test_a_damaged_file_is_refused_plainly_or_opens_and_saves(name, data):
    reader, file = FILES[name][0], json.loads(sound(name))
    for _ in range(data.draw(st.integers(1, 2))):
        damage(data.draw, file)
    try:
        saved = reader.dumps(reader.loads(json.dumps(file)))
    except Refusal as refusal:
        words = str(refusal).encode()
        assert words[:1].isupper() and words.endswith(b".") and len(words) < 400 and b"Input should" not in words
    else:
        assert reader.dumps(reader.loads(saved.encode())) == saved

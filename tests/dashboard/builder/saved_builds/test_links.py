import base64
import zlib

import pytest

import presets
from dashboard.builder.saved_builds import links
from model.errors import Refusal


@pytest.mark.parametrize("name", presets.NAMES)
def test_a_link_carries_the_whole_design(name):
    design = presets.load(name).replace(name="Zoë & 球 #1")
    assert links.unpack(links.pack(design)) == design


@pytest.mark.parametrize(
    "damage", [lambda text: text[:-9], lambda text: text[:1], lambda text: "é" + text, lambda _: ""]
)
def test_a_damaged_link_says_so(damage):
    with pytest.raises(Refusal, match="damaged or was cut short"):
        links.unpack(damage(links.pack(presets.load("missing-link"))))


def test_a_small_link_that_swells_is_refused_by_size():
    with pytest.raises(Refusal, match="1 MB"):
        links.unpack(base64.urlsafe_b64encode(zlib.compress(b" " * 20_000_000)).decode())

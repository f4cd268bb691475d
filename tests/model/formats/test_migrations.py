import pytest

from model.errors import Refusal
from model.formats.migrations import migrate


def step(old):
    return old | {"seen": [*old["seen"], old["version"]]}


STEPS = {3: step, 2: step}


@pytest.mark.parametrize(("stored", "seen"), [(2, [2, 3]), (2.0, [2, 3]), (3, [3]), (4, [])])
def test_the_steps_from_the_stored_version_are_taken_in_order(stored, seen):
    found = migrate({"format": "note", "version": stored, "seen": []}, "note", 4, STEPS)
    assert found == {"format": "note", "version": 4, "seen": seen}


@pytest.mark.parametrize("stored", [1, 5, 2.5, "2", True, None, [2], float("nan")])
def test_a_version_outside_the_chain_is_refused(stored):
    with pytest.raises(Refusal, match="it must be a whole number from 2 to 4") as refusal:
        migrate({"format": "note", "version": stored}, "note", 4, STEPS)
    assert ("newer chainlab" in str(refusal.value)) == (stored == 5)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"format": "list", "version": 1}, 'format is "list"; it must be "note"'),
        ({"format": "note", "version": True}, "must be the number 1"),
    ],
)
def test_a_format_with_one_version_names_what_it_needs(data, message):
    with pytest.raises(Refusal, match=message):
        migrate(data, "note", 1, {})

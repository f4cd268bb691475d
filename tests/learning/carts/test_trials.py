import csv
import io
import json

import pytest

from learning.carts import trials
from learning.carts.trials import Trial
from learning.exports.tables import to_csv
from model.carts import Carts
from model.errors import Refusal
from tests.released import stored

RELEASED = stored("cart-trials-1.json")
FIRST = RELEASED["trials"][0] | {"id": "5f0c2a", "label": 'Zoë, "B"'}
STORED = json.dumps(RELEASED | {"trials": [FIRST]}, indent=2, ensure_ascii=False)
CARTS = Carts(mass_a=1, mass_b=4, velocity_a=5, velocity_b=0, restitution=0.5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_file_opens_whole(encoding):
    expected = Trial.of(CARTS, id="5f0c2a", label='Zoë, "B"', prediction="=A bounces back")
    assert trials.loads(STORED.replace("\n", "\r\n").encode(encoding)) == [expected]


def test_the_fullest_shelf_fits_in_a_file_that_opens_again():
    carts = Carts(mass_a=1 / 3, mass_b=1 / 7, velocity_a=1 / 9, velocity_b=-1 / 11, restitution=1 / 13)
    kept = [Trial.of(carts, id=f"{n:080}", label="🛒" * 80, prediction="🛒" * 500) for n in range(trials.MOST_TRIALS)]
    assert trials.loads(trials.dumps(kept).encode()) == kept


def test_recorded_results_stay_until_they_are_recalculated():
    (trial,) = trials.loads(STORED.replace('"energy_lost": 7.5', '"energy_lost": 7.4'))
    assert trial.to_record()["results"]["energy_lost"] == 7.4
    assert trial.recalculated() == trials.loads(STORED)[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1,\n  "trials"', '"version": 3,\n  "trials"', "newer chainlab"),
        ('"version": 1,\n      "id', '"version": 3,\n      "id', "Trial 1: .*newer chainlab"),
        ('"cart-trials"', '"chain-build"', "This is a build file"),
        ('"mass_b": 4.0,', "", "Trial 1: .*mass_b is missing"),
        ('"mass_b": 4.0', '"mass_b": 40', "mass_b is 40"),
        ('"mass_b": 4', '"mass_bb": 4', 'Did you mean "mass_b"'),
        ('"impulse": 6.0', '"impulse": NaN', "impulse is NaN"),
        ('"impulse": 6.0', '"impulse": "6"', "finite number"),
        ('"collides": true', '"collides": 1', "true or false"),
        ('"=A bounces back"', "7", "prediction is 7"),
        ("=A bounces back", "x" * 501, "at most 500"),
        ("=A bounces back", "x" * 1_000_000, "over 1 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_file_is_refused_with_its_cause(old, new, message):
    assert old in STORED
    with pytest.raises(Refusal, match=message):
        trials.loads(STORED.replace(old, new))


@pytest.mark.parametrize(("copies", "message"), [(2, "Trial 2: the id .* is taken"), (201, "at most 200")])
def test_repeated_and_too_many_trials_are_refused(copies, message):
    with pytest.raises(Refusal, match=message):
        trials.loads(json.dumps(json.loads(STORED) | {"trials": json.loads(STORED)["trials"] * copies}))


def test_csv_has_units_in_its_header_and_keeps_text_as_text():
    content = to_csv(trials.trials_table(trials.loads(STORED), {"pupil": ["小明"]})).decode("utf-8-sig")
    assert list(csv.DictReader(io.StringIO(content))) == [
        {
            "trial": "1",
            "pupil": "小明",
            "label": 'Zoë, "B"',
            "prediction": "'=A bounces back",
            "mass_a_kg": "1",
            "mass_b_kg": "4",
            "velocity_a_before_m_per_s": "5",
            "velocity_b_before_m_per_s": "0",
            "restitution": "0.5",
            "collides": "true",
            "velocity_a_after_m_per_s": "-1",
            "velocity_b_after_m_per_s": "1.5",
            "impulse_on_b_n_s": "6",
            "momentum_before_kg_m_per_s": "5",
            "momentum_after_kg_m_per_s": "5",
            "energy_before_j": "12.5",
            "energy_after_j": "5",
            "energy_lost_j": "7.5",
            "model_version": "1",
            "kind": "model",
            "centre_of_mass_before_m_per_s": "1",
            "centre_of_mass_after_m_per_s": "1",
            "momentum_kept": "",
            "momentum_uncertainty_kg_m_per_s": "",
            **{f"mass_{who}_uncertainty_kg": "" for who in "ab"},
            **{f"velocity_{who}_{when}_uncertainty_m_per_s": "" for who in "ab" for when in ("before", "after")},
            "warnings": "",
        }
    ]

"""Parts' names and colours: in every sentence, always as text, and never a change."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import presets
from learning.classroom.fingerprints import run_fingerprint
from learning.comparing.changes import changes
from learning.comparing.comparison import comparison_tables, contrast
from learning.exports.tables import to_csv
from learning.guidance import guide
from learning.reports.report import lab_report
from learning.reports.sketch import PALETTE
from learning.results import tablefile
from learning.results.exports import own_table
from learning.results.fairness import rest_of
from learning.results.labels import named_as_in
from learning.results.table import started
from learning.words import wording
from model.designs import buildfile
from model.errors import Refusal
from model.language.reader import Reader
from model.parts import PART_TYPES, Ball, Ramp
from model.parts.appearance import COLOURS, LONGEST_NAME
from model.runs.measures import measures_of
from model.simulate import simulate
from model.units import PIXELS
from tests.learning.scenes import trace
from tests.model.random_scenes import random_scene
from tests.model.scenes import scene

USUAL = re.compile(rf"\b({'|'.join(kind.noun for kind in PART_TYPES.values())}) \d|\b[Tt]he ball\b")
BY_ID = re.compile(r'\w "[\w-]+"')
DROP = scene(Ball(x=500, y=200), Ramp(id="ramp-1", x=500, y=400))


def adorned(design):
    colours = list(COLOURS) * 30
    return design.with_things(*(it.replace(label=f"Z{n}z", colour=colours[n]) for n, it in enumerate(design.things)))


def all_said_of(design):
    run, other = (simulate(it, seconds=3) for it in (design, design.replace(gravity=design.gravity + 40)))
    told, gone = guide(run), design.replace(parts=(), ball=Ball(x=500, y=20))
    return [
        *(it.text for it in (*told.sentences, *told.marks)),
        *(wording.happening(run, event) for event in run.events[:40]),
        *(wording.setting_off(run, link) for link in run.chain),
        *(it.label for it in measures_of(design).values()),
        *(it.text for it in changes(design, gone) if not it.text.startswith("Ball added")),
        *run.notes,
        contrast(run, other).parting_text,
    ]


@pytest.mark.parametrize("which", [*presets.NAMES, *range(6)])
def test_sentences_use_the_given_name_and_never_an_id(which):
    design = presets.load(which) if isinstance(which, str) else random_scene(which)
    assert [it for it in all_said_of(design.plain) if BY_ID.search(it)] == []
    said = all_said_of(adorned(design))
    assert [it for it in said if USUAL.search(it)] == [] and any("Z0z" in it for it in said)


@pytest.mark.parametrize("seed", range(4))
def test_names_and_colours_change_no_number_and_are_no_change(seed):
    designs = plain, named = random_scene(seed), adorned(random_scene(seed))
    assert buildfile.loads(buildfile.dumps(named)) == named != plain == named.plain
    first, second = (simulate(it, seconds=2) for it in designs)
    assert first.events == second.events and first.poses(-1) == second.poses(-1)
    assert not changes(plain, named) and rest_of(plain) == rest_of(named)
    assert len({run_fingerprint(it, "", "", "3") for it in designs}) == 1


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["", "Bob", "bob", "Bob 1", "Bob 2", "Ramp 2", "Ball", "Floor", "Ramp"]), max_size=6))
def test_no_two_things_are_called_alike(names):
    ids = ["ramp-1", "odd", "ramp-2", "other", "ramp-3", "ramp-4"]
    ramps = [Ramp(id=ids[n], x=500, y=100 + 50 * n, label=name) for n, name in enumerate(names)]
    labels = [it.casefold() for it in scene(Ball(x=50, y=50), *ramps).labels]
    assert len({*labels, "floor"}) == len(labels) + 1


def test_a_refusal_calls_a_part_what_the_page_does():
    grand = presets.load("grand-machine")
    for design, called in ((grand, "Spark 3"), (grand.plain, "Ball 7")):
        with pytest.raises(Refusal, match=f"^{called}: "):
            design.with_values({"spark-3.mass": -1})


@pytest.mark.parametrize(
    ("typed", "kept"), [("  Big \u00a0 Bob ", "Big Bob"), ("a\u202eb\u2069", "ab"), ("\u200b\u2060", ""), (None, "")]
)
def test_a_name_is_tidied(typed, kept):
    assert Ball(label=typed).appearance.label == kept


@pytest.mark.parametrize("values", [{"label": "x" * (LONGEST_NAME + 1)}, {"label": "a\nb"}, {"colour": "url(x)"}])
def test_a_wrong_name_or_colour_is_refused(values):
    with pytest.raises(Refusal, match="must be"):
        Ball(**values)


@pytest.mark.parametrize("name", ["Floor mat", "Gravity", "{target} {0} %s", "{50 cm}"])
def test_a_name_is_neither_translated_nor_filled_in(name):
    run = simulate(DROP.with_values({"ramp-1.label": name}), seconds=1)
    assert name in Reader("de", ",").say(wording.happening(run, run.events[0]))


def test_a_name_stays_text_in_a_report_and_a_spreadsheet_and_its_colour_is_printed():
    design = DROP.with_values({"ramp-1.label": "=<b>x", "ramp-1.colour": "pink", "ball.label": "=1+1"})
    traces = [trace(design), trace(design.with_values({"ramp-1.angle": 5}))]
    report = lab_report(traces)
    assert "=&lt;b&gt;x" in report and "<b>x" not in report and PALETTE["paint-pink"] in report
    tables = *comparison_tables(traces), own_table(started(design, "ramp-1.angle", "ball.distance", 1), PIXELS)
    written = b"".join(map(to_csv, tables)).decode("utf-8-sig")
    assert "'=<b>x" in written and not re.search(r'(^|[,\n])"?=', written)


def test_a_tables_headings_follow_a_new_name_and_keep_it_when_stored():
    results = started(DROP, "ramp-1.angle", "ball.distance", 1)
    assert named_as_in(results, DROP) is results
    renamed = named_as_in(results, DROP.with_values({"ramp-1.label": "Slide"}))
    stored = tablefile.from_data(tablefile.to_data(renamed))
    assert [it.label for it in stored.columns] == ["Slide angle", results.columns[1].label]

import base64
import json
import tracemalloc
import zlib
from dataclasses import fields, replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import presets
from learning.comparing.comparison import comparison_tables
from learning.exports.tables import to_zip
from learning.reports.report import lab_report
from learning.traces import tracefile
from learning.traces.trace import Trace
from model.designs import buildfile
from model.designs.design import Design
from model.engine.records.results import EVENTS
from model.errors import Refusal
from model.parts import Ball, Block, Pulley
from model.runs.run import Event, Link, Run, Track
from model.simulate import simulate
from tests.learning.scenes import AWKWARD_LABELS, every_kind, everything, trace
from tests.model.runs.joined import cart, every_source, trolley
from tests.released import FOLDER


@cache
def sample_file():
    return tracefile.dumps([trace(every_kind().with_things(Ball(x=690, y=160)), seconds=3, rate=10)])


def altered(path, value):
    data = holder = json.loads(sample_file())
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return json.dumps(data)


def with_x(run, x):
    return replace(run, tracks=run.tracks | {"ball": run.ball._replace(x=x)})


def paths(data, path=()):
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    return [found for key in keys for found in [(*path, key), *paths(data[key], (*path, key))]]


@pytest.mark.parametrize("name", presets.NAMES)
def test_a_trace_comes_back_exactly(name):
    kept = Trace(simulate(presets.load(name), energy=True), " ".join(AWKWARD_LABELS), "two\nlines", name)
    (back,) = tracefile.loads(tracefile.dumps([kept]))
    assert (back.label, back.prediction, back.experiment) == (kept.label, kept.prediction, name)
    for field in fields(Run):
        np.testing.assert_equal(getattr(back.run, field.name), getattr(kept.run, field.name))


def test_a_file_opens_with_its_own_numbers():
    """Its run is altered so that no version of the model would give it."""
    made = trace(everything(), seconds=3, rate=10)
    altered_run = replace(with_x(made.run, made.run.t / 3), model_version="0")
    (kept,) = tracefile.loads(tracefile.dumps([replace(made, run=altered_run)]))
    assert (kept.run.ball.x.tolist(), kept.run.model_version) == (altered_run.ball.x.tolist(), "0")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_an_editor_opens(encoding):
    text = json.dumps(json.loads(sample_file()), indent=2).replace("\n", "\r\n")
    assert tracefile.dumps(tracefile.loads(text.encode(encoding))) == sample_file()


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("version",), tracefile.VERSION + 1, "newer chainlab"),
        (("traces", 0, "label"), "x" * 81, "Trace 1: The label has 81 characters"),
        (("traces", 0, "design", "gravity"), -1, "Trace 1: Design: gravity is -1"),
        (("traces", 0, "samples", "count"), 3, "damaged"),
        (("traces", 0, "samples", "count"), 10**9, "count is 1000000000"),
        (("traces", 0, "samples", "data"), "AAAA", "damaged"),
        (("traces", 0, "events", 0, "target"), "nothing", "does not fit the design"),
        (("traces", 0, "events", 0, "t"), float("nan"), "t is NaN"),
        (("traces", 0, "events", 0, "t"), 4, "not within the run"),
        (("traces", 0, "events", 0, "by"), "ramp-1", "does not fit the design"),
        (("traces", 0, "events", 0, "by"), ["ball"], "Trace 1: Event 1: by is a list; it must be an id"),
        (("traces", 0, "events", 0, "speed_after"), None, "speed_after is null"),
        (("traces", 0, "events", 0, "kind"), "bang", 'Trace 1: Event 1: kind is "bang"; it must be one of contact, '),
        (("traces", 0, "events", 0, "kind"), "jam", "Trace 1: Event 1: speed_before is .*; it must be null"),
        (("traces", 0, "samples", "count"), 2.5, "Trace 1: samples: count is 2.5; it must be a whole number"),
        (("traces", 0, "samples", "energy"), ["e"] * 65, "Trace 1: samples: energy has 65 entries; at most 64"),
        (("traces", 0, "episodes", 0, "by"), "lever-1", "no ball, block or bob"),
        (("traces", 0, "chain"), None, "must be null for model version 1, and a list"),
        (("traces", 0, "chain", 0, "by"), "ramp-1", "does not fit the design"),
        (("traces", 0, "chain", 0, "through"), "goal-1", "does not fit the design"),
        (("traces", 0, "chain", 0, "t"), 2.99, "order of time"),
        (("traces", 0, "samples", "tracks", 0), "ball-1", "not those of its design"),
        (("traces", 0, "samples", "travel"), [], "not those of its design"),
        (("traces", 0, "samples", "cords"), ["ball-1"], "not those of its design"),
        (("traces", 0, "measures"), {"ramp-1.period": 1}, "not a measure"),
        (("traces", 0, "measures"), {"steps": "2"}, "must be a number"),
        (("traces", 0, "design", "seconds"), 500, "seconds is 500"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(path, value, message):
    with pytest.raises(Refusal, match=message):
        tracefile.loads(altered(path, value))


def test_a_build_file_is_recognised():
    with pytest.raises(Refusal, match="This is a build file"):
        tracefile.loads(buildfile.dumps(everything()))


def test_samples_that_are_not_numbers_are_neither_written_nor_read():
    run = simulate(everything(), seconds=1)
    with pytest.raises(Refusal, match="cannot be stored"):
        tracefile.dumps([Trace(with_x(run, run.t * np.nan), "")])
    size = len(zlib.decompress(base64.b64decode(json.loads(sample_file())["traces"][0]["samples"]["data"])))
    content = altered(("traces", 0, "samples", "data"), base64.b64encode(zlib.compress(b"\xff" * size)).decode())
    with pytest.raises(Refusal, match="damaged"):
        tracefile.loads(content)


@pytest.mark.parametrize("moving", [0, 1])
def test_any_two_of_the_largest_runs_fit_one_file(moving):
    """200 blocks for two minutes, with samples that either never change or do not compress."""
    blocks = [Block(id=f"b{n}", x=20 + 48 * (n % 20), y=20 + 50 * (n // 20), width=20, height=20) for n in range(200)]
    run, t = simulate(Design(ball=None, parts=blocks, gravity=0, seconds=120)), np.arange(7201) / 60
    noise = np.random.default_rng(0)
    tracks = {name: Track(*moving * noise.normal(size=(4, len(t)))) for name in run.tracks}
    turns = {
        key: {name: moving * noise.normal(size=len(t)) for name in run.angles} for key in ("angles", "angular_speeds")
    }
    whole = Trace(replace(run, t=t, tracks=tracks, **turns), "")
    with pytest.raises(Refusal, match="8 million"):
        tracefile.dumps([whole])
    back, _ = tracefile.loads(tracefile.dumps([tracefile.fitted(whole)] * 2))
    assert back.run.duration == 120 and "fewer samples a second" in back.run.notes[-1]
    assert back.measures == whole.measures
    assert np.array_equal(back.run.tracks["b7"].y, tracks["b7"].y[np.isin(t, back.run.t)])


def test_a_run_with_a_full_log_is_kept_whole():
    made = trace(every_kind())
    crossings = tuple(Event(n / 5000, "gate", "gate-1", n / 7, n / 9, n / 3, n / 3, "ball-1") for n in range(EVENTS))
    full = replace(made, run=replace(made.run, events=crossings, outcome="limit"))
    (back,) = tracefile.loads(tracefile.dumps([tracefile.fitted(full)]))
    assert (back.run.events, back.run.outcome, len(back.run.t)) == (crossings, "limit", len(made.run.t))


def test_samples_never_unpack_beyond_their_declared_size():
    content = altered(("traces", 0, "samples", "data"), base64.b64encode(zlib.compress(bytes(50_000_000))).decode())
    tracemalloc.start()
    with pytest.raises(Refusal, match="damaged"):
        tracefile.loads(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000


def test_too_much_is_refused_before_unpacking():
    data = json.loads(altered(("traces", 0, "samples", "count"), 28_801))
    for copies, message in ((101, "at most 100"), (100, "8 million")):
        with pytest.raises(Refusal, match=message):
            tracefile.loads(json.dumps(data | {"traces": data["traces"] * copies}))
    with pytest.raises(Refusal, match="10 MB"):
        tracefile.loads(sample_file().ljust(10_000_001))


@settings(max_examples=300)
@given(st.data(), st.sampled_from([None, True, -1, 0, 1e14, 1e300, 10**400, "", "goal", "\ud800", [], [[]], {}]))
def test_whatever_opens_can_be_compared_and_reported(data, value):
    path = data.draw(st.sampled_from(paths(json.loads(sample_file()))))
    try:
        traces = tracefile.loads(altered(path, value)) + tracefile.loads(sample_file())
    except Refusal as refusal:
        assert str(refusal).encode()
    else:
        assert to_zip(comparison_tables(traces)) and lab_report(traces).encode()


def test_the_manuals_recipe_unpacks_the_samples():
    recipe = (
        (Path(__file__).parents[3] / "docs/reference/trace-file.md")
        .read_text("utf-8")
        .split("```python")[1]
        .split("```")[0]
    )
    names = {"numpy": np, "zlib": zlib, "base64": base64, "samples": json.loads(sample_file())["traces"][0]["samples"]}
    exec(recipe, names)
    assert names["columns"][1].tolist() == tracefile.loads(sample_file())[0].run.ball.x.tolist()


@pytest.mark.parametrize(
    "design", [every_source(), cart(), trolley(), every_kind()], ids=["air", "cart", "rope", "old"]
)
def test_a_trace_of_joined_things_comes_back_exactly(design):
    kept = Trace(simulate(design, energy=True), "")
    (back,) = tracefile.loads(tracefile.dumps([kept]))
    for field in fields(Run):
        np.testing.assert_equal(getattr(back.run, field.name), getattr(kept.run, field.name))
    assert back.measures == kept.measures and to_zip(comparison_tables([back, kept])) and lab_report([back, kept])


def test_a_link_may_name_a_part_that_joins_or_pushes():
    run = simulate(cart())
    links = Link(0, "push-1", "block-1", None), Link(1, "block-1", "pin-1", None)
    assert tracefile.loads(tracefile.dumps([Trace(replace(run, chain=links), "")]))[0].run.chain == links


def test_only_a_pulley_may_lack_its_tension():
    run = replace(simulate(trolley()), tensions={}, extensions={})
    with pytest.raises(Refusal, match="not those of its design"):
        tracefile.loads(tracefile.dumps([Trace(run, "")]))


def test_a_pulley_of_version_2_has_no_slack_and_no_tension():
    traces = tracefile.loads((FOLDER / "traces-2.json").read_bytes())
    old, pulley = next((it, part) for it in traces for part in it.run.design.parts_of(Pulley))
    assert (old.run.pose(pulley, -1).slack, old.measures[f"{pulley.id}.tension"]) == (0, None)
    assert old.measures[f"{pulley.id}.acceleration"] is not None
    assert to_zip(comparison_tables([*traces, trace(old.run.design, energy=True)])) and lab_report(traces)


def test_a_thinned_trace_has_no_measure_that_it_was_not_kept_with():
    (old,) = tracefile.loads(altered(("traces", 0, "measures"), {"steps": 2}))
    assert (old.measures["steps"], old.measures["ball-1.distance"]) == (2, None)

"""What jit.py relies on in Numba, much of which is private, and the stepper as plain Python."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import numba
import numpy as np
import pytest

from dashboard.cli.main import main
from model.designs import buildfile
from model.engine.jit import inlined, kernel
from model.engine.records.layout import Array, dtype_of
from model.engine.records.world import World
from model.parts import PART_TYPES, Bell, Block, Coil, DrawnTrack, Fan, Gear, Glue, Pin, Push, Rope, Sheave
from tests.model.scenes import joined
from tests.released import FOLDER, assert_holds

ROOT = Path(__file__).parents[3]
PROGRAM = """
from model.engine.jit import entry_point, is_cached

@entry_point
def double(x):
    return 2 * x

expected = is_cached(double)
double(1)
print(expected, bool(double.stats.cache_hits))
"""


def test_the_cache_is_judged_as_numba_judges_it(tmp_path):
    program = tmp_path / "program.py"

    def expected_and_found():
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        return subprocess.check_output([sys.executable, program], env=environment, text=True).split()

    program.write_text(PROGRAM)
    assert expected_and_found() == ["False", "False"]
    assert expected_and_found() == ["True", "True"]
    os.utime(program, (later := program.stat().st_mtime + 1000, later))
    expected, found = expected_and_found()
    assert expected == found
    program.write_text(PROGRAM.replace("2 * x", "x + x"))
    os.utime(program, (0, 0))
    assert expected_and_found() == ["False", "False"]


def test_a_kernel_is_compiled_once_whatever_constants_it_is_given():
    @kernel
    def double(x):
        return 2 * x

    assert numba.njit(lambda: double(1) + double(2))() == 6
    assert double.signatures == [(numba.int64,)]


def test_a_kernel_cannot_allocate_since_it_counts_no_references():
    @kernel
    def allocating(count):
        return np.zeros(count)[0]

    with pytest.raises(Exception, match="NRT required but not enabled"):
        numba.njit(lambda: allocating(1))()


@pytest.mark.parametrize("decorator", [kernel, inlined])
def test_a_kernel_has_no_wrappers_and_is_inlined_if_that_is_asked_for(decorator):
    half = decorator(lambda x: x / 2)
    assert numba.njit(lambda: half(1.0))() == 0.5
    (code,) = half.inspect_llvm().values()
    assert ("alwaysinline" in code) == (decorator is inlined)
    assert code.count("\ndefine ") == 1


class Cell:
    before: float
    after: float


class Cells:
    cells: Annotated[list[Cell], Cell, 3]
    grid: Annotated[Array, int, 2, 3]


def test_a_write_to_a_field_is_seen_under_any_name_and_spares_the_reading_of_others():
    @kernel
    def write(one, two):
        first = one.before + one.after
        two.after = 5.0
        return first + one.before + one.after

    run = numba.njit(lambda cells, other: write(cells[0], cells[other]))
    assert [run(np.ones(2, dtype_of(Cell)), other) for other in (0, 1)] == [8, 4]
    (code,) = write.inspect_llvm().values()
    tags = re.findall(r"(?:load|store) double.*!tbaa (!\d+)", code)
    assert sorted(map(tags.count, set(tags))) == [1, 3]  # `before` is read only once.


def test_a_table_is_indexed_with_no_test_for_a_negative_index():
    @kernel
    def copy(record, row, column):
        record.grid[row, column] = record.cells[column].after

    records = np.zeros(1, dtype_of(Cells))
    records["cells"]["after"] = 1, 2, 3
    numba.njit(lambda records: copy(records[0], 1, 2))(records)
    assert records["grid"].tolist() == [[[0, 0, 0], [0, 0, 3]]]
    (code,) = copy.inspect_llvm().values()
    assert "icmp slt" not in code


def test_no_other_module_uses_numba():
    sources = (path for name in ("model", "presets", "learning", "dashboard") for path in (ROOT / name).rglob("*.py"))
    users = [path.name for path in sources if re.search(r"(import|from) numba\b", path.read_text(encoding="utf-8"))]
    assert users == ["jit.py"]


def test_no_field_is_hidden_by_an_attribute_of_numpys_records():
    def names(record):
        return [it for name in record.names or () for it in (name, *names(record[name].base))]

    every = names(dtype_of(World))
    assert "half_base" in every and [name for name in every if hasattr(np.record, name)] == []


def test_without_the_compiler_a_build_with_every_kind_of_part_runs_the_same(capsys, tmp_path):
    old, build = buildfile.read(FOLDER / "build-3.json"), tmp_path / "build.json"
    joins = joined(
        *(Block(x=x, y=40, width=30, height=10) for x in (840, 860, 900)),
        Pin(x=830, y=40, a="block-1", speed=1, torque=1e4),
        Glue(x=850, y=40, a="block-1", b="block-2"),
        Gear(x=960, y=30, radius=20),
        Sheave(x=900, y=10),
        Rope(x=900, y=40, x2=960, y2=15, a="block-3", b="gear-1", over=("sheave-1",)),
        Coil(x=870, y=40, x2=870, y2=5, a="block-2"),
        Push(x=900, y=40, on="block-3", force=50),
        DrawnTrack(x=820, y=70, angle=0, sections="50 0; 130 360; 60 -10; 40 10"),
        Fan(x=820, y=40, width=40, length=100, speed=300),
        Bell(x=760, y=30),
    ).parts
    names = {part.id: f"joined {part.id}" for part in joins}
    design = old.with_things(*(it.retied(names).replace(id=names[it.id]) for it in joins)).replace(air=1.2, seconds=0.6)
    assert {thing.kind for thing in design.things} == PART_TYPES.keys()
    build.write_text(buildfile.dumps(design), encoding="utf-8")
    arguments = ["run", str(build), "--json", "--energy", "--forces"]
    plain = subprocess.run(
        [sys.executable, "-m", "dashboard", *arguments],
        env=os.environ | {"PYTHONPATH": str(ROOT), "NUMBA_DISABLE_JIT": "1", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert (plain.returncode, plain.stderr) == (0, "")
    main(arguments)
    assert_holds(json.loads(plain.stdout), json.loads(capsys.readouterr().out), within=1e-4)

"""A compilation is announced exactly when there is one."""

import os
import subprocess
import sys
from pathlib import Path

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
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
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

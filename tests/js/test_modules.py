import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda file: file.name)
def test_pure_javascript(file):
    result = subprocess.run(["node", "--test", "--test-reporter=tap", file], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
    assert "# pass 0" not in result.stdout

import re

from tests.browser.harness import ROOT


def test_no_rule_with_has_selects_every_element():
    """Chromium would then restyle the whole page whenever the board adds an element, as it does in each frame."""
    sheets = (ROOT / "dashboard").rglob("*.css")
    selectors = [line for file in sheets for line in file.read_text(encoding="utf-8").splitlines() if ":has(" in line]
    assert len(selectors) > 10 and [line for line in selectors if re.search(r"[ (]\*", line)] == []

"""Typing and pasting into a results table, by keys."""

from playwright.sync_api import expect

from tests.browser.harness import serious_accessibility_findings, settle

PASTE = """(cell, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    cell.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
}"""


def typed(page):
    return page.locator("#rows .cell").evaluate_all("cells => cells.map(it => it.value).filter(Boolean)")


def test_readings_are_pasted_typed_and_undone_and_outlast_a_reload(open_page):
    page = open_page()
    page.click("#results-tab")
    page.click("#typed-table")
    cells = page.locator("#rows .cell")
    expect(cells.first).to_be_focused()
    cells.first.evaluate(PASTE, "Length (cm)\tT (s)\r\n25\t1,00\r\n100\t2,01\r\n")
    expect(page.locator("#rows thead")).to_contain_text("Length (cm)")
    cells.nth(4).click()
    page.keyboard.type("0.5 m\n1,42\n7\n")
    settle(page)
    page.keyboard.press("Control+z")
    expect(cells.nth(6)).to_have_value("")
    page.click("#add-column")
    page.click("[data-inserts=T]")
    page.click("[data-inserts='²']")
    page.keyboard.press("Enter")
    expect(page.locator("#rows tbody").nth(1)).to_contain_text("4.040")
    assert not serious_accessibility_findings(page)
    cells.nth(6).click()
    page.keyboard.type("75")
    page.reload()
    page.click("#results-tab")
    expect(cells.nth(6)).to_have_value("75")
    assert typed(page) == ["25", "1.00", "100", "2.01", "50", "1.42", "75"]

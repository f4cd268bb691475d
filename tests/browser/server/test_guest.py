from playwright.sync_api import expect

from tests.browser.harness import Server, serious_accessibility_findings, settle, visit


def test_a_guest_is_told_so_and_all_their_tabs_follow_a_sign_in(open_page):
    with Server() as server:
        page = open_page("#starter=glide-in-space", server=server)
        expect(page.locator("#guest")).to_contain_text("You are a guest")
        page.locator("#prediction").fill("It glides")
        page.keyboard.press("Tab")
        settle(page)
        assert serious_accessibility_findings(page) == []
        other = visit(page.context, server.url + server.sign_in)
        for tab in (other, page):
            expect(tab.get_by_role("tab", name="Class", exact=True)).to_be_visible()
            expect(tab.locator("#prediction")).to_have_value("It glides")
            expect(tab.locator("#guest")).to_have_count(0)
            tab.close()

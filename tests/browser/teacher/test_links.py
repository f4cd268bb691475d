"""Links that are made on the teacher's page, at an address of its own, and opened by a pupil."""

from playwright.sync_api import expect

from tests.browser.cart_page import LAB, box, button, type_value
from tests.browser.classroom import give_name, join, sign_in
from tests.browser.evidence_page import set_value
from tests.browser.harness import Server, new_context, visit
from tests.browser.server.test_class_behind_nginx import free_ports, nginx


def made_links(teacher):
    teacher.get_by_role("tab", name="Chain reactions").click()
    set_value(teacher, "ramp-3.angle", 21)
    teacher.click("#open-builds")
    teacher.click("#share-build")
    expect(teacher.locator("#build-link")).to_be_visible()
    teacher.keyboard.press("Escape")
    teacher.get_by_role("tab", name="Cart collisions").click()
    type_value(teacher, "Mass of cart A", "250 g")
    button(teacher, "Copy link").click()
    expect(teacher.locator("#cart-link-text")).to_be_visible()
    return teacher.input_value("#build-link"), teacher.input_value("#cart-link-text")


def test_the_teachers_links_open_for_a_pupil_who_has_yet_to_join_behind_a_prefix(browser, tmp_path):
    plain, secure = free_ports(2)
    url = f"https://localhost:{secure}/chainlab/"
    with Server("--classroom", "--url", url) as server, nginx(tmp_path, server, plain, secure):
        with new_context(browser) as context:
            design, carts = made_links(sign_in(visit(context, server.url), server))
        assert design.startswith(f"{url}#") and carts.startswith(url + LAB)

        with new_context(browser, ignore_https_errors=True) as context:
            pupil = join(visit(context, design), "Sam", server.code)
            pupil.click("#open-builds")
            pupil.click("#share-build")
            expect(pupil.locator("#build-link")).to_have_value(design)
        with new_context(browser, ignore_https_errors=True) as context:
            pupil = visit(context, carts)
            give_name(pupil, "Ada", server.code)
            pupil.click("#pass-noted")
            expect(pupil.locator("#pupil-badge")).to_contain_text("Ada")
            expect(box(pupil, "Mass of cart A")).to_have_value("0.25")

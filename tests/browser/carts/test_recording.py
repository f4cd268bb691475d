"""From a sensor's file to the class's graph, and from the cart lab to the board."""

import pytest
from playwright.sync_api import expect

from tests.browser.cart_page import LAB, button, rows
from tests.browser.classroom import hand_in, join, sign_in
from tests.browser.harness import PHONE, Server, overflows, serious_accessibility_findings, settle
from tests.browser.workbench_page import Bench
from tests.track import Experiment

PLOT = "[data-plot=velocity] .plot"
VIEW = "(await import('#dashboard/ui/plots/tools.js')).plotIn(place)"
SLOWING = Experiment(friction=0.1, noise=0, ending="none")


def drop(page, content):
    card = page.locator("#cart-recording")
    card.scroll_into_view_if_needed()
    card.locator("input[type=file]").wait_for(state="attached")
    files = page.evaluate_handle(
        "text => { const files = new DataTransfer(); files.items.add(new File([text], 'run.csv')); return files; }",
        content.decode(),
    )
    card.dispatch_event("drop", {"dataTransfer": files})
    for name, mass in (("first", "250 g"), ("second", "0.5")):
        page.fill(f"#recording-masses [name={name}]", mass)
    page.keyboard.press("Enter")
    expect(page.locator("#recording-findings")).to_contain_text("Momentum was conserved.")


def at(page, time):
    """Where a moment is in the window, halfway up the plot."""
    page.wait_for_selector(f"{PLOT} .plot-tools")
    settle(page)
    across = page.locator(PLOT).evaluate(f"async place => {VIEW}.frame.x_scale.compute({time})")
    box = page.locator(PLOT).bounding_box()
    return box["x"] + across, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.locator(PLOT).scroll_into_view_if_needed()
    grip, target = at(page, start), at(page, end)
    page.mouse.move(*grip)
    page.mouse.down()
    page.mouse.move(*target, steps=12)
    page.mouse.up()


def after_of_b(page):
    return float(page.locator("#recording-velocities .cart-b td").last.inner_text().split()[0])


def test_a_dropped_file_gives_a_verdict_that_follows_a_dragged_interval_through_a_reload(open_page):
    page = open_page(LAB)
    drop(page, SLOWING.file(facing=True))
    expect(page.locator("#recording-findings")).to_contain_text("faces the other way")
    page.click("#recording-settings summary")
    start, end = (float(page.get_by_label(f"After, {it}").input_value()) for it in ("from", "to"))
    middle, found = (start + end) / 2, page.locator("#recording-velocities").inner_text()
    drag(page, middle, middle + 0.5)
    expect(page.locator("#recording-velocities")).not_to_have_text(found, use_inner_text=True)
    settle(page)
    assert float(page.get_by_label("After, from").input_value()) == pytest.approx(start + 0.5, abs=0.03)
    assert after_of_b(page) == pytest.approx(0.36, abs=0.005)
    dragged = page.locator("#recording-velocities").inner_text()
    page.reload()
    page.locator("#cart-recording").scroll_into_view_if_needed()
    expect(page.locator("#recording-velocities")).to_have_text(dragged, use_inner_text=True)
    drag(page, 1.25, 1.8)
    expect(page.locator("#recording-findings")).to_contain_text("not between the two intervals")
    page.click("#put-intervals-back")
    expect(page.locator("#recording-velocities")).to_have_text(found, use_inner_text=True)

    page.locator("#cart-recording").get_by_role("button", name="Keep as a trial").dblclick()
    expect(rows(page)).to_contain_text(["Real: momentum conserved"])
    page.click("#cart-explosion > details > summary")
    page.press("#explosion-mass_a", "End")
    expect(page.locator("#explosion-headline")).to_contain_text("B is lighter")
    button(page, "Lab report").click()
    with page.context.expect_page() as opened:
        page.click("#print-report")
    expect(opened.value.locator("main")).to_contain_text("Momentum was")
    assert rows(page).count() == 1
    page.set_viewport_size(dict(zip(("width", "height"), PHONE, strict=True)))
    settle(page)
    assert not overflows(page) and serious_accessibility_findings(page) == []


def test_a_press_on_keep_counts_though_it_changes_the_verdict(open_page):
    page = open_page(LAB)
    drop(page, Experiment().file())
    page.fill("#recording-masses [name=second]", "0.9")
    page.locator("#cart-recording").get_by_role("button", name="Keep as a trial").hover()
    page.mouse.down()
    expect(page.locator("#recording-findings")).to_contain_text("Momentum was not conserved.")
    page.mouse.up()
    expect(rows(page)).to_contain_text(["Real: momentum not conserved"])


def test_the_lab_s_collision_opens_on_the_board(open_page):
    page = open_page(LAB)
    page.click("#cart-on-board")
    bench = Bench(page)
    design = bench.wait_for(lambda design: design.name == "Two carts")
    assert [(it.mass, it.speed, it.bounce) for it in design.parts] == [(2, 400, 0.5), (3, 100, 0.5)]
    expect(page.locator("#viewer")).to_be_in_viewport()
    bench.play()


def test_a_real_trial_reaches_the_class_s_graph(open_page):
    with Server("--classroom") as server:
        teacher = sign_in(open_page(server=server), server)
        pupil = join(open_page(f"?code={server.code}", server=server), "Sam")
        pupil.get_by_role("tab", name="Cart collisions").click()
        drop(pupil, Experiment().file())
        pupil.locator("#cart-recording").get_by_role("button", name="Keep as a trial").click()
        expect(rows(pupil)).to_have_count(1)
        hand_in(pupil)
        teacher.get_by_role("tab", name="Class", exact=True).click()
        teacher.click("#class-marking-tab")
        teacher.get_by_role("tab", name="Class graph").click()
        expect(teacher.locator("#cart-pool .momentum-count")).to_have_text("Trials: 1. Momentum was conserved in 1.")
        teacher.wait_for_selector("#cart-pool .plot-tools")
        data = teacher.locator("#cart-pool .plot").evaluate(f"async place => {VIEW}.model.get_one('real-trials').data")
        point = [*data["before"], *data["after"]]
        assert point == pytest.approx([0.15, 0.15], abs=0.005)
        teacher.get_by_role("tab", name="Hand-ins").click()
        teacher.get_by_role("button", name="View Sam").click()
        teacher.get_by_role("button", name="Open in the cart lab").click()
        expect(teacher.locator("#cart-real-findings")).to_contain_text("Momentum was conserved.")
        for page in (pupil, teacher):
            page.goto("about:blank")
        assert "Traceback" not in server.output, server.output

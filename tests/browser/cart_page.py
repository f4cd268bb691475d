"""Ways to work the cart lab, as a pupil does."""

from playwright.sync_api import expect

LAB = "#what-are-we-trying-to-do"
LABELS = ("Mass of cart A", "Mass of cart B", "Velocity of cart A", "Velocity of cart B", "Restitution")
START = ("2", "3", "4", "-1", "0.5")
PLOTTED = """([velocities, loss]) => {
    const point = (place) => [...Bokeh.index.find_one_by_id(place.dataset.root)?.model.references() ?? []]
        .find(({ name }) => name === "cart-point")?.data;
    const [one, other] = [velocities, loss].map((place) => place && point(place));
    return one && other && [one.restitution, one.a, one.b, other.lost].flat().join();
}"""


def slider(page, label):
    return page.get_by_role("slider", name=label, exact=True)


def box(page, label):
    return page.locator("#cart-lab").get_by_role("textbox", name=label)


def button(page, name):
    return page.locator("#carts").get_by_role("button", name=name, exact=True)


def type_value(page, label, text):
    box(page, label).fill(text)
    box(page, label).press("Enter")


def expect_inputs(page, values):
    for label, value in zip(LABELS, values, strict=True):
        expect(box(page, label)).to_have_value(value)


def expect_after(page, a, b):
    expect(page.locator("#cart-velocities tr:not(.cart-centre) td[data-moment=after]")).to_have_text([a, b])


def rows(page):
    return page.locator("#cart-trials tbody tr")


def keep(page, prediction=""):
    page.get_by_label("Your prediction").fill(prediction)
    count = rows(page).count()
    page.locator("#cart-keep").click()
    expect(rows(page)).to_have_count(count + 1)
    expect(page.locator("#cart-keep")).not_to_have_attribute("aria-busy", "true")

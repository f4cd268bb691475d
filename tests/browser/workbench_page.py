"""A pupil's hands on the workbench: real mouse, touch and key events, aimed at points of the board."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

from dashboard.builder.saved_builds import links
from model.designs import buildfile
from model.designs.design import Design
from tests.browser.harness import settle

ALL_KINDS = buildfile.from_data(
    {
        "name": "All kinds",
        "ball": {"x": 150, "y": 130},
        "parts": [
            {"type": "ramp", "x": 300, "y": 260, "length": 240, "angle": 10},
            {"type": "wheel", "x": 560, "y": 330},
            {"type": "pendulum", "x": 780, "y": 60, "length": 160, "angle": 0},
            {"type": "goal", "x": 850, "y": 440},
            {"type": "domino", "x": 250, "y": 580},
        ],
    }
)
_MODULES = """async () => Object.assign(window, ...await Promise.all(
    ['state', 'clock'].map(name => import(`#dashboard/builder/board/${name}.js`))))"""

_HOLD_MESSAGES = """() => {
    const [{send}, held] = [WebSocket.prototype, []];
    WebSocket.prototype.send = function (data) { held.push(() => send.call(this, data)); };
    window.letGo = () => {
        WebSocket.prototype.send = send;
        held.forEach(deliver => deliver());
    };
}"""


def link_to(design):
    return f"#design={links.pack(design)}"


def _without_names(design):
    data = buildfile.to_data(design)
    for thing in [data["ball"] or {}, *data["parts"]]:
        thing.pop("label", None)
    return buildfile.from_data(data)


def middle_of(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def show_tool(page, name):
    """The toolbar's button with this id, once any menu that holds it is open."""
    menu = page.locator(f".menu:has(> [hidden] #{name}) > button")
    if menu.count():
        menu.click()
    return page.locator(f"#{name}")


def press_tool(page, name):
    show_tool(page, name).click()


class Bench:
    def __init__(self, page):
        self.page = page
        self.ready()

    @classmethod
    def opened(cls, open_page, design=ALL_KINDS, **options):
        bench = cls(open_page(link_to(design), **options))
        bench.wait_for(lambda shown: shown == _without_names(design))
        bench.page.evaluate("document.querySelector('#notices').replaceChildren()")
        return bench

    def ready(self):
        self.page.wait_for_selector("#run:enabled")
        self.page.evaluate(_MODULES)

    def open(self, design=ALL_KINDS):
        """Begin again in the same page, which is quicker than a new one."""
        self.page.evaluate("link => location.hash = link", link_to(design))
        self.page.wait_for_function("!location.hash")
        self.settle()
        self.wait_for(lambda shown: shown == _without_names(design))
        self.page.evaluate("document.querySelector('#notices').replaceChildren()")

    def reload(self):
        self.page.reload()
        self.ready()

    def show_3d(self):
        self.page.click("#view-3d")
        expect(self.page.locator("#view-3d")).to_have_attribute("aria-pressed", "true", timeout=90_000)

    @property
    def design(self):
        """Without the names that its parts were given, which the page has only as it shows them."""
        scene = self.page.evaluate("bench.scene")
        things = {thing["id"]: {name: it for name, it in thing.items() if name != "label"} for thing in scene["things"]}
        ball = things.pop("ball", None)
        ball = ball and {name: value for name, value in ball.items() if name not in ("id", "type")}
        own = {name: scene[name] for name in Design.fields()}
        return buildfile.from_data(own | {"ball": ball, "parts": list(things.values())})

    def wait_for(self, holds):
        """Wait until the design on the page satisfies a condition, and return it."""
        for _ in range(400):
            if holds(design := self.design):
                return design
            self.page.wait_for_timeout(50)
        raise AssertionError(f"The design is still {json.dumps(buildfile.to_data(design))}")

    def after(self, action):
        """The design after an action that changes it."""
        before = self.design
        action()
        design = self.wait_for(lambda design: design != before)
        self.settle()
        return design

    def settle(self):
        settle(self.page)

    @contextmanager
    def slow_network(self):
        """All that is done within reaches the server at least 800 ms late, and after all of it has been done."""
        self.settle()
        self.page.evaluate(_HOLD_MESSAGES)
        yield
        self.page.wait_for_timeout(800)
        self.page.evaluate("letGo()")

    def at(self, x, y):
        """Where a point of the board is in the window."""
        return self.page.evaluate(
            """([x, y]) => {
                const stage = document.querySelector('#stage').getBoundingClientRect();
                const point = bench.view.toScreen({x, y});
                return [point.x + stage.left, point.y + stage.top];
            }""",
            [x, y],
        )

    def click(self, x, y):
        self.page.mouse.click(*self.at(x, y))
        self.settle()

    def handle(self, name, grip=None):
        return middle_of(self.page.locator(f"[data-handle={name}]" + (f"[data-grip='{grip}']" if grip else "")))

    def on_board(self, window_point):
        return self.page.evaluate(
            """([x, y]) => {
                const stage = document.querySelector('#stage').getBoundingClientRect();
                const point = bench.view.toBoard({x: x - stage.left, y: y - stage.top});
                return [point.x, point.y];
            }""",
            list(window_point),
        )

    def drag(self, start, end, *, release=True):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        if release:
            self.page.mouse.up()

    def drag_handle(self, name, dx, dy, grip=None):
        """Drag a handle by a distance on the board."""
        start = self.handle(name, grip)
        x, y = self.on_board(start)
        return self.after(lambda: self.drag(start, self.at(x + dx, y + dy)))

    def touch(self, *paths):
        """One finger for each path of window points."""
        session = self.page.context.new_cdp_session(self.page)
        for step, points in enumerate(zip(*paths, strict=True)):
            fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.settle()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def tool(self, name):
        press_tool(self.page, name)

    def part(self, label):
        """Its picture in the tray, once its group is open."""
        button = self.page.locator("#tray div").get_by_role("button", name=label, exact=True, include_hidden=True)
        if group := button.evaluate("it => it.parentElement.hidden && it.parentElement.id"):
            self.page.click(f"[aria-controls={group}]")
        return button

    def choose(self, label):
        self.part(label).click()

    def choose_by_keys(self, label):
        self.keys("a")
        for _ in range(self.page.locator("#tray div button").count()):
            if self.page.evaluate("document.activeElement.textContent") == label:
                return self.keys("Enter")
            self.keys(label[0].lower())
        raise AssertionError(f"Its first letter does not lead to {label}.")

    def edit(self, x, y):
        self.click(x, y)
        self.page.click("#values")

    def field(self, path):
        control = self.page.locator(f"#editor [name='{path}']")
        if control.evaluate("control => control.closest('details')?.open === false"):
            self.page.get_by_text("More values").click()
        return control

    def apply(self):
        self.keys("Enter")

    def play(self):
        self.page.click("#run")
        self.page.wait_for_function("clock.time > 0")

    @property
    def notice(self):
        return expect(self.page.locator("#notices"))

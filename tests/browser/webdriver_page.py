"""A pupil's hands and eyes in one of other_browsers.py. Like Playwright's, each waits until the page is ready."""

import base64
import io

from marionette_driver.keys import Keys
from PIL import Image

from tests.browser.other_browsers import eventually

_FIND = """
const within = (root, selector) => [...root.querySelectorAll(selector), ...[root, ...root.querySelectorAll('*')]
    .flatMap((node) => (node.shadowRoot ? within(node.shadowRoot, selector) : []))];
const all = (path) => path.split(' >> ')
    .reduce((roots, selector) => roots.flatMap((root) => within(root, selector)), [document]);
const shown = (path) => all(path).filter((node) => node.checkVisibility());
const frame = () => new Promise(requestAnimationFrame);
"""

_AIM = """
const [target] = shown(given[0]).filter((node) => !node.matches(':disabled, [aria-disabled=true], [aria-busy]'));
if (!target) return null;
target.scrollIntoView({block: 'nearest', behavior: 'instant'});
const middle = () => {
    const {x, y, width, height} = target.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
};
const before = middle();
await frame();
if (String(middle()) !== String(before)) return null;
if (target.contains(target.getRootNode().elementFromPoint(...before))) return before;
target.scrollIntoView({block: 'center', behavior: 'instant'});
"""

_DOWN, _UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}


def _move(x, y):
    return {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}


class Page:
    """A selector may go on into shadow roots after ` >> `."""

    def __init__(self, browser):
        self.browser = browser

    def evaluate(self, body, *given):
        """The body of an async function, which has `given`, and `all` and `shown` to find elements."""
        # Firefox runs a driver's script in a sandbox, which lacks the page's import map.
        function = f"async (...given) => {{ {_FIND} {body} }}"
        return self.browser.run("return window.eval(arguments[0])(...arguments[1])", function, given)

    def until(self, expression, *given):
        return eventually(lambda: self.evaluate(f"return {expression}", *given), f"{expression} {given}")

    def expect(self, selector, text=""):
        self.until("shown(given[0]).some((it) => it.textContent.includes(given[1]))", selector, text)

    def expect_gone(self, selector):
        self.until("shown(given[0]).length === 0", selector)

    def settle(self):
        self.expect("html[data-connection=online]")
        self.evaluate(
            """const {isIdle, settled} = await import('#dashboard/ui/connection/outbox.js');
            do await settled(); while (!isIdle());
            await frame(); await frame();"""
        )

    def middle(self, selector):
        return eventually(lambda: self.evaluate(_AIM, selector), f"{selector} to be within reach")

    def _point(self, *actions):
        self.browser.perform({"type": "pointer", "id": "mouse", "actions": actions})

    def click(self, selector):
        self._point(_move(*self.middle(selector)), _DOWN, _UP)
        self.settle()

    def drag(self, start, end):
        halfway = [(here + there) / 2 for here, there in zip(start, end, strict=True)]
        self._point(_move(*start), _DOWN, _move(*halfway), _move(*end), _UP)
        self.settle()

    def _keys(self, *strokes):
        actions = [{"type": kind, "value": key} for kind, key in strokes]
        self.browser.perform({"type": "key", "id": "keyboard", "actions": actions})

    def type(self, keys):
        self._keys(*[(kind, key) for key in keys for kind in ("keyDown", "keyUp")])
        self.settle()

    def fill(self, selector, text):
        self.click(selector)
        self._keys(("keyDown", Keys.CONTROL), ("keyDown", "a"), ("keyUp", "a"), ("keyUp", Keys.CONTROL))
        self.type(text)

    def choose_file(self, button, path):
        """WebDriver cannot work the system's chooser, so the file goes to the input that would have opened it."""
        self.until("all('[data-upload] >> input').length === all('[data-upload]').length")
        self.evaluate(
            """window.chooser = null;
            for (const it of all('[data-upload] >> input')) it.onclick = () => { chooser = it; return false; };"""
        )
        self.click(button)
        self.browser.set_file(self.until("chooser?.isConnected && chooser"), path)

    @property
    def errors(self):
        """Those that noting_errors.py has noted in this tab."""
        return self.evaluate("return JSON.parse(sessionStorage.errors ?? '[]')")

    def picture(self):
        return Image.open(io.BytesIO(base64.b64decode(self.browser.screenshot()))).convert("RGB")

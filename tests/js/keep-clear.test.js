import assert from "node:assert/strict";
import { test } from "node:test";
import { clearPlace } from "../../dashboard/ui/frame/keep-clear.js";

const size = { width: 300, height: 60 };
const tools = { left: 0, top: 0, right: 844, bottom: 100 };

test("a message that covers nothing stays where it is", () => {
  assert.deepEqual(clearPlace({ left: 20, top: 200, ...size }, [844, 390], [tools], []), { x: 20, y: 200 });
});

test("a message comes back into a window that has shrunk or been turned, and still covers no control", () => {
  for (const left of [-257, 20, 900]) {
    for (const top of [-80, 50, 573]) {
      const { x, y } = clearPlace({ left, top, ...size }, [844, 390], [tools], []);
      assert.ok(x >= 0 && x + size.width <= 844 && y >= tools.bottom && y + size.height <= 390);
    }
  }
});

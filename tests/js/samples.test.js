import assert from "node:assert/strict";
import { test } from "node:test";
import { fixed, signed, withUnit } from "../../dashboard/shell/format.js";
import { motorAt, poseAt, sampleAt } from "../../dashboard/workbench/samples.js";

const run = {
  t: [0, 1, 2, 2.5],
  x: [0, 10, 30, 40],
  y: [5, 5, 5, 5],
  speed: [7, 8, 9, 6],
  angles: [{ id: "domino-1", first: 1, values: [0, 80] }],
  episodes: [{ wheel: "wheel-1", start: 0.5, end: 2, entry_speed: 7.5, exit_speed: 9.5 }],
};

test("a time belongs to the last sample at or before it, whatever its rounding", () => {
  assert.deepEqual(
    [0, 0.99, 1 - 1e-12, 2.4, 9].map((time) => sampleAt(run.t, time)),
    [0, 0, 1, 2, 3],
  );
});

test("a part stands still before and after the samples that were sent for it", () => {
  assert.deepEqual(
    [0, 1.5, 2.5].map((time) => poseAt(run, time).angles.get("domino-1")),
    [0, 40, 80],
  );
  assert.equal(poseAt(run, 2.25).x, 35);
});

test("a motor's measurements are absent before a contact, and never run ahead of the playhead", () => {
  assert.deepEqual(motorAt(run, "wheel-1", 0.4), { episodes: 0, entry: null, exit: null, change: null });
  assert.deepEqual(motorAt(run, "wheel-1", 1), { episodes: 1, entry: 7.5, exit: 8, change: 0.5 });
  assert.deepEqual(motorAt(run, "wheel-1", 2.5), { episodes: 1, entry: 7.5, exit: 9.5, change: 2 });
});

test("numbers show no minus zero and no needless zeros", () => {
  assert.deepEqual([fixed(-0.004, 2), signed(0.004, 2), signed(-2, 0), fixed(null, 1)], ["0.00", "0.00", "−2", "–"]);
  assert.deepEqual([withUnit(100, "px"), withUnit(1.5, "°"), withUnit(100, "", 0)], ["100 px", "1.5°", "100"]);
});

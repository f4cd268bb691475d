import assert from "node:assert/strict";
import { test } from "node:test";
import { fixed, signed, withUnit } from "../../dashboard/ui/utilities/format.js";
import { motorAt, poseAt, sampleAt, seriesOf, firstToMove } from "../../dashboard/builder/board/samples.js";

const run = {
  t: [0, 1, 2, 2.5],
  tracks: [
    {
      id: "ball",
      first: 0,
      free: true,
      datum: 566,
      x: [0, 10, 30, 40],
      y: [5, 5, 5, 5],
      vx: [7, 8, 9, 6],
      vy: [0, 0, 0, 0],
    },
    { id: "pendulum-1", first: 2, free: false, datum: 300, x: [1, 2], y: [290, 280], vx: [0, 3], vy: [0, 4] },
  ],
  angles: [
    { id: "domino-1", first: 1, sign: 1, values: [0, 80], speeds: [0, 0] },
    { id: "pendulum-1", first: 2, sign: -1, values: [10, 20], speeds: [0, 5] },
  ],
  travel: [{ id: "spring-1", first: 0, values: [-3], speeds: [0] }],
  cords: [{ id: "rope-1", first: 1, tension: [0, 0, 40], extension: [-8, -2, 0] }],
  acting: [{ id: "push-1", start: 1, end: 2 }],
  episodes: [{ wheel: "wheel-1", by: "ball", start: 0.5, end: 2, entry_speed: 7.5, exit_speed: 9.5 }],
};

test("a time belongs to the last sample at or before it, whatever its rounding", () => {
  assert.deepEqual(
    [0, 0.99, 1 - 1e-12, 2.4, 9].map((time) => sampleAt(run.t, time)),
    [0, 0, 1, 2, 3],
  );
});

test("a part stands still before and after the samples that were sent for it", () => {
  assert.deepEqual(
    [0, 1.5, 2.5].map((time) => poseAt(run, time).get("domino-1").angle),
    [0, 40, 80],
  );
  assert.equal(poseAt(run, 2.25).get("ball").x, 35);
});

test("a bob's pose is its angle, clockwise, and its series are as long as the run", () => {
  assert.deepEqual(poseAt(run, 2.5).get("pendulum-1"), { angle: -20 });
  const { speed, height, angle } = seriesOf(run, "pendulum-1");
  assert.deepEqual(
    [speed, height, angle],
    [
      [0, 0, 0, 5],
      [10, 10, 10, 20],
      [10, 10, 10, 20],
    ],
  );
  assert.equal(seriesOf(run, "ramp-1"), null);
});

test("a rope has its slack as a pose, and its tension and extension as series", () => {
  assert.deepEqual(poseAt(run, 1.5).get("rope-1"), { slack: 5 });
  const { tension, extension } = seriesOf(run, "rope-1");
  assert.deepEqual(
    [tension, extension],
    [
      [0, 0, 0, 40],
      [-8, -8, -2, 0],
    ],
  );
});

test("a push shows at the start, where it is edited, and then only while it acts", () => {
  assert.deepEqual(
    [0, 0.5, 1, 2, 2.1].map((time) => poseAt(run, time).get("push-1").idle),
    [false, true, false, false, true],
  );
});

test("what never moves is not the first to move", () => {
  assert.equal(firstToMove({ ...run, tracks: run.tracks.slice(1) }), "domino-1");
});

test("a motor's measurements are absent before a contact, and never run ahead of the playhead", () => {
  assert.deepEqual(motorAt(run, "wheel-1", 0.4), { episodes: 0, by: null, entry: null, exit: null, change: null });
  assert.deepEqual(motorAt(run, "wheel-1", 1), { episodes: 1, by: "ball", entry: 7.5, exit: 8, change: 0.5 });
  assert.deepEqual(motorAt(run, "wheel-1", 2.5), { episodes: 1, by: "ball", entry: 7.5, exit: 9.5, change: 2 });
});

test("numbers show no minus zero and no needless zeros", () => {
  assert.deepEqual([fixed(-0.004, 2), signed(0.004, 2), signed(-2, 0), fixed(null, 1)], ["0.00", "0.00", "−2", "–"]);
  assert.deepEqual([withUnit(100, "px"), withUnit(1.5, "°"), withUnit(100, "", 0)], ["100 px", "1.5°", "100"]);
});

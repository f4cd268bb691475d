import assert from "node:assert/strict";
import { test } from "node:test";
import { rateOf } from "../../dashboard/builder/board/samples.js";
import { massesOf, tensionsOf } from "../../dashboard/builder/instruments/tags.js";
import { between } from "../../dashboard/builder/board/shapes.js";
import { sharesAfter, sharesOfTotal } from "../../dashboard/analysis/energy/rounding.js";
import { seatedAt, slopeUnder } from "../../dashboard/builder/gestures/sliding.js";
import { degreesAt, snapped } from "../../dashboard/builder/instruments/snapping.js";
import { assertNear, BOARD, FROM_PYTHON, thing } from "./board.js";

test("a ball slides to the place that typing its height gives", () => {
  for (const { ball, ramp, height } of FROM_PYTHON.seats) {
    assert.ok(Math.abs(slopeUnder(ball, [ramp]).height - height) < 1e-3);
    assertNear(seatedAt(ball, { ramp, height: height + 0.3 }, 1).values, ball, 2e-5);
    assert.equal(slopeUnder({ ...ball, y: ball.y - 5 }, [ramp]), null);
  }
});

test("a ruler between two landmarks reads a part's own length, and a protractor its angle", () => {
  const things = [
    thing("ramp", { x: 300, y: 300, length: 200, angle: 30 }),
    thing("pendulum", { x: 700, y: 100, length: 150, angle: 0 }),
  ];
  const snap = (x, y, from) => snapped({ x, y }, { things, poses: null, floor: BOARD.FLOOR, reach: 12, from });
  const [top, foot] = [snap(210, 247), snap(391, 354)];
  assert.ok(Math.abs(between(top, foot) - 200) < 1e-9);
  assert.ok(Math.abs(between(snap(705, 95), snap(695, 256)) - 150) < 1e-9);
  assert.ok(Math.abs(degreesAt(foot, top, snap(100, 346, foot)) - 30) < 1e-9);
  assert.deepEqual(
    [snap(100, 575), snap(100, 500)],
    [
      { x: 100, y: 580 },
      { x: 100, y: 500 },
    ],
  );
});

test("the acceleration of a bouncing ball is g, even at the bounce", () => {
  const t = Float64Array.from({ length: 60 }, (_, sample) => sample / 60);
  const rates = rateOf(
    t,
    t.map((time) => 981 * time - (time > 0.5 ? 700 : 0)),
  );
  assert.ok(rates.length === 60 && rates.every((rate) => Math.abs(rate - 981) < 1e-6));
  assert.deepEqual([...rateOf(t.slice(0, 1), t.slice(0, 1))], [0]);
});

test("rounded stores add up to their rounded total, each within a last digit", () => {
  for (let seed = 1; seed < 500; seed++) {
    const values = [1, 2, 3, 4].map((place) => (seed % 5 === place ? 0 : Math.abs(Math.sin(seed * place)) * 9));
    const [parts, total] = sharesOfTotal(values, 1);
    assert.ok(Math.abs(parts.reduce((sum, part) => sum + part) - total) < 1e-9);
    assert.ok(parts.every((part, place) => Math.abs(part - values[place]) < 0.1 && (values[place] || !part)));
  }
});

test("what is put in makes the rounded start up to the rounded total", () => {
  for (let seed = 1; seed < 500; seed++) {
    const [start, ...added] = [1, 2, 3].map((place) => Math.sin(seed * place) * 9);
    const [first, second] = sharesAfter(start, added, 1);
    assert.ok(Math.abs(Number(start.toFixed(1)) + first + second - (start + added[0] + added[1])) <= 0.05 + 1e-9);
    assert.ok(Math.abs(first - added[0]) < 0.15 && sharesAfter(start, [0, 0], 1).every((it) => it === 0));
  }
});

test("each bucket has its own mass, and a newton meter reads the last sample where its rope now is", () => {
  const things = [
    thing("pulley", { x: 700, y: 100 }),
    thing("ramp"),
    thing("block", { x: 100, y: 300 }),
    thing("rope", { x: 100, y: 100, x2: 100, y2: 300, b: "block" }),
  ];
  const poses = new Map([["block", { x: 300, y: 100 }]]);
  assert.deepEqual(
    massesOf(things, poses).map(({ field, piece }) => [field, piece.x]),
    [
      ["left_mass", 650],
      ["right_mass", 750],
      ["mass", 300],
    ],
  );
  const run = { t: [0, 1, 2, 3], cords: [{ id: "rope", first: 1, tension: [0, 981, 5] }] };
  const [meter] = tensionsOf(things, poses, run, 2.9);
  assert.deepEqual([meter.tension, meter.at], [981, { x: 200, y: 100 }]);
});

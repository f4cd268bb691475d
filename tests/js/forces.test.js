import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { test } from "node:test";
import { unpack } from "../../dashboard/builder/board/unpacking.js";
import {
  dot,
  freeBodyAt,
  KNOCK_SECONDS,
  momentsOf,
  roundSize,
  summed,
  together,
  withOneWeight,
} from "../../dashboard/builder/forces/acting.js";
import { labelSpace, overlap } from "../../dashboard/builder/board/label-space.js";
import {
  arrowOf,
  keptWithin,
  placesBy,
  pointOn,
  proportions,
  setApart,
} from "../../dashboard/builder/forces/layout.js";
import { assertNear, FROM_PYTHON } from "./board.js";

const G = 981;
const loadsOf = (name) => unpack(new Uint8Array(Buffer.from(FROM_PYTHON.loads[name], "base64")).buffer);

function at(name, id, time, counterweight = false) {
  const loads = loadsOf(name);
  const body = loads.bodies.find((it) => it.id === id && it.counterweight === counterweight);
  const free = freeBodyAt(loads, body, time);
  return { ...free, ...Object.fromEntries(free.forces.map((it) => [it.kind, it])) };
}

const close = (value, expected) => assert.ok(Math.abs(value / expected - 1) < 1e-3, `${value} is not ${expected}`);

test("a block on a slope has the textbook's components, whichever way the slope falls", () => {
  const [sin, cos] = [0.5, Math.sqrt(0.75)];
  for (const name of ["right", "left"]) {
    const { slope, weight, normal, friction, resultant } = at(name, "block-1", 0.5);
    close(slope.degrees, 30);
    close(dot(weight, slope.down), 2 * G * sin);
    close(dot(weight, slope.away), -2 * G * cos);
    close(normal.size, 2 * G * cos);
    close(dot(friction, slope.down), -0.2 * 2 * G * cos);
    close(dot(resultant, slope.down), 2 * G * (sin - 0.2 * cos));
  }
});

test("a whole cart has only the forces from outside, and they give its total mass a = F / (M + 3m)", () => {
  const ids = ["block-1", "ball-1", "ball-2"];
  const members = ids.map((id) => at("cart", id, 0.5));
  const whole = together(members, [...ids, "pin-1", "pin-2"]);
  const { body, forces, resultant } = whole;
  const sizes = Object.fromEntries(forces.map(({ kind, size }) => [kind, size]));
  assert.deepEqual(forces.map(({ kind }) => kind).sort(), ["friction", "normal", "push", "weight"]);
  assert.equal(body.mass, 3);
  close(sizes.weight, 3 * G);
  close(sizes.normal, 3 * G);
  close(resultant.x / body.mass, 700 / 3.5);
  const weights = withOneWeight(members, whole).flatMap((it) => it.forces.filter(({ kind }) => kind === "weight"));
  assert.equal(weights.length, 1);
  assertNear(weights[0].at, { x: members[0].origin.x, y: members[0].origin.y + 5 / 3 }, 0.01);
});

test("the moments on a balanced seesaw, and on a plank on a pin, are force times distance", () => {
  for (const [name, id, moment] of [
    ["seesaw", "lever-1", 2 * G * 100],
    ["plank", "block-1", 3 * G * 200],
  ]) {
    const { clockwise, anticlockwise, net } = momentsOf(at(name, id, 0.2).forces);
    close(clockwise, moment);
    close(anticlockwise, moment);
    assert.equal(net, 0);
  }
  const { pivot, tension, resultant } = at("plank", "block-1", 0.2);
  assertNear(pivot, { x: 300, y: 300 });
  assertNear(tension.at, { x: 600, y: 300 }, 0.1);
  close(tension.size, 2 * G);
  assert.equal(resultant.size, 0);
});

test("a trolley's and a pulley's tensions are the textbook's, in the diagram and in the chart", () => {
  for (const id of ["block-1", "block-2"]) close(at("trolley", id, 0.5).tension.size, (2 * 0.5 * G) / 2.5);
  assert.equal(at("trolley", "block-1", 0.5).slope, null);
  for (const side of [true, false]) close(at("buckets", "pulley-1", 0.3, side).tension.size, (2 * 1.5 * G) / 2.5);
  const loads = loadsOf("trolley");
  const resultants = summed(loads, loads.bodies[0]).x;
  for (const sample of [0, 20, 59]) close(resultants[sample], (2 * 0.5 * G) / 2.5);
  close(summed(loads, loads.bodies[0], "normal").size[30], 2 * G);
});

test("a landing is a knock for a moment, and never a force", () => {
  const landing = Math.sqrt(400 / G);
  assert.equal(at("drop", "ball-1", landing - 0.01).knock, null);
  const { knock, normal } = at("drop", "ball-1", landing + 0.05);
  close(knock.size, 2 * G * landing);
  assertNear(knock.at, { x: 500, y: 580 }, 1.5);
  close(normal.size, 2 * G);
  assert.equal(at("drop", "ball-1", landing + KNOCK_SECONDS + 0.01).knock, null);
  close(loadsOf("drop").usual, 2 * G);
});

test("arrows on one line are set side by side with their lengths, and one that is too long says so", () => {
  const [weight, normal] = setApart([
    arrowOf({ x: 0, y: 0 }, { x: 0, y: 9 }, 80, 100),
    arrowOf({ x: 0, y: 20 }, { x: 0, y: -9 }, 80, 100),
  ]);
  assert.deepEqual([pointOn(weight), Math.abs(normal.tail.x), pointOn(normal).y], [{ x: 0, y: 80 }, 8, -60]);
  const slid = keptWithin(arrowOf({ x: 50, y: 180 }, { x: 0, y: 1 }, 80, 100), [300, 200]);
  assert.deepEqual([slid.length, pointOn(slid)], [80, { x: 50, y: 199 }]);
  const long = arrowOf({ x: 0, y: 0 }, { x: 1, y: 0 }, 500, 100);
  assert.deepEqual([weight.isCut, long.isCut, long.length], [false, true, 100]);
  assert.deepEqual([0.3, 99.9, 100, 499, 730].map(roundSize), [0.2, 50, 100, 200, 500]);
});

test("labels stay on the screen and never cover each other", () => {
  const [taken, space] = [[], labelSpace([300, 200])];
  for (let count = 0; count < 40; count++) {
    const arrow = arrowOf({ x: 280, y: 20 }, { x: Math.cos(count), y: Math.sin(count) }, 3 * count, 100);
    const box = space.place(placesBy(arrow, [90, 15]), [90, 15], { needed: true });
    if (!box) continue;
    assert.ok(box.left >= 0 && box.right <= 300 && box.top >= 0 && !taken.some((other) => overlap(other, box)));
    taken.push(box);
  }
  assert.ok(taken.length >= 6);
});

test("a short arrow still has a shaft, and a head that is wider than it", () => {
  for (const length of [4, 7, 15, 30, 100]) {
    for (const usual of [3, 4.5, 5.5]) {
      const { width, head } = proportions(length, usual, 1.8);
      assert.ok(head < length / 2 && width <= length / 4 && head > 1.5 * width);
    }
  }
  assert.equal(proportions(100, 3, 1.8).width, 3);
});

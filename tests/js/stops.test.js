import assert from "node:assert/strict";
import { test } from "node:test";
import { stopsOf } from "../../dashboard/builder/editor/stops.js";

const even = (low, high, step, value = low) => stopsOf({ low, high, step, logarithmic: false }, value);
const growing = (low, high, step, value = low) => stopsOf({ low, high, step, logarithmic: true }, value);

test("even stops are whole steps, with no rounding error", () => {
  assert.deepEqual(even(0, 0.35, 0.05), [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35]);
  assert.deepEqual(even(-12.5, 17.3, 10, 0), [-10, 0, 10]);
});

test("a wide range has fewer, so that a finger can find a right angle", () => {
  const stops = even(-180, 180, 1);
  assert.equal(stops.length, 73);
  assert.ok([-90, 0, 45].every((angle) => stops.includes(angle)));
});

test("the present value is a stop, once", () => {
  assert.deepEqual(even(900, 1000, 50, 981), [900, 950, 981, 1000]);
  assert.deepEqual(even(0.2, 0.4, 0.1, 0.1 + 0.2), [0.2, 0.1 + 0.2, 0.4]);
});

test("each power of ten takes the same room on a logarithmic slider, which may start at 0", () => {
  const masses = growing(0.01, 10, 0.1);
  const places = [0.01, 0.1, 1, 10].map((mass) => masses.indexOf(mass) / (masses.length - 1));
  assert.deepEqual(places, [0, 1 / 3, 2 / 3, 1]);
  assert.deepEqual(growing(0, 1e6, 1e4).slice(0, 3), [0, 1000, 1200]);
});

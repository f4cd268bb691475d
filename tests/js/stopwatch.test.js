import assert from "node:assert/strict";
import { test } from "node:test";
import { CLEARED, followed, isCounting, pressed, secondsOn } from "../../dashboard/builder/instruments/hand-timing.js";

test("it reads the run's time between the two presses, to a hundredth", () => {
  const started = pressed(CLEARED, 1.204);
  assert.equal(secondsOn(CLEARED, 3), 0);
  assert.equal(secondsOn(started, 2.204), 1);
  assert.equal(secondsOn(pressed(started, 21.267), 25), 20.06);
});

test("each start is from zero", () => {
  assert.equal(secondsOn([1, 4, 6].reduce(pressed, CLEARED), 6.5), 0.5);
});

test("a new run clears a count, but neither a reading nor a start that was made before Run", () => {
  const stopped = [1, 4].reduce(pressed, CLEARED);
  assert.equal(followed(pressed(CLEARED, 1), 0), CLEARED);
  assert.equal(secondsOn(followed(stopped, 0), 0), 3);
  assert.ok(isCounting(followed(pressed(CLEARED, 0), 0)));
});

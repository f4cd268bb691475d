import assert from "node:assert/strict";
import { test } from "node:test";
import * as geometry from "../../dashboard/builder/gestures/geometry.js";
import { piecesOf, touchesBox } from "../../dashboard/builder/board/shapes.js";
import { assertNear, BOARD, FROM_PYTHON, thing } from "./board.js";

const { handlesOf, mainDial, moved, pick, rowBetween, turnedBy, turnOfDrag } = geometry;
const at = (x, y) => ({ x, y });
const ramp = thing("ramp", { x: 500, y: 300, angle: 0 });
const tile = thing("domino", at(200, 580));
const goal = thing("goal", { x: 500, y: 300, width: 100, height: 50 });
const ball = thing("ball", at(500, 300));
const wheel = thing("wheel", { x: 500, y: 300, radius: 50, mode: "paddle" });
const pendulum = thing("pendulum", { x: 500, y: 300, angle: 0 });

const rotated = (it, from, to, options) => turnedBy(it, mainDial(it), turnOfDrag(it, from, to), options);
const resized = (it, grip, from, to, options) =>
  geometry.resized(it, grip, from, to, { fields: FROM_PYTHON.fields[it.type], ...options });
const rightGrip = (it) => handlesOf(it, 1).grips.find(({ grip }) => `${grip.outward}` === "1,0").grip;

test("a move follows the pointer, along one axis or on the grid if asked", () => {
  assert.deepEqual(moved(ramp, at(10, 10), at(43, -8)), { x: 533, y: 282 });
  assert.deepEqual(moved(ramp, at(10, 10), at(43, -8), { snap: true }), { x: 530, y: 280 });
  assert.deepEqual(moved(ramp, at(10, 10), at(43, -8), { axis: "y" }), { y: 282 });
});

test("a quarter turn clockwise sets each type's own field, with its own sign", () => {
  const turn = (thing) => rotated(thing, at(thing.x + 50, thing.y), at(thing.x, thing.y + 50));
  assert.deepEqual([ramp, ball, wheel, pendulum, tile].map(turn), [
    { angle: 90 },
    { direction: 90 },
    { phase: 90 },
    { angle: -90 },
    { lean: 90 },
  ]);
});

test("a ramp turned past upright is the same ramp from its other end", () => {
  assert.deepEqual(rotated({ ...ramp, angle: 80 }, at(600, 300), at(600, 400)), { angle: -55 });
});

test("turning across the half-turn line does not jump", () => {
  assert.deepEqual(rotated(tile, at(100, 590), at(100, 570)), { lean: 11 });
});

test("snap rounds a turn to 15 degrees", () => {
  assert.deepEqual(rotated(ramp, at(600, 300), at(600, 340), { snap: true }), { angle: 15 });
});

test("a drag can go on round, so that a curve is swept out to a whole ring", () => {
  const curve = thing("curve", at(0, 0));
  const round = [at(-9, 0), at(0, -9), at(9, 0)].reduce((turn, to) => turnOfDrag(curve, at(0, 9), to, turn), 0);
  assert.deepEqual(turnedBy(curve, handlesOf(curve, 1).dials[2].dial, round), { sweep: 360 });
});

test("drawing a curve's first end back leaves its other end where it is, also past a whole ring", () => {
  const curve = thing("curve", at(0, 0));
  const { dial } = handlesOf(curve, 1).dials[1];
  const drawn = (degrees) => geometry.turnedWith(curve, dial, turnedBy(curve, dial, degrees), FROM_PYTHON.fields.curve);
  assert.deepEqual(
    [drawn(-30), drawn(-300)],
    [
      { sweep: 120, start: -30 },
      { sweep: 390, start: 90 },
    ],
  );
});

test("every grip of every kind changes something, and stays under the pointer that drags it", () => {
  for (const type of Object.keys(FROM_PYTHON.kinds.kinds)) {
    const it = thing(type, { x: 500, y: 300, angle: 30, direction: 30 });
    handlesOf(it, 1).grips.forEach(({ grip, ...from }, index) => {
      const grown = { ...it, ...resized(it, grip, from, at(from.x + 9, from.y + 12)) };
      const to = handlesOf(grown, 1).grips[index];
      assert.notDeepEqual(grown, it, type);
      assert.deepEqual({ ...it, ...resized(it, grip, from, to) }, grown, type);
    });
  }
});

test("a tilted ramp grows only by the part of a drag that lies along it", () => {
  assert.deepEqual(resized({ ...ramp, angle: 60 }, rightGrip(ramp), at(0, 0), at(40, 0)), { length: 240 });
});

test("kept proportions hold, also where one size reaches its bound", () => {
  const dragged = (px) => resized(goal, rightGrip(goal), at(0, 0), at(px, 0), { keep: true });
  assert.deepEqual(dragged(50), { width: 200, height: 100 });
  assert.deepEqual(dragged(450), { width: 1000, height: 200 });
});

test("a goal has no rotation handle, and the ball's lies along its launch", () => {
  assert.deepEqual(handlesOf(goal, 1).dials, []);
  const [, handle] = handlesOf({ ...ball, direction: 90 }, 1).dials[0].stalk;
  assert.ok(Math.abs(handle.x - ball.x) < 1e-9 && handle.y > ball.y + ball.radius);
});

test("a row is laid evenly in the direction of the drag, and only on the board", () => {
  assert.deepEqual(rowBetween(100, 230, 12, BOARD), [100, 140, 180, 220]);
  assert.deepEqual(rowBetween(100, -300, 12, BOARD), [100, 60, 20]);
});

test("a box catches a line that only crosses it, and not one that passes its corner", () => {
  const box = { left: 0, top: 0, right: 10, bottom: 10 };
  assert.ok(touchesBox([at(-5, 5), at(15, 5)], box) && touchesBox([at(2, 2), at(3, 3)], box));
  assert.ok(!touchesBox([at(5, 20), at(20, 5)], box));
});

test("a paddle is picked between its arms, and a curve only on its track", () => {
  assert.equal(pick([wheel], [at(535, 320)], 1).thing, wheel);
  const curve = thing("curve", at(0, 0));
  assert.deepEqual(
    [at(85, 85), at(40, 40), at(-85, -85)].map((it) => pick([curve], [it], 6)?.thing),
    [curve, undefined, undefined],
  );
});

test("picking prefers a solid thing to the goal around it, and finds nothing far away", () => {
  const picked = (point) => pick([ball, ramp, goal], [point], 6)?.thing.id;
  assert.deepEqual([at(500, 300), at(540, 302), at(540, 320), at(700, 100)].map(picked), [
    "ball",
    "ramp",
    "goal",
    undefined,
  ]);
});

test("a tile lying flat rests on its side, from the edge that it tipped over", () => {
  const flat = (degrees) => piecesOf(tile, new Map([[tile.id, { angle: degrees }]]))[0];
  assertNear(flat(90), at(200 + 6 + 35, 574));
  assertNear(flat(-90), at(200 - 6 - 35, 574));
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { handlesOf, moved, pick, resized, rotated, rowBetween, seat } from "../../dashboard/editing/geometry.js";
import { piecesOf } from "../../dashboard/workbench/shapes.js";
import { assertNear, BOARD } from "./board.js";

const at = (x, y) => ({ x, y });
const ramp = { id: "ramp-1", type: "ramp", x: 500, y: 300, length: 200, angle: 0 };
const tile = { id: "domino-1", type: "domino", x: 200, y: 580, width: 12, height: 70, lean: 0 };
const goal = { id: "goal-1", type: "goal", x: 500, y: 300, width: 100, height: 50 };
const ball = { id: "ball", type: "ball", x: 500, y: 300, radius: 14, direction: 0 };
const wheel = { id: "wheel-1", type: "wheel", x: 500, y: 300, radius: 50, phase: 0, mode: "paddle" };
const pendulum = { id: "pendulum-1", type: "pendulum", x: 500, y: 300, length: 200, angle: 0, radius: 20 };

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

test("every resize handle stays under the pointer that drags it outward", () => {
  for (const thing of [{ ...ramp, angle: 30 }, tile, goal, ball, wheel, { ...pendulum, angle: 40 }]) {
    handlesOf(thing, 1).grips.forEach(({ grip, ...from }, index) => {
      const grown = { ...thing, ...resized(thing, grip, from, at(from.x + 8 * grip[0], from.y + 8 * grip[1])) };
      const to = handlesOf(grown, 1).grips[index];
      assert.notDeepEqual(grown, thing);
      assert.deepEqual({ ...thing, ...resized(thing, grip, from, to) }, grown);
    });
  }
});

test("a tilted ramp grows only by the part of a drag that lies along it", () => {
  assert.deepEqual(resized({ ...ramp, angle: 60 }, [1, 0], at(0, 0), at(40, 0)), { length: 240 });
});

test("kept proportions hold, also where one size reaches its bound", () => {
  const fields = { width: { bounds: [20, 400] }, height: { bounds: [20, 400] } };
  assert.deepEqual(resized(goal, [1, 0], at(0, 0), at(50, 0), { keep: true, fields }), { width: 200, height: 100 });
  assert.deepEqual(resized(goal, [1, 0], at(0, 0), at(450, 0), { keep: true, fields }), { width: 1000, height: 200 });
});

test("a goal has no rotation handle, and the ball's lies along its launch", () => {
  assert.equal(handlesOf(goal, 1).stalk, null);
  const [, handle] = handlesOf({ ...ball, direction: 90 }, 1).stalk;
  assert.ok(Math.abs(handle.x - ball.x) < 1e-9 && handle.y > ball.y + ball.radius);
});

test("a row is laid evenly in the direction of the drag, and only on the board", () => {
  assert.deepEqual(rowBetween(100, 230, 12, BOARD), [100, 140, 180, 220]);
  assert.deepEqual(rowBetween(100, -300, 12, BOARD), [100, 60, 20]);
});

test("a domino is seated on the floor or a level ramp, but only a near one", () => {
  assert.equal(seat(at(100, 573), [ramp], BOARD), 580);
  assert.equal(seat(at(450, 290), [ramp], BOARD), 296);
  assert.equal(seat(at(350, 290), [ramp], BOARD), 290);
  assert.equal(seat(at(450, 290), [{ ...ramp, angle: 5 }], BOARD), 290);
});

test("picking prefers a solid thing to the goal around it, and finds nothing far away", () => {
  const picked = (point) => pick([ball, ramp, goal], [point], 6, BOARD)?.thing.id;
  assert.deepEqual([at(500, 300), at(540, 302), at(540, 320), at(700, 100)].map(picked), [
    "ball",
    "ramp-1",
    "goal-1",
    undefined,
  ]);
});

test("a tile lying flat rests on its side, from the edge that it tipped over", () => {
  const flat = (degrees) => piecesOf(tile, BOARD, { angles: new Map([[tile.id, degrees]]) })[0];
  assertNear(flat(90), at(200 + 6 + 35, 574));
  assertNear(flat(-90), at(200 - 6 - 35, 574));
});

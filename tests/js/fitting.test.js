import assert from "node:assert/strict";
import { test } from "node:test";
import { join, keepingFit, restingOnTrack, seat } from "../../dashboard/builder/gestures/fitting.js";
import { offset, radians } from "../../dashboard/builder/board/shapes.js";
import { assertNear, BOARD, thing } from "./board.js";

const shelf = thing("ramp", { x: 500, y: 300, angle: 0 });

test("a domino is seated on the floor or a level ramp, but only a near one", () => {
  const seated = (x, y, under = shelf) => seat(thing("domino", { x, y }), [under], BOARD);
  assert.deepEqual([seated(100, 573), seated(450, 290), seated(350, 290)], [580, 296, null]);
  assert.equal(seated(450, 290, { ...shelf, angle: 5 }), null);
});

test("blocks stack, a plank bridges two tiles, and a ball sits on a plate and in a bucket", () => {
  const tiles = [300, 400].map((x) => thing("block", { x, y: 548, width: 10, height: 64 }));
  assert.equal(seat(thing("block", { x: 350, y: 505, width: 120, height: 10 }), tiles, BOARD), 580 - 64 - 5);
  assert.equal(seat(thing("block", { x: 305, y: 490, angle: 90 }), tiles, BOARD), 580 - 64 - 30);
  const ball = (x, y) => thing("ball", { x, y });
  assert.equal(seat(ball(210, 520), [thing("spring", { x: 200, y: 580, squeeze: 30 })], BOARD), 580 - 50 - 14);
  assert.equal(seat(ball(550, 280), [thing("pulley", { x: 500, y: 100 })], BOARD), 300 - 14);
  assert.equal(seat(shelf, tiles, BOARD), null);
});

// A curve's end in direction d from its centre runs at right angles to d, so it carries on a ramp of angle d − 90.
test("a curve that is brought near a ramp's end is turned into line and put on it", () => {
  for (const angle of [-20, 0, 15, 47]) {
    const ramp = { ...shelf, angle };
    const end = offset(ramp, radians(angle), 100);
    const loose = thing("curve", { x: end.x + 6, y: end.y - 125 });
    const curve = { ...loose, ...join(loose, [ramp]).values };
    assert.equal(curve.start + curve.sweep - 90, angle);
    assertNear(offset(curve, radians(angle + 90), 120), end, 0.01);

    const larger = { ...curve, radius: 200 };
    assertNear(offset(keepingFit(curve, [ramp], BOARD)(larger), radians(angle + 90), 200), end, 0.01);
  }
});

test("a ramp joins an upright end by whichever of its own faces it, and a sharp corner stays a corner", () => {
  const curve = thing("curve", { x: 300, y: 300, start: 10 });
  const end = offset(curve, radians(10), 120);
  const loose = thing("ramp", { ...offset(end, radians(80), -104), angle: 80 });
  const ramp = { ...loose, ...join(loose, [curve]).values };
  assert.equal(ramp.angle, -80);
  assertNear(offset(ramp, radians(-80), -100), end, 0.01);
  assert.equal(join(thing("ramp", { x: 600, y: 200, angle: 90 }), [shelf]), null);
});

test("a block that grows stays standing on its shelf", () => {
  const block = thing("block", { x: 500, y: 276 });
  assert.deepEqual(keepingFit(block, [shelf], BOARD)({ ...block, height: 100 }), { y: 296 - 50 });
});

// Down a quarter circle of radius 100 from 100, 200, and along the level at y 300.
const slide = thing("track", { x: 100, y: 200, angle: 90, sections: "157.1 -90; 200 0" });

test("a domino stands on the level stretch of a drawn track, and a ball sits anywhere on it", () => {
  assert.ok(Math.abs(seat(thing("domino", { x: 300, y: 290 }), [slide], BOARD) - 296) < 0.02);
  const centre = { x: 200, y: 200 };
  const resting = (type, radius) => restingOnTrack(thing(type, offset(centre, radians(135), radius)), [slide], 12);
  assertNear(resting("ball", 75), offset(centre, radians(135), 100 - 18), 0.03);
  assert.deepEqual([resting("ball", 60), resting("block", 75)], [null, null]);
});

test("a drawn track joins by whichever end is near, flipped or not, though both face the same way", () => {
  const ramp = thing("ramp", { x: 500, y: 200, angle: 90 });
  for (const [flipped, x, joinedX] of [
    [false, 505, 500],
    [false, 305, 300],
    [true, 705, 700],
  ]) {
    const cup = thing("track", { x, y: 305, angle: 88, flipped, sections: "314.2 -180" });
    const { values } = join(cup, [ramp]);
    assertNear(values, { x: joinedX, y: 300 }, 0.05);
    assert.equal(values.angle, 90);
  }
});

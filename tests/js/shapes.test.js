import assert from "node:assert/strict";
import { test } from "node:test";
import { bodiesOf } from "../../dashboard/builder/view3d/bodies.js";
import { planOf } from "../../dashboard/builder/board/blueprints.js";
import { pick } from "../../dashboard/builder/gestures/geometry.js";
import {
  between,
  boxOf,
  distanceTo,
  outlineOf,
  piecesOf,
  radians,
  scenery,
} from "../../dashboard/builder/board/shapes.js";
import { BOARD, FROM_PYTHON, thing } from "./board.js";

const { kinds } = FROM_PYTHON;
const cases = FROM_PYTHON.cases.flatMap(({ things, poses, expected }) =>
  things.map((thing, index) => ({ thing, things, poses: new Map(poses), ...expected[index] })),
);
const piecesIn = ({ thing, poses, things }) => piecesOf(thing, poses, things);

function assertClose(found, expected, names, tolerance = 1e-9) {
  for (const name of names) {
    assert.ok(Math.abs(found[name] - expected[name]) <= tolerance, `${name}: ${found[name]} is not ${expected[name]}`);
  }
}

test("the pieces, base and limits of every kind are those that Python works out", () => {
  assert.deepEqual(new Set(cases.map(({ thing }) => thing.type)), new Set(Object.keys(kinds.kinds)));
  for (const given of cases) {
    const pieces = piecesIn(given);
    assert.equal(pieces.length, given.pieces.length);
    given.pieces.forEach((piece, index) => {
      const expected = { ...piece, angle: radians(piece.angle), sweep: radians(piece.sweep) };
      assertClose(pieces[index], expected, ["x", "y", "length", "width", "rounding", "sweep", "solid"], 1e-4);
      assert.ok(Math.abs(Math.sin((pieces[index].angle - expected.angle) / 2)) < 1e-5);
      assertClose(pieces[index].look, piece.look, ["depth"]);
      assert.deepEqual({ ...pieces[index].look, depth: 0 }, { ...piece.look, depth: 0 });
    });
    assertClose(planOf(given.thing), given, ["base"]);
    const { limits } = planOf(given.thing);
    assert.deepEqual(Object.keys(limits), Object.keys(given.limits));
    for (const [name, limit] of Object.entries(given.limits)) {
      assertClose(limits[name], limit, [0, 1]);
      assert.equal(limits[name][2], limit[2]);
    }
  }
});

test("the outline of a solid piece lies on it and spans what the engine collides", () => {
  for (const given of cases) {
    piecesIn(given).forEach((piece, index) => {
      if (!piece.solid || piece.look.form === "gear") return;
      assertClose(boxOf([piece]), given.pieces[index].box, ["left", "top", "right", "bottom"], 0.05);
      assert.ok(outlineOf(piece).every((point) => distanceTo(piece, point) < 1e-9));
    });
  }
});

test("a gear's teeth reach as far beyond the disc that the engine collides as its gaps do within it", () => {
  const [disc] = piecesOf(thing("gear", { radius: 50 }));
  const reaches = outlineOf(disc).map((point) => Math.round(10 * between(point, disc)) / 10);
  assert.deepEqual([new Set(reaches), reaches.length], [new Set([46.5, 53.5]), 20 * 4]);
});

test("a tap takes a pin before its wheel, a rope along its path but not on its load, and never a fan's stream", () => {
  const things = [
    thing("pin", { x: 100, y: 300, a: "ball" }),
    thing("ball", { x: 100, y: 300, radius: 30 }),
    thing("block", { x: 600, y: 400 }),
    thing("sheave", { x: 600, y: 100 }),
    thing("rope", { x: 100, y: 100, x2: 600, y2: 400, b: "block", over: ["sheave"] }),
    thing("fan", { x: 700, y: 300, length: 200 }),
  ];
  const at = (x, y, poses) => pick(things, [{ x, y }], 7, poses)?.thing.id;
  assert.deepEqual([at(100, 300), at(107, 300), at(115, 300)], ["pin", "pin", "ball"]);
  assert.deepEqual([at(300, 102), at(600, 250), at(600, 100), at(600, 400)], ["rope", "rope", "sheave", "block"]);
  assert.deepEqual([at(350, 250), at(800, 300), at(692, 300)], [undefined, undefined, "fan"]);
  const poses = new Map([
    ["block", { x: 400, y: 300 }],
    ["ball", { x: 50, y: 500 }],
  ]);
  assert.deepEqual([at(500, 200, poses), at(600, 250, poses), at(50, 500, poses)], ["rope", undefined, "pin"]);
});

test("every piece has a body in 3D", () => {
  for (const body of cases.flatMap(piecesIn).flatMap(bodiesOf)) {
    assert.ok(body.solid && ["x", "y", "z", "depth", "rounding"].every((name) => Number.isFinite(body[name])));
  }
});

test("a thing that stands still keeps its pieces, so that nothing is drawn anew", () => {
  const block = thing("block");
  const at = (x) => piecesOf(block, new Map([[block.id, { x }]]));
  assert.equal(at(7), at(7));
  assert.notEqual(at(7), at(8));
});

test("a ball that an earlier release saved is drawn without the newer fields", () => {
  assert.equal(piecesOf({ id: "ball", type: "ball", x: 1, y: 2, radius: 9 }).length, 1);
});

test("a domino has a bracket only where nothing fixed is under it", () => {
  const under = [thing("ramp", { x: 200, y: 304, angle: 0 }), thing("block", { x: 500, y: 320 })];
  const hasBracket = ([x, y]) => scenery([...under, thing("domino", { x, y })], BOARD.FLOOR).some(({ prop }) => prop);
  const places = { floor: [700, 580], shelf: [200, 300], block: [500, 300], air: [700, 300] };
  assert.deepEqual(Object.values(places).map(hasBracket), [false, false, true, true]);
});

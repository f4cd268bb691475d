import assert from "node:assert/strict";
import { test } from "node:test";
import { bodiesOf } from "../../dashboard/builder/view3d/bodies.js";
import { planOf } from "../../dashboard/builder/board/blueprints.js";
import { boxOf, distanceTo, outlineOf, piecesOf, radians, scenery } from "../../dashboard/builder/board/shapes.js";
import { BOARD, FROM_PYTHON, thing } from "./board.js";

const { cases, kinds } = FROM_PYTHON;
const piecesIn = ({ thing, pose }) => piecesOf(thing, new Map([[thing.id, pose]]));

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
      assertClose(pieces[index], expected, ["x", "y", "length", "width", "angle", "rounding", "sweep", "solid"]);
      assertClose(pieces[index].look, piece.look, ["depth"]);
      assert.deepEqual({ ...pieces[index].look, depth: 0 }, { ...piece.look, depth: 0 });
    });
    assertClose(planOf(given.thing), given, ["base"]);
    assert.deepEqual(planOf(given.thing).limits, given.limits);
  }
});

test("the outline of a solid piece lies on it and spans what the engine collides", () => {
  for (const given of cases) {
    piecesIn(given).forEach((piece, index) => {
      if (!piece.solid) return;
      assertClose(boxOf([piece]), given.pieces[index].box, ["left", "top", "right", "bottom"], 0.05);
      assert.ok(outlineOf(piece).every((point) => distanceTo(piece, point) < 1e-9));
    });
  }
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

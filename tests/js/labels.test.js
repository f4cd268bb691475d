import assert from "node:assert/strict";
import { test } from "node:test";
import { kindOf } from "../../dashboard/builder/board/blueprints.js";
import { around, labelSpace, overlap } from "../../dashboard/builder/board/label-space.js";
import { coatsOf, inPaintingOrder } from "../../dashboard/builder/board/materials.js";
import { placeName, shortened } from "../../dashboard/builder/board/name-places.js";
import { allPieces, distanceTo, piecesOf } from "../../dashboard/builder/board/shapes.js";
import { BOARD, FROM_PYTHON, thing } from "./board.js";

/** Whether any point of a fine grid in a box is in the piece. */
function covers({ left, top, right, bottom }, piece, scale) {
  for (let x = left + 0.5; x < right; x += 1.5) {
    for (let y = top + 0.5; y < bottom; y += 1.5) if (!distanceTo(piece, { x: x / scale, y: y / scale })) return true;
  }
  return false;
}

for (const [screen, scale, letter, leastShare] of [
  ["a laptop", 1, 13, 0.95],
  ["a phone", 0.36, 9, 0.6],
]) {
  test(`on ${screen}, no starter's name lies across a part or another name`, () => {
    const room = [BOARD.WIDTH * scale, BOARD.HEIGHT * scale];
    const toScreen = ({ x, y }) => ({ x: x * scale, y: y * scale });
    const toBoard = ({ x, y }) => ({ x: x / scale, y: y / scale });
    let [wanted, placed] = [0, 0];
    for (const { name, things } of FROM_PYTHON.starters) {
      const [pieces, boxes] = [allPieces(things), []];
      const space = labelSpace(room, { pieces, toBoard });
      for (const part of things.filter((it) => kindOf(it).labelled)) {
        const size = [0.6 * letter * (part.type.length + 2), letter];
        const { box } = placeName(space, part, size, { things, poses: null, toScreen }) ?? {};
        wanted += 1;
        if (!box) continue;
        placed += 1;
        const where = `${part.id} of ${name}`;
        assert.ok(box.left >= 0 && box.top >= 0 && box.right <= room[0] && box.bottom <= room[1], where);
        assert.ok(!boxes.some((other) => overlap(other, box)), where);
        const near = pieces.filter((it) => distanceTo(it, toBoard({ x: box.left, y: box.top })) < size[0] / scale + 20);
        assert.ok(!near.some((piece) => piece.look.form !== "zone" && covers(box, piece, scale)), where);
        boxes.push(box);
      }
    }
    assert.ok(placed >= leastShare * wanted, `${placed} of ${wanted}`);
  });
}

test("only a label that is needed lies on a part, and only its own label on a thing", () => {
  const pieces = piecesOf(thing("block", { x: 200, y: 200, width: 300, height: 300 }));
  const place = (how) => labelSpace([400, 400], { pieces }).place([{ x: 200, y: 200 }], [40, 12], how);
  assert.equal(place({}), null);
  assert.ok(place({ needed: true }) && place({ own: pieces }));
});

test("a label that had to move keeps its new side", () => {
  const [kept, size] = [new Map(), [40, 12]];
  const places = around({ x: 200, y: 200 }, -Math.PI / 2, size, 4);
  const passing = piecesOf(thing("ball", { x: 200, y: 185, radius: 8 }));
  const [before, during, after] = [[], passing, []].map((pieces) =>
    labelSpace([400, 400], { pieces, kept }).place(places, size, { key: "mass" }),
  );
  assert.notDeepEqual(during, before);
  assert.deepEqual(after, during);
});

test("a long name is cut between letters and keeps its number", () => {
  assert.equal(shortened(`${"🎈".repeat(30)} 2`), `${"🎈".repeat(24)}… 2`);
  assert.equal(shortened("Ramp 12"), "Ramp 12");
});

test("every piece of any design has coats that can be drawn", () => {
  for (const { things, poses } of FROM_PYTHON.cases) {
    for (const coat of inPaintingOrder(allPieces(things, new Map(poses))).flatMap(({ coats }) => coats)) {
      assert.match(coat.d, /^M[-\d. MLAQCZahv]+$/);
      assert.ok(coat.line === undefined || coat.line > 0);
    }
  }
});

test("slabs of one size and colour differ by their marks", () => {
  const drawn = ["ramp", "lever", "block", "domino"].map((type) => {
    const [piece] = piecesOf(thing(type, { colour: "red" }));
    assert.equal(piece.look.colour, "paint-red");
    return JSON.stringify(coatsOf({ ...piece, length: 60, width: 30, rounding: 0 }).at(-1));
  });
  assert.equal(new Set(drawn).size, drawn.length);
});

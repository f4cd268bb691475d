import assert from "node:assert/strict";
import { test } from "node:test";
import { lanesOf } from "../../dashboard/builder/chain/layout.js";

function tree(parents) {
  const nodes = [];
  for (const parent of parents) nodes.push({ parent, depth: parent === null ? 0 : nodes[parent].depth + 1 });
  return nodes;
}

test("the longest path is straight, whenever it began", () => {
  assert.deepEqual(lanesOf(tree([null, 0, 0, 2])), [0, 1, 0, 0]);
});

test("no two steps share a place, and no wires cross", () => {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  for (let trial = 0; trial < 300; trial++) {
    const nodes = tree(Array.from({ length: 25 }, (_, index) => (index && below(8) ? below(index) : null)));
    const lanes = lanesOf(nodes);
    assert.equal(new Set(nodes.map(({ depth }, index) => `${depth} ${lanes[index]}`)).size, nodes.length);
    const wires = nodes.flatMap((node, index) =>
      node.depth ? { ...node, from: lanes[node.parent], to: lanes[index] } : [],
    );
    for (const one of wires) {
      assert.ok(one.to >= one.from);
      const beside = wires.filter(({ depth, parent }) => depth === one.depth && parent !== one.parent);
      assert.ok(beside.every((other) => other.to < one.from || other.from > one.to));
    }
  }
});

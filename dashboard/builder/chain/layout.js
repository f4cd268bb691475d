// Where each step of a chain goes: its column is its depth, and this finds its lane. Pure.

/**
 * A lane for each of some nodes, in which every parent comes before its children.
 * The longest path runs straight along lane 0, and no wire crosses a node or another wire.
 * @param {Pick<ChainNode, "parent" | "depth">[]} nodes
 */
export function lanesOf(nodes) {
  const [reach, children] = [nodes.map(({ depth }) => depth), nodes.map(() => /** @type {number[]} */ ([]))];
  /** @type {number[]} */
  const roots = [];
  for (let index = nodes.length - 1; index >= 0; index--) {
    const { parent } = nodes[index];
    (parent === null ? roots : children[parent]).unshift(index);
    if (parent !== null) reach[parent] = Math.max(reach[parent], reach[index]);
  }
  /** @param {number[]} indices */
  const longestFirst = (indices) => [...indices].sort((one, other) => reach[other] - reach[one]);
  const [lanes, nextFree] = /** @type {number[][]} */ ([[], []]);
  /** @param {number} index @param {number} lane */
  function place(index, lane) {
    const { depth } = nodes[index];
    for (let column = depth; column <= reach[index]; column++) lane = Math.max(lane, nextFree[column] ?? 0);
    [lanes[index], nextFree[depth]] = [lane, lane + 1];
    for (const child of longestFirst(children[index])) place(child, lane);
    // The wire down to its last child passes the lanes between.
    nextFree[depth] = Math.max(lane, ...children[index].map((child) => lanes[child])) + 1;
  }
  for (const root of longestFirst(roots)) place(root, 0);
  return lanes;
}

// The solid bodies of the 3D scene. Pure.
// A body is a piece of shapes.js with a `solid` from meshes.py, a `depth` centred on `z`, its edges' `rounding`, and
// a `colour` token. A `flat` body is pressed onto its z and faces the viewer.

const BACK = -34;
const FRONT = 70;
const WALL = 18;
const PEG_SPACING = 50;
const SHADOW = { x: 7, y: 10 };

const block = (colour, depth, rounding, z = 0) => ({ solid: "block", colour, depth, rounding, z });
const drum = (colour, depth, z = 0) => ({ solid: "drum", colour, depth, rounding: 3, z });
const sphere = (colour, { width }) => ({ solid: "ball", colour, depth: width, rounding: width / 2, z: 0 });

function goalFrame({ x, y, length, width }) {
  const edge = { ...block("solid-goal", 3, 1), angle: 0, length: 3, width: 3, x, y };
  return [-1, 1].flatMap((one) =>
    [-1, 1].flatMap((other) => [
      { ...edge, length, y: y + (one * width) / 2, z: other * 26 },
      { ...edge, width, x: x + (one * length) / 2, z: other * 26 },
      { ...edge, depth: 52, x: x + (one * length) / 2, y: y + (other * width) / 2 },
    ]),
  );
}

const BODIES = {
  ball: (piece) => [sphere("solid-ball", piece)],
  bob: (piece) => [sphere("solid-pendulum", piece)],
  cord: () => [{ ...block("solid-metal", 2.5, 1), width: 2.5 }],
  anchor: () => [drum("solid-pendulum", 12 - BACK, (12 + BACK) / 2)],
  ramp: () => [block("solid-ramp", 24 - BACK, 4, (24 + BACK) / 2)],
  domino: () => [block("solid-domino", 38, 2)],
  roller: () => [drum("solid-wheel", 40)],
  spoke: () => [block("solid-metal", 43, 1.5)],
  arm: () => [block("solid-wheel", 40, 4)],
  hub: () => [drum("solid-metal", 25 - BACK, (25 + BACK) / 2)],
  goal: goalFrame,
};
const NO_SHADOW = new Set(["goal", "spoke", "hub"]);

/** Opaque bodies for pieces, each with its shadow on the backboard. */
export const bodiesOf = (pieces) =>
  pieces.flatMap((piece) => {
    const bodies = BODIES[piece.piece](piece).map((body) => ({ ...piece, ...body }));
    if (NO_SHADOW.has(piece.piece)) return bodies;
    const shadow = { x: piece.x + SHADOW.x, y: piece.y + SHADOW.y, z: BACK + 1, flat: true, colour: "solid-shadow" };
    return [...bodies, { ...bodies[0], ...shadow, solid: `${bodies[0].solid} shadow` }];
  });

/** The see-through bodies for pieces. */
export const glassOf = (pieces) =>
  pieces.filter(({ piece }) => piece === "goal").map((piece) => ({ ...piece, ...block("solid-goal", 52, 1) }));

const slab = (colour, left, top, right, bottom, back, front) => ({
  ...block(colour, front - back, 3, (front + back) / 2),
  ...{ x: (left + right) / 2, y: (top + bottom) / 2, length: right - left, width: bottom - top, angle: 0 },
});

/** The bench's floor, walls and ceiling, exactly at the model's boundaries. */
export const frameBodies = ({ WIDTH, FLOOR }) => [
  slab("solid-frame", -WALL, FLOOR, WIDTH + WALL, FLOOR + 26, BACK - 14, FRONT),
  slab("solid-frame", -WALL, -4, 0, FLOOR + 4, BACK - 14, 4),
  slab("solid-frame", WIDTH, -4, WIDTH + WALL, FLOOR + 4, BACK - 14, 4),
  slab("solid-frame", -WALL, -WALL, WIDTH + WALL, 0, BACK - 14, 4),
];

/** The pegboard behind the parts. */
export function backboardBodies({ WIDTH, FLOOR }) {
  const pegs = [];
  for (let x = PEG_SPACING; x < WIDTH; x += PEG_SPACING) {
    for (let y = PEG_SPACING; y < FLOOR; y += PEG_SPACING) {
      pegs.push({
        ...slab("solid-shadow", x - 2.5, y - 2.5, x + 2.5, y + 2.5, BACK, BACK + 1),
        solid: "dot",
        rounding: 0,
      });
    }
  }
  return [...pegs, slab("solid-backboard", -6, -6, WIDTH + 6, FLOOR + 6, BACK - 10, BACK)];
}

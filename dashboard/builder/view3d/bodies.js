// The solid bodies of the 3D scene. Pure.
import { offset, remembered } from "#dashboard/builder/board/shapes.js";
import { ROOT_SHARE, teeth, TOOTH_PX } from "#dashboard/builder/board/teeth.js";

/**
 * @typedef {Record<"x" | "y" | "z" | "length" | "width" | "depth" | "angle" | "rounding", number>
 *   & {solid: string, colour: string, sweep?: number, flat?: boolean, bend?: number}} Body
 * A piece with a `solid` from meshes.py, a `depth` centred on `z`, its edges' `rounding`, and a `colour` token.
 * A `flat` body is pressed onto its z and faces the viewer; one with a `bend` follows that radius.
 */

const BACK = -34;
const FRONT = 70;
const WALL = 18;
const PEG_SPACING = 50;
const SHADOW = { x: 7, y: 10 };

/** @param {string} colour @param {number} depth @param {number} rounding @param {number} z */
const block = (colour, depth, rounding, z = 0) => ({ solid: "block", colour, depth, rounding, z });
const WIRE = 1.6;
const THINNEST = 2.5;

/** @param {Piece} piece */
function zoneFrame({ x, y, length, width, look }) {
  const edge = { ...block(`solid-${look.colour}`, 3, 1), angle: 0, length: 3, width: 3, x, y };
  const { depth } = look;
  return [-1, 1].flatMap((one) =>
    [-1, 1].flatMap((other) => [
      { ...edge, length, y: y + (one * width) / 2, z: (other * depth) / 2 },
      { ...edge, width, x: x + (one * length) / 2, z: (other * depth) / 2 },
      { ...edge, depth, x: x + (one * length) / 2, y: y + (other * width) / 2 },
    ]),
  );
}

/**
 * By the `form` of a piece's look: how its body differs from the piece.
 * @type {Record<string, (piece: Piece) => Partial<Body> & {solid: string}>}
 */
const FORMS = {
  slab: ({ length, width, rounding, look }) => ({
    solid: "block",
    width: Math.max(width, THINNEST),
    rounding: Math.min(Math.max(rounding, 2), length / 2, width / 2, look.depth / 2),
  }),
  drum: ({ width }) => ({ solid: "drum", rounding: Math.min(3, width / 4) }),
  // A sphere that is not solid is a mark on one, and stands just proud of it.
  sphere: ({ solid, width, look }) => ({
    solid: "ball",
    rounding: 0,
    ...(solid ? { depth: width } : { length: look.depth, width: 2 * width }),
  }),
  arc: ({ length, width, sweep }) => ({ solid: "bar", bend: length / 2, length: (length / 2) * sweep + width }),
  coil: ({ width }) => ({ solid: "coil", depth: width, rounding: WIRE }),
  // It stands behind the rope on its drum, and a smaller one stands proud of a larger one on its axle.
  gear: ({ width, look }) => ({
    solid: "drum",
    z: -look.depth / 2 - 1.5 - width / 16,
    length: width - TOOTH_PX,
    width: width - TOOTH_PX,
    rounding: 1,
  }),
  point: () => ({ solid: "wedge", rounding: 0 }),
  // It is painted on the backboard, behind all that moves. A mark lies on the rest.
  decal: ({ look }) => ({ solid: "block", depth: 2, rounding: 0.2, z: BACK + (look.colour === "mark" ? 3 : 2) }),
  bell: ({ length }) => ({ solid: "bell", depth: length, rounding: 0 }),
  rim: ({ length }) => ({ solid: "ball", depth: length, rounding: 0 }),
  blades: () => ({ solid: "blades", rounding: 0 }),
};

/** @param {Body} disc Without its teeth. @returns {Body[]} */
function teethOf(disc) {
  const radius = (disc.length + TOOTH_PX) / 2;
  const count = teeth(radius);
  // Each is sunk a little, so that its corners do not stand off the curve.
  const size = { length: TOOTH_PX + 2, width: (4 * Math.PI * radius * ROOT_SHARE) / count, depth: disc.depth - 1 };
  return Array.from({ length: count }, (_, tooth) => {
    const angle = disc.angle + (2 * Math.PI * tooth) / count;
    return { ...disc, ...size, ...offset(disc, angle, radius - 1), angle, solid: "tooth", rounding: 0 };
  });
}

/** The opaque bodies of a piece, with its shadow on the backboard. @type {(piece: Piece) => Body[]} */
export const bodiesOf = remembered((piece) => {
  const { form, colour, depth, mounted } = piece.look;
  if (form === "zone") return zoneFrame(piece);
  if (form === "stream") return [];
  const reach = mounted ? { depth: depth / 2 - BACK, z: (depth / 2 + BACK) / 2 } : { depth, z: 0 };
  const { x, y, length, width, angle, rounding, sweep } = piece;
  const tint = `solid-${colour}`;
  const body = { x, y, length, width, angle, rounding, sweep, colour: tint, ...reach, ...FORMS[form](piece) };
  // What lies on another piece would only shade its shadow.
  if (piece.backdrop || (!piece.solid && (depth > 10 || mounted) && !piece.look.faint)) return [body];
  const shadow = { x: piece.x + SHADOW.x, y: piece.y + SHADOW.y, z: BACK + 1, flat: true, colour: "solid-shadow" };
  const bodies = [body, { ...body, ...shadow, solid: `${body.solid} shadow` }];
  return form === "gear" ? [...bodies, ...teethOf(body)] : bodies;
});

/** @type {(piece: Piece) => Body} */
const pane = remembered((piece) => ({ ...piece, ...block(`solid-${piece.look.colour}`, piece.look.depth, 1) }));

/** The see-through bodies of some pieces. @param {Piece[]} pieces */
export const glassOf = (pieces) =>
  pieces.filter(({ look }) => look.form === "zone" || look.form === "stream").map(pane);

/**
 * @param {string} colour @param {number} left @param {number} top @param {number} right @param {number} bottom
 * @param {number} back @param {number} front
 */
const slab = (colour, left, top, right, bottom, back, front) => ({
  ...block(colour, front - back, 3, (front + back) / 2),
  ...{ x: (left + right) / 2, y: (top + bottom) / 2, length: right - left, width: bottom - top, angle: 0 },
});

/** The bench's floor, walls and ceiling, exactly at the model's boundaries. @param {BoardSizes} board */
export const frameBodies = ({ WIDTH, FLOOR }) => [
  slab("solid-frame", -WALL, FLOOR, WIDTH + WALL, FLOOR + 26, BACK - 14, FRONT),
  slab("solid-frame", -WALL, -4, 0, FLOOR + 4, BACK - 14, 4),
  slab("solid-frame", WIDTH, -4, WIDTH + WALL, FLOOR + 4, BACK - 14, 4),
  slab("solid-frame", -WALL, -WALL, WIDTH + WALL, 0, BACK - 14, 4),
];

/** The pegboard behind the parts. @param {BoardSizes} board */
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

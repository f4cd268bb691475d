// How a piece looks in 2D: the coats of paint that make it wood, steel, glass, rubber or rope. Pure.
import { backToFront, offset, outlineOf } from "#dashboard/builder/board/shapes.js";

/**
 * @typedef {object} Coat A filled path or, with a `line` width, a stroked one.
 * @property {string} d SVG path data about the piece's middle, along its length.
 * @property {string} [tint] A token, if not the piece's own colour.
 * @property {number} [shade] From -1, which is black, to 1, which is white.
 * @property {number} [alpha]
 * @property {number} [line]
 * @property {number[]} [dash]
 * @property {boolean} [rim] It is the dark edge, which overlapping pieces share.
 * @property {boolean} [upright] It shows where the light is, so it does not turn with the piece.
 * @property {boolean} [cast] It is the piece's shadow, on the board behind everything.
 * @property {boolean} [fine] A small picture leaves it out.
 */

/** A rim lies inside the true outline, so things that touch are seen to touch. */
const RIM_PX = 1.25;
const [RIM, GRAIN, SHEEN] = [-0.5, -0.2, 0.45];
const PIPS = [[-1, 0, 1].map((it) => [it, it]), [-1, 1].flatMap((across) => [-1, 1].map((down) => [across, down]))];
const SHADOW = { x: 2, y: 3.5 };
const ORIGIN = { x: 0, y: 0 };

/** @param {...number} numbers */
const spelt = (...numbers) => numbers.map((it) => Math.round(it * 100) / 100).join(" ");
/** @param {Point[]} points */
const through = (points) => `M${points.map(({ x, y }) => spelt(x, y)).join("L")}`;
/** @param {number} x @param {number} y @param {number} toX @param {number} toY */
const stroke = (x, y, toX, toY) => `M${spelt(x, y)}L${spelt(toX, toY)}`;

/** @param {number} radius */
function circle(radius, x = 0, y = 0) {
  const half = `a${spelt(radius, radius)} 0 0 1 `;
  return `M${spelt(x - radius, y)}${half}${spelt(2 * radius, 0)}${half}${spelt(-2 * radius, 0)}Z`;
}

/** @param {number} length @param {number} width */
function slab(length, width, rounding = 0, x = 0, y = 0) {
  if (rounding <= 0)
    return `M${spelt(x - length / 2, y - width / 2)}h${spelt(length)}v${spelt(width)}h${spelt(-length)}Z`;
  const r = Math.min(rounding, length / 2, width / 2);
  if (2 * r === length && length === width) return circle(r, x, y);
  const [along, across, corner] = [length - 2 * r, width - 2 * r, `a${spelt(r, r)} 0 0 1 `];
  return (
    `M${spelt(x - along / 2, y - width / 2)}h${spelt(along)}${corner}${spelt(r, r)}v${spelt(across)}${corner}${spelt(-r, r)}` +
    `h${spelt(-along)}${corner}${spelt(-r, -r)}v${spelt(-across)}${corner}${spelt(r, -r)}Z`
  );
}

/** In halves, since one arc cannot be a whole ring. @param {number} radius @param {number} from @param {number} sweep */
function arc(radius, from, sweep) {
  const [start, ...rest] = [0, 0.5, 1].map((share) => offset(ORIGIN, from + share * sweep, radius));
  return through([start]) + rest.map(({ x, y }) => `A${spelt(radius, radius)} 0 0 1 ${spelt(x, y)}`).join("");
}

/** @param {Piece} piece */
const polygon = (piece) => `${through(outlineOf({ ...piece, ...ORIGIN, angle: 0 }))}Z`;

/** Its shape, smaller all round by `inset`. @param {Piece} piece @returns {Coat} */
function shape({ length, width, rounding, sweep }, inset = 0) {
  if (sweep) return { d: arc(length / 2, 0, sweep), line: width - 2 * inset };
  return { d: slab(length - 2 * inset, width - 2 * inset, rounding - inset) };
}

/** @param {Piece} piece @returns {Coat[]} */
function body(piece) {
  const thickness = Math.min(piece.length, piece.width);
  if (thickness < 3.5 || piece.look.colour === "mark") return [shape(piece)];
  return [{ ...shape(piece), shade: RIM, rim: true }, shape(piece, Math.min(RIM_PX, thickness / 6))];
}

/** A line along a plank or a bend, `aside` from its middle. @param {Piece} piece @param {number} aside */
function lineAlong({ length, width, sweep }, aside, short = width / 2) {
  const radius = length / 2 + aside;
  return sweep ? arc(radius, 0, sweep) : stroke(short - length / 2, aside, length / 2 - short, aside);
}

/** @param {Piece} piece @returns {Coat[]} */
function grain(piece) {
  const line = piece.width / 11;
  return [
    { d: lineAlong(piece, -0.14 * piece.width), line, dash: [46, 9, 17, 13], shade: 0.4, fine: true },
    { d: lineAlong(piece, 0.14 * piece.width), line, dash: [19, 12, 58, 8], shade: GRAIN, fine: true },
  ];
}

/** @param {Piece} piece @returns {Coat[]} */
function crate({ length, width }) {
  const [long, short] = [Math.max(length, width), Math.min(length, width)];
  const frame = Math.min(short / 5, 9);
  const [x, y] = [length / 2 - frame, width / 2 - frame];
  /** @param {number} aside @param {number} from @param {number} to */
  const lengthways = (aside, from, to) =>
    length < width ? stroke(aside, from, aside, to) : stroke(from, aside, to, aside);
  if (short < 22) {
    const d = lengthways(-short / 7, -0.42 * long, 0.15 * long) + lengthways(short / 7, -0.1 * long, 0.42 * long);
    return [{ d, line: 0.8, shade: GRAIN, fine: true }];
  }
  const planks = Math.max(Math.round(short / 16), 2);
  const seams = Array.from({ length: planks - 1 }, (_, seam) =>
    lengthways((short - 2 * frame) * ((seam + 1) / planks - 0.5), frame - long / 2, long / 2 - frame),
  );
  const nails = [-1, 1].flatMap((u) => [-1, 1].map((v) => circle(0.9, u * (x + 0.42 * frame), v * (y + 0.42 * frame))));
  const cut = frame * 0.7;
  const corners = [-x, y, -x, y - cut, x - cut, -y, x, -y, x, cut - y, cut - x, y];
  const brace = long < 2.2 * short ? `M${spelt(...corners)}Z` : "";
  return [
    { d: slab(2 * x, 2 * y), shade: -0.14 },
    { d: seams.join("") + slab(2 * x, 2 * y), line: 0.9, shade: -0.38, fine: true },
    ...(brace ? [{ d: brace }, { d: brace, line: 0.9, shade: -0.38, fine: true }] : []),
    { d: nails.join(""), shade: RIM, fine: true },
  ];
}

/** @param {Piece} piece @returns {Coat[]} */
function pips({ length, width }) {
  const across = Math.min(length, width / 2);
  if (across < 8) return [{ d: slab(length - 2, 1.2), shade: 0.9, fine: true }];
  const [step, rise] = [across * 0.17, Math.min(width / 8, across * 0.45)];
  const dots = PIPS.flatMap((face, half) =>
    face.map(([u, v]) => circle(across * 0.115, u * step, ((half - 0.5) * width) / 2 + v * rise)),
  );
  return [{ d: dots.join("") + slab(length - 4, 1.2), shade: 0.92, fine: true }];
}

/** Each section has its edges again, so that a later one is seen to pass over an earlier. @param {Piece} piece @returns {Coat[]} */
function rails(piece) {
  const d = [-1, 1].map((side) => lineAlong(piece, (side * (piece.width - RIM_PX)) / 2)).join("");
  return [{ d, line: RIM_PX, shade: RIM, fine: true }];
}

/** @param {Piece} piece @returns {Coat[]} */
function screws(piece) {
  const { length, width, sweep } = piece;
  const reach = sweep ? (sweep * length) / 2 : length;
  if (reach < 50) return grain(piece);
  const heads = [14, reach - 14].map((along) =>
    sweep ? offset(ORIGIN, (2 * along) / length, length / 2) : { x: along - length / 2, y: 0 },
  );
  const d = heads.map(({ x, y }) => circle(width * 0.2, x, y)).join("");
  return [...grain(piece), { d, shade: -0.62, fine: true }];
}

/** @param {Piece} piece @returns {Coat[]} */
function ticks({ length, width }) {
  const marks = Array.from({ length: 19 }, (_, n) => {
    const [x, y] = [((n + 1) / 20 - 0.5) * (length - width), width * (n % 2 ? 0.3 : 0.1)];
    return length < 120 && n % 2 === 0 ? "" : stroke(x, -0.3 * width, x, y - 0.1 * width);
  });
  return [{ d: marks.join(""), line: 1.1, shade: 0.75, fine: true }];
}

/** @type {Record<Look["marks"], (piece: Piece) => Coat[]>} */
const MARKS = { "": () => [], crate, pips, rails, screws, ticks };

/** A marble has a small glint, and steel a bright band as well. @param {Piece} piece @returns {Coat[]} */
function sphere(piece) {
  const radius = piece.length / 2;
  const lit = { upright: true, fine: true };
  const glint = { ...lit, d: circle(0.17 * radius, -0.36 * radius, -0.42 * radius), shade: 0.88 };
  const band = { ...lit, d: arc(0.68 * radius, 0.15, 1.35), line: 0.13 * radius, shade: SHEEN };
  const [rim, inside] = body(piece);
  return [
    rim,
    { ...inside, shade: -0.22 },
    { d: circle(0.76 * radius, -0.08 * radius, -0.1 * radius), upright: true },
    ...(piece.look.material === "metal" ? [band] : []),
    glint,
  ];
}

/** A tyre or a steel rim, through which what lies behind still shows. @param {Piece} piece @returns {Coat[]} */
function wheel({ length, look }) {
  const isTyre = look.material === "rubber";
  const line = Math.min(length / (isTyre ? 8 : 11), isTyre ? 9 : 7);
  const d = circle((length - line) / 2);
  const pitch = (Math.PI * (length - line)) / Math.round(length / 4);
  const tread = { d, line: line / 4, dash: [pitch * 0.4, pitch * 0.6], shade: 0.15, fine: true };
  return [
    { d, alpha: 0.22 },
    { d, line, shade: isTyre ? -0.58 : RIM },
    isTyre ? tread : { d, line: Math.max(line - 2 * RIM_PX, line / 2), shade: 0.15 },
  ];
}

/** @param {Piece} piece @returns {Coat[]} */
function gear(piece) {
  const [d, inner] = [polygon(piece), circle(piece.length / 2 - 8)];
  return [
    { d, tint: "board" },
    { d, alpha: 0.62 },
    { d, line: RIM_PX, shade: RIM },
    { d: inner, tint: "board", alpha: 0.5 },
    { d: inner, line: 0.9, shade: -0.1, fine: true },
    {
      d: arc(0.36 * piece.length - 4, 3.5, 1.1),
      line: piece.length / 22,
      shade: 0.8,
      alpha: 0.5,
      upright: true,
      fine: true,
    },
  ];
}

/** @param {Piece} piece @returns {Coat[]} */
function coil(piece) {
  const outline = outlineOf({ ...piece, ...ORIGIN, angle: 0 });
  const bends = outline.slice(0, outline.length / 2 + 1);
  const near = bends.flatMap((bend, n) => (n % 2 && bends[n + 1] ? through([bend, bends[n + 1]]) : [])).join("");
  return [
    { d: through(bends), line: 2.2, shade: -0.3 },
    { d: near, line: 3.2, shade: -0.3 },
    { d: near, line: 1.4, shade: SHEEN, fine: true },
  ];
}

/** @param {Piece} piece @returns {Coat[]} */
function rope(piece) {
  const d = lineAlong(piece, 0, piece.rounding);
  return [
    { d, line: piece.width + 0.5, shade: -0.15, rim: true },
    { d, line: piece.width - 1, dash: [2, 4], shade: 0.55, fine: true },
  ];
}

/** @param {Piece} piece @returns {Coat[]} */
function bell(piece) {
  const [d, x, y] = [polygon(piece), piece.length / 2, piece.width / 2];
  const gleam = `M${spelt(-0.3 * x, -0.62 * y)}Q${spelt(-0.58 * x, -0.4 * y, -0.62 * x, 0.35 * y)}`;
  return [
    { d, shade: 0.12 },
    { d, line: RIM_PX, shade: RIM },
    { d: gleam, line: x / 5, shade: 0.7, fine: true },
  ];
}

/** @type {Partial<Record<Look["form"], (piece: Piece) => Coat[]>>} */
const FORMS = {
  bell,
  decal: (piece) => [shape(piece)],
  coil,
  gear,
  zone: (piece) => [{ alpha: 0.13 }, { line: 2 }].map((how) => ({ ...shape(piece), ...how })),
  stream: (piece) => [{ ...shape(piece), alpha: 0.08 }],
  blades: (piece) => [{ d: polygon(piece) }],
  point: (piece) => [{ d: polygon(piece) }],
};

/** @param {Piece} piece @returns {Coat[]} */
function workOut(piece) {
  const { look, length, width, sweep } = piece;
  const own = FORMS[look.form];
  if (own) return own(piece);
  if (look.colour === "mark") return body(piece);
  if (look.form === "sphere") return sphere(piece);
  if (look.material === "cord" && look.form !== "drum") return rope(piece);
  if (look.faint && look.form === "drum") return wheel(piece);
  if (look.faint) return [{ alpha: 0.25 }, { line: 1.5 }].map((how) => ({ ...shape(piece), ...how }));
  const isBar = look.material === "metal" && !sweep && width >= 5 && length > 3 * width;
  const sheen = isBar ? [{ d: lineAlong(piece, 0, width), line: width / 5, shade: SHEEN, fine: true }] : [];
  const isScrewedOn = piece.solid && look.mounted && look.material === "wood";
  const shadow = isScrewedOn ? [{ ...shape(piece), tint: "board-shadow", cast: true, fine: true }] : [];
  const isHub = look.material === "metal" && look.form === "drum" && length >= 18;
  if (isHub) sheen.push({ d: circle(0.24 * length), line: length / 10, shade: SHEEN, fine: true });
  return [...shadow, ...body(piece), ...sheen, ...MARKS[look.marks](piece)];
}

/** @type {WeakMap<Look, {piece: Piece, coats: Coat[]}>} A piece keeps its look as it moves. */
const known = new WeakMap();

/** The same array for as long as the piece keeps its size. @param {Piece} piece */
export function coatsOf(piece) {
  const last = known.get(piece.look);
  const { length, width, sweep, rounding } = last?.piece ?? {};
  if (last && length === piece.length && width === piece.width && sweep === piece.sweep && rounding === piece.rounding)
    return last.coats;
  const coats = workOut(piece);
  known.set(piece.look, { piece, coats });
  return coats;
}

/**
 * What to paint, in order. The rims of a layer go first, so that planks which overlap make one track.
 * @param {Piece[]} pieces @returns {{piece: Piece, coats: Coat[]}[]}
 */
export function inPaintingOrder(pieces) {
  /** @type {{piece: Piece, coats: Coat[]}[][]} The shadows; then the rims and the rest of each layer. */
  const turns = [];
  for (const piece of backToFront(pieces)) {
    const [coats, { layer, edged }] = [coatsOf(piece), piece.look];
    const cast = coats[0].cast ? 1 : 0;
    const shared = coats[cast].rim && !edged ? 1 : 0;
    if (cast) {
      const moved = { ...piece, x: piece.x + SHADOW.x, y: piece.y + SHADOW.y };
      (turns[0] ??= []).push({ piece: moved, coats: [coats[0]] });
    }
    if (shared) (turns[2 * layer + 1] ??= []).push({ piece, coats: [coats[cast]] });
    (turns[2 * layer + 2] ??= []).push({ piece, coats: coats.slice(cast + shared) });
  }
  return turns.flat();
}

/** The boards of the floor, which is no part. @param {BoardSizes} board */
export function floorCoats({ WIDTH, HEIGHT, FLOOR }) {
  const joints = [130, 315, 500, 685, 870].map((x) => stroke(x, FLOOR + 1, x, HEIGHT - 1));
  return /** @type {Coat[]} */ ([
    { d: `M0 ${FLOOR}H${WIDTH}V${HEIGHT}H0Z` },
    { d: stroke(8, FLOOR + 8, WIDTH - 8, FLOOR + 8), line: 1, dash: [70, 31, 24, 52], shade: -0.1, fine: true },
    { d: stroke(30, FLOOR + 14, WIDTH - 8, FLOOR + 14), line: 1, dash: [38, 44, 96, 25], shade: -0.1, fine: true },
    { d: `M0 ${FLOOR}H${WIDTH}v1.5H0Z`, shade: -0.4 },
    { d: joints.join(""), line: 1, shade: -0.3, fine: true },
  ]).map((coat) => ({ ...coat, tint: "floor" }));
}

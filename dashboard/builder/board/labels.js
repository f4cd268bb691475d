// The names of the parts on the board, their launch arrows, and the ties of those that wait for a gate.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { $$, svg } from "#dashboard/ui/utilities/dom.js";
import { fittingsAmong, kindOf, planOf } from "#dashboard/builder/board/blueprints.js";
import {
  between,
  colourOf,
  framePoint,
  middleOf,
  offset,
  piecesOf,
  poseOf,
  radians,
} from "#dashboard/builder/board/shapes.js";
import { bench, BOARD, viewNow } from "#dashboard/builder/board/state.js";

export const LINE_PX = 13;
const PAST_HANDLES_PX = 24;
const PAST_LINE_PX = 19;
const LONGEST_LABEL = 24;
/** With more parts than this in sight, not counting tiles, a name shows only when it is wanted. */
const MOST_NAMED = 10;
const MOST_NUMBERED_TILES = 24;

/** @typedef {(Point & {half: number})[]} Taken The middle and half the width of each text so far. */

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** In the font that board.css gives to labels. @param {string} text @param {DOMRect} stage */
function widthOf(text, stage) {
  ruler.font = `600 ${clamp(stage.width * 0.014, 9, 13)}px system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

/**
 * A text element kept within the stage, or null if it would cover one that is in `taken`.
 * @param {string} text @param {Point} point @param {DOMRect} stage @param {Taken} taken
 */
export function fittedText(text, { x, y }, stage, taken) {
  const half = widthOf(text, stage) / 2 + 2;
  if (x < 0 || x > stage.width || y < -2 * LINE_PX || y > stage.height + 2 * LINE_PX) return null;
  const place = {
    x: clamp(x, half + 8, stage.width - half - 8),
    y: clamp(y, LINE_PX + 2, stage.height - LINE_PX),
  };
  /** @param {Taken[number]} other */
  const covers = (other) =>
    Math.abs(other.x - place.x) < other.half + half && Math.abs(other.y - place.y) < LINE_PX - 1;
  if (taken.some(covers)) return null;
  taken.push({ ...place, half });
  return svg("text", place, text);
}

/** Roughly, for other words to keep clear of. Asking for the true ones would lay the page out in every frame. @returns {Box[]} */
export const labelBoxes = () =>
  $$("#labels text").map((text) => {
    const [x, y] = ["x", "y"].map((name) => Number(text.getAttribute(name)));
    const half = 3.75 * text.textContent.length;
    return { left: x - half, right: x + half, top: y - 6, bottom: y + 6 };
  });

/** @param {Point[]} points */
export const screenText = (points) =>
  points
    .map((point) => viewNow().toScreen(point))
    .map(({ x, y }) => `${x},${y}`)
    .join(" ");

/**
 * It grows with the launch speed. With none, it shows only what the selected thing's rotation handle aims.
 * @param {Thing} thing
 */
export function launchArrow(thing) {
  const { launch, dials } = planOf(thing).handles;
  if (!launch || !(launch.speed > 0 || (thing.id === bench.selected && dials[0].field === "direction"))) return null;
  const direction = radians(launch.direction);
  const [tail, tip] = [3, 26 + launch.speed / 15].map((beyond) => offset(thing, direction, launch.clear + beyond));
  const head = [offset(tip, direction, -9, -6), tip, offset(tip, direction, -9, 6)];
  const d = `M${screenText([tail, tip])}M${screenText(head)}`;
  return svg("path", { class: launch.speed ? "launch" : "launch still", d, stroke: `var(--${colourOf(thing)})` });
}

/**
 * Faint lines from a gate to all that wait for it. Each goes to the nearest that is tied already, so few are long.
 * @param {Thing} gate @param {Thing[]} things
 */
export function ties(gate, things) {
  const waiting = things.filter((thing) => thing.waits_for === gate.id);
  if (waiting.length === 0) return null;
  /** @type {Map<Point, Point>} */
  const loose = new Map(waiting.map((thing) => [framePoint(thing, planOf(thing).handles.hold), gate]));
  let d = "";
  while (loose.size) {
    const [from, to] = [...loose].reduce((best, pair) => (between(...pair) < between(...best) ? pair : best));
    d += `M${screenText([from, to])}`;
    loose.delete(from);
    for (const [point, nearest] of loose) if (between(point, from) < between(point, nearest)) loose.set(point, from);
  }
  const chosen = [gate, ...waiting].some(({ id }) => bench.selection.includes(id));
  return svg("path", { class: chosen ? "tie chosen" : "tie", d });
}

/**
 * Labels for those of `things` that have room. Those whose ids are `wanted` come first; on a full board there are no
 * others but for what only watches. Whatever has left its starting place is named where `poses` has it, or not at all.
 * @param {Thing[]} things
 * @param {{wanted: (string | null)[], poses: Poses | null, stage: DOMRect, taken: Taken}} options
 */
export function labelNodes(things, { wanted, poses, stage, taken }) {
  const [{ scene, run }, view] = [bench, viewNow()];
  const [captions, tiles] = [new Map(scene.captions), new Set(scene.tiles)];
  /** @param {Point} point */
  const inSight = ({ x, y }) => x >= 0 && x <= stage.width && y >= 0 && y <= stage.height;
  const seen = scene.things.filter((thing) => kindOf(thing).labelled && inSight(view.toScreen(thing)));
  const seenTiles = seen.filter(({ id }) => tiles.has(id)).length;
  const roomy = seen.length - seenTiles <= MOST_NAMED;
  const roams = new Set(run?.tracks.filter(({ free }) => free).map(({ id }) => id));
  for (const thing of run ? things : []) if (planOf(thing).anchors.some(({ on }) => on)) roams.add(thing.id);
  const fittings = fittingsAmong(roomy ? scene.things : []);
  /** @param {Thing} thing */
  function rank(thing) {
    if (wanted.includes(thing.id)) return roams.has(thing.id) && !poses ? null : 0;
    if (roams.has(thing.id) || fittings.has(thing.id) || !kindOf(thing).labelled) return null;
    if (tiles.has(thing.id)) return roomy && seenTiles <= MOST_NUMBERED_TILES ? 2 : null;
    return roomy || !piecesOf(thing).some(({ solid }) => solid) ? 1 : null;
  }
  const [begun, cramped] = [new Set(), new Set()];
  /** @param {Thing} thing */
  function label(thing) {
    const { label: at, label_below: below } = planOf(thing).handles;
    const [start, now] = [framePoint(thing, at), poseOf(thing, poses, things)];
    const line = planOf(thing).route && middleOf(thing, poses, things);
    const point = line ?? offset(start, 0, now.x - thing.x, now.y - thing.y);
    const { x, y } = view.toScreen({ x: point.x, y: Math.min(point.y, BOARD.FLOOR) });
    const name = tiles.has(thing.id) && rank(thing) === 0 ? thing.label : (captions.get(thing.id) ?? "");
    const short = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL)}…` : name;
    const clear = thing.id === bench.selected ? PAST_HANDLES_PX : 11;
    // Beside a rope or coil, whichever way it runs.
    const aside = line ? Math.abs(Math.sin(line.angle)) * (widthOf(short, stage) / 2 + LINE_PX) : 0;
    const place = { x: x + aside, y: y + (line ? -PAST_LINE_PX : below ? clear : -clear) };
    const row = `${thing.type} ${place.y}`;
    const whole = !cramped.has(row) && fittedText(short, place, stage, taken);
    if (whole) begun.add(row);
    if (whole || !begun.has(row)) return whole;
    // Like things side by side read "Pendulum 1  2  3".
    cramped.add(row);
    const number = / (\d+)$/.exec(short)?.[1];
    return number && fittedText(number, place, stage, taken);
  }
  return things
    .filter((thing) => captions.has(thing.id) && rank(thing) !== null)
    .sort((one, other) => Number(rank(one)) - Number(rank(other)))
    .flatMap((thing) => label(thing) || []);
}

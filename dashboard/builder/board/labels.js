// The names of the parts on the board, their launch arrows, and the ties of those that wait for a gate.
import { svg } from "#dashboard/ui/utilities/dom.js";
import { fittingsAmong, kindOf, planOf } from "#dashboard/builder/board/blueprints.js";
import { boxesBetween } from "#dashboard/builder/board/label-space.js";
import { placeName, shortened, usualPlace } from "#dashboard/builder/board/name-places.js";
import { between, colourOf, framePoint, offset, piecesOf, radians } from "#dashboard/builder/board/shapes.js";
import { bench, viewNow } from "#dashboard/builder/board/state.js";

/** @import {LabelSpace} from "#dashboard/builder/board/label-space.js" */
/** @typedef {{space: LabelSpace, room: Pair, letter: number}} Writing `letter` is the font's size. */

const PAST_HANDLES_PX = 17;
/** With more parts than this in sight, not counting tiles, a name shows only when it is wanted. */
const MOST_NAMED = 10;
const MOST_NUMBERED_TILES = 24;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** In the font that board.css gives to labels. @param {string} text @param {number} letter @returns {Pair} */
export function sizeOf(text, letter) {
  const font = `600 ${letter}px system-ui, sans-serif`;
  if (ruler.font !== font) ruler.font = font;
  return [ruler.measureText(text).width + 4, letter + 1];
}

/** @param {string} text @param {Box} box @param {[Point, Point] | null} leader */
export const textNodes = (text, { left, top, right, bottom }, leader) => [
  ...(leader ? [svg("path", { class: "leader", d: `M${leader.map(({ x, y }) => `${x},${y}`).join("L")}` })] : []),
  svg("text", { x: (left + right) / 2, y: (top + bottom) / 2 }, text),
];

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
function launchOf(thing) {
  const { launch, dials } = planOf(thing).handles;
  if (!launch || !(launch.speed > 0 || (thing.id === bench.selected && dials[0].field === "direction"))) return null;
  const direction = radians(launch.direction);
  const [tail, tip] = [3, 26 + launch.speed / 15].map((beyond) => offset(thing, direction, launch.clear + beyond));
  return { tail, tip, direction, speed: launch.speed };
}

/** @param {Thing} thing */
export function launchArrow(thing) {
  const launch = launchOf(thing);
  if (!launch) return null;
  const { tail, tip, direction } = launch;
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
 * others but for what only watches or has a name of its own. Whatever has left its starting place is named where `poses` has it, or not at all.
 * @param {Thing[]} things
 * @param {(string | null)[]} wanted @param {Poses | null} poses @param {Writing} writing
 */
export function labelNodes(things, wanted, poses, { space, room, letter }) {
  const [{ scene, run }, view] = [bench, viewNow()];
  const [captions, tiles, named] = [new Map(scene.captions), new Set(scene.tiles), new Set(scene.named)];
  /** @param {Point} point */
  const inSight = ({ x, y }) => x >= 0 && x <= room[0] && y >= -2 * letter && y <= room[1] + 2 * letter;
  const seen = scene.things.filter((thing) => kindOf(thing).labelled && inSight(view.toScreen(thing)));
  const seenTiles = seen.filter(({ id }) => tiles.has(id)).length;
  const roomy = seen.length - seenTiles <= MOST_NAMED;
  const roams = new Set(run?.tracks.filter(({ free }) => free).map(({ id }) => id));
  for (const thing of run ? things : []) if (planOf(thing).anchors.some(({ on }) => on)) roams.add(thing.id);
  const fittings = fittingsAmong(roomy ? scene.things : []);
  /** @param {Thing} thing */
  function rank(thing) {
    if (wanted.includes(thing.id)) return roams.has(thing.id) && !poses ? null : 0;
    if (named.has(thing.id)) return roams.has(thing.id) && !poses ? null : 0.5;
    if (roams.has(thing.id) || fittings.has(thing.id) || !kindOf(thing).labelled) return null;
    if (tiles.has(thing.id)) return roomy && seenTiles <= MOST_NUMBERED_TILES ? 2 : null;
    return roomy || !piecesOf(thing).some(({ solid }) => solid) ? 1 : null;
  }
  for (const launch of things.flatMap((thing) => launchOf(thing) ?? [])) {
    space.avoided.push(...boxesBetween(view.toScreen(launch.tail), view.toScreen(launch.tip)));
  }
  const [begun, cramped, shown] = [new Set(), new Set(), { things, poses, toScreen: view.toScreen }];
  /** @param {Thing} thing */
  function label(thing) {
    const usual = view.toScreen(usualPlace(thing, shown).at);
    if (!inSight(usual)) return null;
    const needed = rank(thing) === 0;
    const name = shortened(tiles.has(thing.id) && needed ? thing.label : (captions.get(thing.id) ?? ""));
    /** @param {string} text @param {boolean} stays */
    function written(text, stays) {
      const gap = thing.id === bench.selected ? PAST_HANDLES_PX : undefined;
      const place = placeName(space, thing, sizeOf(text, letter), shown, { gap, needed, stays });
      return place && textNodes(text, place.box, place.leader);
    }
    // Like things side by side read "Pendulum 1  2  3".
    const [, stem, number] = /^(.*) (\d+)$/.exec(name) ?? [];
    const row = `${stem} ${Math.round(usual.y)}`;
    if (needed || !number) return written(name, false);
    if (!begun.has(row)) {
      begun.add(row);
      return written(name, false);
    }
    const whole = !cramped.has(row) && written(name, true);
    if (!whole) cramped.add(row);
    return whole || written(number, false);
  }
  return things
    .filter((thing) => captions.has(thing.id) && rank(thing) !== null)
    .sort((one, other) => Number(rank(one)) - Number(rank(other)))
    .flatMap((thing) => label(thing) || []);
}

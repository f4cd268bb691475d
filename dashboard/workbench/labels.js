// The names of the parts on the board, their launch arrows, and the ties of those that wait for a gate.
import { clamp } from "../shell/clamp.js";
import { svg } from "../shell/dom.js";
import { planOf } from "./blueprints.js";
import { colourOf, framePoint, offset, piecesOf, radians } from "./shapes.js";
import { bench, BOARD } from "./state.js";

export const LINE_PX = 13;
const LONGEST_LABEL = 24;
/** With more parts than this, not counting tiles, a name shows only when it is wanted. */
const MOST_NAMED = 10;
const MOST_NUMBERED_TILES = 24;

/** A text element kept within the stage, or null if it would cover one that is in `taken`. */
export function fittedText(text, { x, y }, stage, taken) {
  const half = text.length * (stage.width < 600 ? 2.8 : 3.7) + 1;
  if (x < 0 || x > stage.width || y < -2 * LINE_PX || y > stage.height + 2 * LINE_PX) return null;
  const place = {
    x: clamp(x, half + 8, stage.width - half - 8),
    y: clamp(y, LINE_PX + 2, stage.height - LINE_PX),
  };
  const covers = (other) =>
    Math.abs(other.x - place.x) < other.half + half && Math.abs(other.y - place.y) < LINE_PX - 1;
  if (taken.some(covers)) return null;
  taken.push({ ...place, half });
  return svg("text", place, text);
}

export const screenText = (points) =>
  points
    .map((point) => bench.view.toScreen(point))
    .map(({ x, y }) => `${x},${y}`)
    .join(" ");

/** It grows with the launch speed. With none, it shows only what the selected thing's rotation handle aims. */
export function launchArrow(thing) {
  const { launch, dials } = planOf(thing).handles;
  if (!launch || !(launch.speed > 0 || (thing.id === bench.selected && dials[0].field === "direction"))) return null;
  const direction = radians(launch.direction);
  const [tail, tip] = [3, 26 + launch.speed / 15].map((beyond) => offset(thing, direction, launch.clear + beyond));
  const head = [offset(tip, direction, -9, -6), tip, offset(tip, direction, -9, 6)];
  const d = `M${screenText([tail, tip])}M${screenText(head)}`;
  return svg("path", { class: launch.speed ? "launch" : "launch still", d, stroke: `var(--${colourOf(thing)})` });
}

/** A faint line from a thing that waits to its gate. */
export function tie(thing, things) {
  const gate = things.find(({ id }) => id === thing.waits_for);
  if (!gate) return null;
  const chosen = [thing.id, gate.id].some((id) => bench.selection.includes(id));
  const points = screenText([framePoint(thing, planOf(thing).handles.hold), gate]);
  return svg("polyline", { class: chosen ? "tie chosen" : "tie", points });
}

/**
 * Labels for those of `things` that have room. Those whose ids are `wanted` come first; on a full board there are no
 * others but for what only watches. Whatever has left its starting place is named where `poses` has it, or not at all.
 */
export function labelNodes(things, { wanted, poses, stage, taken }) {
  const { scene, run, view } = bench;
  const [captions, tiles] = [new Map(scene.captions), new Set(scene.tiles)];
  const roomy = scene.things.length - tiles.size <= MOST_NAMED;
  const roams = new Set(run?.tracks.filter(({ free }) => free).map(({ id }) => id));
  function rank(thing) {
    if (wanted.includes(thing.id)) return roams.has(thing.id) && !poses ? null : 0;
    if (roams.has(thing.id)) return null;
    if (tiles.has(thing.id)) return roomy && tiles.size <= MOST_NUMBERED_TILES ? 2 : null;
    return roomy || !piecesOf(thing).some(({ solid }) => solid) ? 1 : null;
  }
  function label(thing) {
    const { label: at, label_below: below } = planOf(thing).handles;
    const { x: roamedX = thing.x, y: roamedY = thing.y } = (roams.has(thing.id) && poses.get(thing.id)) || {};
    const start = framePoint(thing, at);
    const point = { x: start.x + roamedX - thing.x, y: Math.min(start.y + roamedY - thing.y, BOARD.FLOOR) };
    const { x, y } = view.toScreen(point);
    const name = tiles.has(thing.id) && rank(thing) === 0 ? thing.label : captions.get(thing.id);
    const short = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL)}…` : name;
    return fittedText(short, { x, y: y + (below ? 12 : -10) }, stage, taken);
  }
  return things
    .filter((thing) => captions.has(thing.id) && rank(thing) !== null)
    .sort((one, other) => rank(one) - rank(other))
    .map(label)
    .filter(Boolean);
}

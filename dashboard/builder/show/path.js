// The path of a view that keeps the action in sight: close, smooth, and looking ahead. Pure.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { boxAround } from "#dashboard/builder/board/shapes.js";

/** Boxes in each second. */
export const RATE = 20;
/** In px of the board. */
const LEAST = { width: 420, height: 250 };
const ROOM_PX = 45;
/** How many seconds before and after a moment each step of the smoothing looks. */
const REACH_S = { middle: 0.9, size: 0.7, edges: 0.6 };
/** The view is centred on where the action will be this much later. */
const LEAD_S = 0.2;
const EDGES = /** @type {const} */ (["left", "right", "top", "bottom"]);
const SHORTEST_SHOT_S = 2;
/** No later box than this has a bearing on the view. */
export const LOOK_AHEAD_S = LEAD_S + REACH_S.middle + 2 * REACH_S.size + 2 * REACH_S.edges;

/** @param {Box} box */
const widthOf = ({ left, right }) => right - left;
/** @param {Box} box */
const heightOf = ({ top, bottom }) => bottom - top;

/** @param {Box[]} boxes */
export const boxAroundAll = (boxes) =>
  boxAround(
    boxes.flatMap(({ left, top, right, bottom }) => [
      { x: left, y: top },
      { x: right, y: bottom },
    ]),
  );

/**
 * The smallest box of a shape that holds another. It grows towards where `bounds` has room, and past them evenly.
 * @param {Box} box @param {number} shape Its width over its height. @param {Box} bounds @returns {Box}
 */
export function shaped(box, shape, bounds = box) {
  const width = Math.max(widthOf(box), shape * heightOf(box));
  /** @param {"left" | "top"} low @param {"right" | "bottom"} high @param {number} size */
  function start(low, high, size) {
    const [before, after, extra] = [
      box[low] - bounds[low],
      bounds[high] - box[high],
      Math.max(size - box[high] + box[low], 0),
    ];
    const room = before + after;
    return box[low] - (extra < room ? (extra * before) / room : before + (extra - room) / 2);
  }
  const [left, top] = [start("left", "right", width), start("top", "bottom", width / shape)];
  return { left, top, right: left + width, bottom: top + width / shape };
}

/** Each value with its neighbours. The first and last stand for all beyond them. @param {number[]} values @param {number} reach */
const neighbours = (values, reach) =>
  values.map((_, at) =>
    Array.from({ length: 2 * reach + 1 }, (_, step) => values[clamp(at + step - reach, 0, values.length - 1)]),
  );

/** @param {number[]} values @param {number} seconds */
function smoothed(values, seconds) {
  const reach = Math.round(seconds * RATE);
  const weight = (/** @type {number} */ step) => (1 - Math.cos((Math.PI * (step + 1)) / (reach + 1))) / (2 * reach + 2);
  return neighbours(values, reach).map((near) => near.reduce((sum, value, step) => sum + value * weight(step), 0));
}

/**
 * The most or the least nearby. Smoothing that over no more seconds cannot bring it back past any value.
 * @param {number[]} values @param {number} seconds @param {typeof Math.max} pick
 */
const widened = (values, seconds, pick) => neighbours(values, Math.round(seconds * RATE)).map((near) => pick(...near));

/** A quadratic B-spline, so that the speed has no steps. @param {number[]} values @param {number} time */
function valueAt(values, time) {
  const nearest = Math.round(time * RATE);
  const past = time * RATE - nearest;
  const [earlier, at, after] = [-1, 0, 1].map((step) => values[clamp(nearest + step, 0, values.length - 1)]);
  const before = nearest ? earlier : 2 * at - after; // It is already moving at the start.
  return at + ((before - at) * (0.5 - past) ** 2 + (after - at) * (0.5 + past) ** 2) / 2;
}

/**
 * Across or down: where the action lies, a steady middle, and the size of a view there that holds it.
 * @param {Box[]} boxes @param {Box} bounds @param {"left" | "top"} low @param {"right" | "bottom"} high
 */
function along(boxes, bounds, low, high) {
  const [least, most] = [bounds[low], bounds[high]];
  const lows = boxes.map((box) => clamp(box[low] - ROOM_PX, least, most));
  const highs = boxes.map((box) => clamp(box[high] + ROOM_PX, least, most));
  const ahead = boxes.map((_, at) => Math.min(at + LEAD_S * RATE, boxes.length - 1));
  const middles = smoothed(
    ahead.map((at) => (lows[at] + highs[at]) / 2),
    REACH_S.middle,
  );
  return {
    needs: middles.map((middle, at) => Math.min(2 * Math.max(middle - lows[at], highs[at] - middle), most - least)),
    /** The two edges of a view of these sizes, with room for smoothing them. @param {number[]} sizes */
    edges(sizes) {
      const spans = sizes.map((size) => Math.min(size, most - least));
      const starts = spans.map((span, at) => clamp(middles[at] - span / 2, least, most - span));
      /** @param {number[]} wanted @param {number[]} action @param {typeof Math.max} pick */
      const edge = (wanted, action, pick) =>
        widened(action, REACH_S.edges + 1 / RATE, pick).map((value, at) => pick(value, wanted[at]));
      const ends = starts.map((start, at) => start + spans[at]);
      return [edge(starts, lows, Math.min), edge(ends, highs, Math.max)];
    },
  };
}

/**
 * For each time, a view that holds as much of that time's box as lies within `bounds`.
 * @param {Box[]} boxes One for each 1/RATE s. @param {Box} bounds
 * @param {number} shape The picture's width over its height, which the view has too.
 * @returns {(time: number) => Box}
 */
export function pathOver(boxes, bounds, shape = LEAST.width / LEAST.height) {
  const [across, down] = [along(boxes, bounds, "left", "right"), along(boxes, bounds, "top", "bottom")];
  const needs = across.needs.map((width, at) =>
    Math.max(width, LEAST.width, shape * Math.max(down.needs[at], LEAST.height)),
  );
  const widths = smoothed(widened(needs, REACH_S.size, Math.max), REACH_S.size);
  const [[lefts, rights], [tops, bottoms]] = [across.edges(widths), down.edges(widths.map((width) => width / shape))];
  const views = lefts.map((left, at) =>
    shaped({ left, right: rights[at], top: tops[at], bottom: bottoms[at] }, shape, bounds),
  );
  const edges = EDGES.map((edge) =>
    smoothed(
      views.map((view) => view[edge]),
      REACH_S.edges,
    ),
  );
  return (time) => {
    const [left, right, top, bottom] = edges.map((values) => valueAt(values, time));
    return { left, top, right, bottom };
  };
}

/**
 * The same for someone who wants less motion: a view that stands still, and cuts when the action leaves it.
 * @param {Box[]} boxes One for each 1/RATE s. @param {Box} bounds @param {number} [shape]
 * @returns {(time: number) => Box}
 */
export function cutsOver(boxes, bounds, shape) {
  /** @type {Box[]} */
  const shots = [];
  while (shots.length < boxes.length) {
    const from = shots.length;
    let to = from + SHORTEST_SHOT_S * RATE;
    let held = boxAroundAll(boxes.slice(from, to));
    const [width, height] = [Math.max(widthOf(held), LEAST.width), Math.max(heightOf(held), LEAST.height)];
    for (; to < boxes.length; to++) {
      const wider = boxAroundAll([held, boxes[to]]);
      if (widthOf(wider) > width || heightOf(wider) > height) break;
      held = wider;
    }
    shots.length = Math.min(to, boxes.length);
    shots.fill(pathOver([held], bounds, shape)(0), from);
  }
  return (time) => shots[clamp(Math.round(time * RATE), 0, shots.length - 1)];
}

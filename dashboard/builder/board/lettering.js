// The words that are on the board now, so that each kind keeps clear of those before it.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { createStore } from "#dashboard/ui/utilities/store.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { labelSpace } from "#dashboard/builder/board/label-space.js";
import { movingPieces, scenery } from "#dashboard/builder/board/shapes.js";
import { bench, BOARD, shownThings, viewNow } from "#dashboard/builder/board/state.js";

const ORDER = /** @type {const} */ (["names", "tags", "readings", "forces"]);

/** A name under a part that stands on it would seem to be the floor's. */
const FLOOR = /** @type {Piece} */ ({
  ...{ x: BOARD.WIDTH / 2, y: BOARD.HEIGHT, length: BOARD.WIDTH, width: 2 * (BOARD.HEIGHT - BOARD.FLOOR) },
  ...{ angle: 0, rounding: 0, sweep: 0, look: { form: "slab" } },
});

/** @type {Box[]} */
const NONE = [];

/**
 * The boxes of the names and marks, and of the masses and newton meters. Force arrows are painted after the names, which
 * therefore ask where they will be: going by where they last were, a name would jump aside a frame late.
 */
export const lettered = createStore({ names: NONE, tags: NONE, arrows: () => NONE });

/** @type {Map<string, Map<string, number>>} */
const kept = new Map(ORDER.map((kind) => [kind, new Map()]));

/** The height of letters on a stage of some width. @param {number} width */
export const letterPx = (width, least = 9) => clamp(width * 0.014, least, 13) * bench.magnified;

/** While a run plays, a label keeps its side for as long as it can. @param {(typeof ORDER)[number]} kind @param {Pair} room @param {Poses | null} poses */
export function spaceFor(kind, room, poses) {
  const things = shownThings();
  if (!clock.playing) kept.get(kind)?.clear();
  return labelSpace(room, {
    pieces: [...(kind === "names" ? [FLOOR] : []), ...scenery(things, BOARD.FLOOR), ...movingPieces(things, poses)],
    toBoard: (point) => viewNow().toBoard(point),
    taken: [lettered.names, lettered.tags].slice(0, ORDER.indexOf(kind)).flat(),
    kept: kept.get(kind),
  });
}

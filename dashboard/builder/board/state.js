import { dataIn } from "#dashboard/ui/utilities/dom.js";
import { createStore } from "#dashboard/ui/utilities/store.js";
import { fittingsAmong, holdersOf, kindOf, useKinds } from "#dashboard/builder/board/blueprints.js";
import { firstToMove } from "#dashboard/builder/board/samples.js";

/**
 * @type {{
 *   sizes: BoardSizes, kinds: Kinds, fields: Record<string, Fields>, palette: PaletteEntry[],
 *   figures: {board: object, chart: object}, backdrop: Scene, inSi: Record<string, [string, number]>,
 *   ownUnits: Record<string, string>,
 * }} From `constants` in views.py.
 */
export const CONSTANTS = dataIn("#board-constants");
/** The board's fixed sizes, from model/geometry/board.py. */
export const BOARD = CONSTANTS.sizes;
useKinds(CONSTANTS.kinds);

/** The id of a design's own ball. */
export const OWN_BALL = "ball";

export const bench = createStore(
  /** @type {Bench} */ ({
    scene: CONSTANTS.backdrop,
    run: null,
    arrived: Infinity,
    live: false,
    story: null,
    overlays: null,
    ghost: "",
    replay: null,
    forces: null,
    picked: "",
    editor: "",
    units: "metres",
    things: CONSTANTS.backdrop.things,
    preview: null,
    selection: [],
    selected: null,
    hovered: null,
    followed: null,
    view: null,
    camera: 0,
    magnified: 1,
    roomBelow: 0,
  }),
);

/** @param {string | null | undefined} id */
export const findThing = (id) => bench.things.find((thing) => thing.id === id);

/** A thing that is known to be there. @param {string | null} id */
export const thingOf = (id) => /** @type {Thing} */ (findThing(id));

/** The view, for what can only happen once there is one. */
export const viewNow = () => /** @type {View} */ (bench.view);

/** Some things, with `changed` in place of those with the same ids. @param {Thing[]} things @param {Thing[] | null} changed */
export const withChanged = (things, changed) =>
  changed?.length ? [...new Map([...things, ...changed].map((thing) => [thing.id, thing])).values()] : things;

let shown = { things: bench.things, preview: bench.preview, all: bench.things };

/** The things to draw. The same array until they change. */
export function shownThings() {
  const { things, preview } = bench;
  if (things !== shown.things || preview !== shown.preview)
    shown = { things, preview, all: withChanged(things, preview) };
  return shown.all;
}

/** Whether what is drawn is not the scene, so that its run and its warnings do not apply. */
export const isChanging = () => bench.preview !== null || bench.things !== bench.scene.things;

export const cameraMoved = () => bench.set({ camera: bench.camera + 1 });

/** @param {string[]} ids */
export function selecting(ids) {
  const same = ids.length === bench.selection.length && ids.every((id, index) => id === bench.selection[index]);
  return { selection: same ? bench.selection : ids, selected: ids.length === 1 ? ids[0] : null };
}

/** @param {string[]} ids */
export const select = (ids) => bench.set(selecting(ids));

bench.watch(["scene", "run", "arrived", "selected"], ({ scene, run, selected }) => {
  const movable = scene.things.filter((thing) => kindOf(thing).motion).map(({ id }) => id);
  const thing = scene.things.find(({ id }) => id === selected);
  const near = [selected, ...(thing ? holdersOf(thing) : []), fittingsAmong(scene.things).get(OWN_BALL), OWN_BALL];
  const chosen = thing && kindOf(thing).pulls ? selected : near.find((id) => id && movable.includes(id));
  bench.set({ followed: chosen ?? (run && firstToMove(run)) ?? movable[0] ?? null });
});

import { dataIn } from "#dashboard/shell/dom.js";
import { createStore } from "#dashboard/shell/store.js";
import { kindOf, useKinds } from "#dashboard/board/blueprints.js";
import { firstToMove } from "#dashboard/board/samples.js";

export const CONSTANTS = dataIn("#board-constants");
/** The board's fixed sizes, from model/board.py. */
export const BOARD = CONSTANTS.sizes;
useKinds(CONSTANTS.kinds);

/** The id of a design's own ball. */
export const OWN_BALL = "ball";

export const bench = createStore({
  /**
   * The starting design as the server has it: `{name, gravity, things, starter, lineage, rows, …}`.
   * Its `machine` is equal for designs that differ only in how a run ends.
   */
  scene: null,
  /** The scene's run (see playback.py), or null if it has not been run. */
  run: null,
  /** False while the scene is only a backdrop, because it is not yet known who is here. */
  live: false,
  /** These are the Params of the same names in views.py. */
  story: null,
  overlays: null,
  ghost: "",
  picked: "",
  editor: "",
  /** Things that a gesture in progress draws in place of those with the same id, or beside them. */
  preview: null,
  /** The ids of all that is selected, and the id if that is one thing. `select` sets both. */
  selection: [],
  selected: null,
  /** The id of the thing under the mouse. */
  hovered: null,
  /** The id of the thing that the charts, the trail and the exact readouts are about. */
  followed: null,
  /** The 2D or 3D view that is showing. `camera` counts the changes of its mapping to the screen. */
  view: null,
  camera: 0,
});

export const findThing = (id) => bench.scene?.things.find((thing) => thing.id === id);

/** The things to draw. */
export function shownThings() {
  if (!bench.preview) return bench.scene?.things ?? [];
  return [...new Map([...bench.scene.things, ...bench.preview].map((thing) => [thing.id, thing])).values()];
}

export const cameraMoved = () => bench.set({ camera: bench.camera + 1 });

export function selecting(ids) {
  const same = ids.length === bench.selection.length && ids.every((id, index) => id === bench.selection[index]);
  return { selection: same ? bench.selection : ids, selected: ids.length === 1 ? ids[0] : null };
}

export const select = (ids) => bench.set(selecting(ids));

bench.watch(["scene", "run", "selected"], ({ scene, run, selected }) => {
  const movable = scene?.things.filter((thing) => kindOf(thing).motion).map(({ id }) => id) ?? [];
  const chosen = [selected, OWN_BALL].find((id) => movable.includes(id));
  bench.set({ followed: chosen ?? (run && firstToMove(run)) ?? movable[0] ?? null });
});

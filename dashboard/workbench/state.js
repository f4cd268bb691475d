import { $ } from "../shell/dom.js";
import { onTold } from "../shell/server.js";
import { createStore } from "../shell/store.js";

/** The board's fixed sizes, from model/board.py. */
export const BOARD = JSON.parse($("#board-sizes").textContent);

export const bench = createStore({
  /** The starting design as the server has it: `{name, gravity, things, build, starter, lineage, rows, …}`. */
  scene: null,
  /** The scene's run (see playback.py), or null if it has not been run. */
  run: null,
  /** Things that a gesture in progress draws in place of those with the same id, or beside them. */
  preview: null,
  /** The id of the selected thing. */
  selected: null,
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

onTold("workbench.scene", (scene) => {
  const stays = scene.lineage === bench.scene?.lineage && scene.things.some(({ id }) => id === bench.selected);
  bench.set({ scene, run: null, selected: stays ? bench.selected : null });
});

// What features draw over the board (in either view) and on the charts. Colours are token names from tokens.css.
import { createStore } from "#dashboard/ui/utilities/store.js";

/** @typedef {{trails: Trail[], marks: Mark[]}} Layer */

export const layers = createStore(/** @type {Layer} */ ({ trails: [], marks: [] }));

/** @type {Map<string, Layer>} */
const byOwner = new Map();

/** Replace all that `owner` shows. @param {string} owner @param {Partial<Layer>} layer */
export function setLayer(owner, { trails = [], marks = [] } = {}) {
  byOwner.set(owner, { trails, marks });
  const all = [...byOwner.values()];
  layers.set({ trails: all.flatMap((layer) => layer.trails), marks: all.flatMap((layer) => layer.marks) });
}

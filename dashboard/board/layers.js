// What features draw over the board (in either view) and on the charts. Colours are token names from tokens.css.
import { createStore } from "#dashboard/shell/store.js";

export const layers = createStore({ trails: [], marks: [] });

const byOwner = new Map();

/**
 * Replace all that `owner` shows.
 *
 * A trail is some columns of `seriesOf`, with `{colour, dash?, width?, alpha?, radius?, whole?, charted?, label?}`. With
 * x and y it is on the board: up to the playhead or, if `whole`, all at once, and with a ghost ball of any `radius`.
 * Unless `charted` is false it is on each chart whose quantity it has, where hovering shows its `label`.
 *
 * A mark is `{x, y, text?, to?, from?, time?, kind?, colour?}`: a ring at x, y or a measuring line from there `to` another
 * `{x, y}`. It shows once the playhead reaches `from`, `time` marks the charts too, and `kind` is a CSS class.
 */
export function setLayer(owner, { trails = [], marks = [] } = {}) {
  byOwner.set(owner, { trails, marks });
  const all = [...byOwner.values()];
  layers.set({ trails: all.flatMap((layer) => layer.trails), marks: all.flatMap((layer) => layer.marks) });
}

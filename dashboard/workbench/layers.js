// What features draw over the board (in either view) and on the charts. Colours are token names from tokens.css.
import { createStore } from "../shell/store.js";

export const layers = createStore({ trails: [], marks: [] });

const byOwner = new Map();

/**
 * Replace all that `owner` shows.
 *
 * A trail is `{t, x, y, colour, dash?, width?, alpha?, radius?, whole?, speed?, height?, label?}`. It is drawn up to
 * the playhead, or all at once if `whole`. With `radius` it has a ghost ball, and with `speed` and `height` it is on
 * the charts too, where hovering shows its `label`.
 *
 * A mark is `{x, y, text?, to?, from?, time?, kind?}`: a ring at x, y or a measuring line from there `to` another
 * `{x, y}`. It shows once the playhead reaches `from`, `time` marks the charts too, and `kind` is a CSS class.
 */
export function setLayer(owner, { trails = [], marks = [] } = {}) {
  byOwner.set(owner, { trails, marks });
  const all = [...byOwner.values()];
  layers.set({ trails: all.flatMap((layer) => layer.trails), marks: all.flatMap((layer) => layer.marks) });
}

// The five inputs, as typed text, and Python's view of the last good ones. Nothing here is stored.
import { $, $$ } from "#dashboard/shell/dom.js";
import { ask, onConnect, Refusal } from "#dashboard/shell/server.js";
import { createStore } from "#dashboard/shell/store.js";

const PAUSE_MS = 60;
const LONG_PAUSE_MS = 250;

export const START = Object.fromEntries(
  $$("#cart-lab [data-input]").map((row) => [row.dataset.input, $("[type=text]", row).defaultValue]),
);

/** `errors` has a message for each input that was refused. `stale` says why `view` is behind the inputs, if it is. */
export const lab = createStore({ view: null, errors: {}, stale: "" });

let waiting = {};
let sending = null;

/** Whether an input has a newer value than the one in `lab.view`. */
export const isWaiting = (name) => name in waiting;

/** Resolves once every change so far has been answered. */
export const settled = () => sending;

/** Change some inputs. One request is in flight at a time, and the latest value of each input wins. */
export function change(typed) {
  Object.assign(waiting, typed);
  sending ??= sendWaiting().finally(() => (sending = null));
}

async function sendWaiting() {
  do {
    const sent = waiting;
    waiting = {};
    try {
      const view = await ask("carts.collide", { typed: { ...(lab.view?.inputs ?? START), ...sent } });
      const errors = Object.fromEntries(Object.entries(lab.errors).filter(([name]) => !(name in sent)));
      lab.set({ view, errors, stale: "" });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const wrong = error.field in sent;
      if (wrong) delete sent[error.field];
      waiting = { ...sent, ...waiting };
      if (!wrong) return lab.set({ stale: `${error.message} These results are for your earlier values.` });
      lab.set({ errors: { ...lab.errors, [error.field]: error.message } });
    }
  } while (Object.keys(waiting).length > 0 || !lab.view || lab.stale);
}

export const openLab = () => onConnect(() => change({}));

/** Follow the view with drawing that would hold up a quick drag: at each pause, a longer one if `node` is unseen. */
export function drawAtPauses(node, draw) {
  let [seen, timer] = [false, 0];
  new IntersectionObserver((entries) => (seen = entries.at(-1).isIntersecting)).observe(node);
  lab.watch(["view"], ({ view }) => {
    clearTimeout(timer);
    if (view) timer = setTimeout(draw, seen ? PAUSE_MS : LONG_PAUSE_MS, view);
  });
}

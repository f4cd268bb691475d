// No pointer, keyboard or screen reader reaches outside a modal dialog, so what floats over the page moves into it.

/** @type {HTMLDialogElement[]} In the order of opening. */
let opened = [];
/** @type {Map<HTMLElement, (() => void) | undefined>} */
const floating = new Map();

/** The one that is over all else, if one is open. */
export const topDialog = () => opened.filter(({ open, isConnected }) => open && isConnected).at(-1);

function place() {
  const holder = topDialog() ?? document.body;
  for (const [node, onMove] of floating) {
    if (node.parentElement === holder) continue;
    holder.append(node);
    onMove?.();
  }
}

/** Keep an element in the top dialog, or in the body while there is none. @param {HTMLElement} node @param {() => void} [onMove] */
export function keepInReach(node, onMove) {
  node.dataset.floats = "";
  floating.set(node, onMove);
  place();
}

export function startTopDialog() {
  new MutationObserver((changes) => {
    for (const { target } of changes) {
      if (target instanceof HTMLDialogElement) opened = [...opened.filter((it) => it.open && it !== target), target];
    }
    place();
  }).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  addEventListener("painted", place); // A view may have taken its dialog away.
}

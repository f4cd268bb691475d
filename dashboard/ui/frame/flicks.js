// Chromium takes a quick drag for a fling even where nothing scrolls, and spends the next tap on stopping it.

/** A tap may slip this far, and must still click. */
const SLIP_PX = 12;

let start = { x: 0, y: 0 };

/** @param {Event} event */
function preventFling(event) {
  const { clientX, clientY } = /** @type {TouchEvent} */ (event).changedTouches[0];
  if (event.cancelable && Math.hypot(clientX - start.x, clientY - start.y) > SLIP_PX) event.preventDefault();
}

/** @param {PointerEvent} event */
function follow(event) {
  const path = event.composedPath().filter((node) => node instanceof Element);
  if (event.pointerType !== "touch" || !path.some((node) => getComputedStyle(node).touchAction === "none")) return;
  start = { x: event.clientX, y: event.clientY };
  // A touch's events go to the element that it began on, even if that has been drawn afresh since.
  path[0].addEventListener("touchmove", preventFling, { passive: false });
}

addEventListener("pointerdown", follow, true);

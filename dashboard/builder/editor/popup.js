import { reached } from "#dashboard/ui/utilities/dom.js";

const MARGIN_PX = 6;

/**
 * Let a popup be dragged by its handle, and keep it inside its parent whatever the size of either.
 * @param {HTMLElement} popup
 * @param {HTMLElement} handle
 */
export function makeMovable(popup, handle) {
  const parent = /** @type {HTMLElement} */ (popup.parentElement);
  let wanted = { x: 0, y: 0 };
  /** @type {{x: number, y: number} | null} */
  let grip = null;

  function place() {
    /** @param {number} value @param {number} room */
    const held = (value, room) => `${Math.max(Math.min(value, room - MARGIN_PX), MARGIN_PX)}px`;
    popup.style.left = held(wanted.x, parent.clientWidth - popup.offsetWidth);
    popup.style.top = held(wanted.y, parent.clientHeight - popup.offsetHeight);
  }

  handle.addEventListener("pointerdown", (event) => {
    if (reached(event, "button")) return;
    handle.setPointerCapture(event.pointerId);
    grip = { x: event.clientX - popup.offsetLeft, y: event.clientY - popup.offsetTop };
  });
  handle.addEventListener("pointermove", (event) => {
    if (!grip) return;
    wanted = { x: event.clientX - grip.x, y: event.clientY - grip.y };
    place();
  });
  handle.addEventListener("lostpointercapture", () => (grip = null));
  const sizes = new ResizeObserver(place);
  sizes.observe(parent);
  sizes.observe(popup);

  return {
    /** @param {"left" | "right"} side */
    goToSide(side) {
      wanted = { x: side === "left" ? 0 : Infinity, y: 0 };
      place();
    },
  };
}

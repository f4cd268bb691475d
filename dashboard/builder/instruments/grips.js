// A round handle over the board, which a pointer drags and the keys step.
import { $, el } from "#dashboard/ui/utilities/dom.js";
import { viewNow } from "#dashboard/builder/board/state.js";

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SLOP_PX = 3;

/**
 * Returns a function that puts it at a point of the board, or hides it.
 * @param {string} instrument
 * @param {string} name
 * @param {{drag(to: Point): void, step(way: Pair, finely: boolean): void, enter?(): void}} act
 */
export function createGrip(instrument, name, act) {
  const layer = $("#instrument-layer");
  const help = act.enter && "grip-help";
  const about = { class: "grip", tabindex: 0, role: "application", "aria-label": name, "aria-describedby": help };
  const node = layer.appendChild(el("span", { ...about, "data-of": instrument, hidden: true }));
  let shown = { x: 0, y: 0 };
  /** Where it and the pointer were when it was taken, so that it does not jump under a finger. @type {Point[] | null} */
  let taken = null;

  node.addEventListener("pointerdown", (event) => {
    node.setPointerCapture(event.pointerId);
    taken = [shown, { x: event.clientX, y: event.clientY }];
  });
  node.addEventListener("pointermove", (event) => {
    if (!taken) return;
    const [start, press] = taken;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    if (shown !== start || Math.hypot(dx, dy) > SLOP_PX)
      act.drag(viewNow().toBoard({ x: start.x + dx, y: start.y + dy }));
  });
  node.addEventListener("lostpointercapture", () => (taken = null));
  node.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) act.step(ARROWS[event.key], event.shiftKey);
    else if (event.key === "Enter") act.enter?.();
    else return;
    event.preventDefault();
  });

  return (/** @type {Point | null} */ point) => {
    node.hidden = !point;
    if (!point) return;
    shown = viewNow().toScreen(point);
    node.style.translate = `${shown.x}px ${shown.y}px`;
  };
}

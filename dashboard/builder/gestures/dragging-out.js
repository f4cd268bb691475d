// Dragging a part out of the tray. Its picture follows the pointer as far as the board, where the preview takes over.
import { $, el } from "#dashboard/ui/utilities/dom.js";
import { between } from "#dashboard/builder/board/shapes.js";
import { aimAt, place, placeUnder, stopAiming, take } from "#dashboard/builder/gestures/placing.js";
import { pointOf } from "#dashboard/builder/gestures/pointer.js";
import { tools } from "#dashboard/builder/gestures/state.js";

/** A press that strays less than this many pixels is a tap. */
const SLOP_PX = 10;

const stage = $("#stage");
const inHand = el("div", { id: "in-hand" });

/** @param {Point} point */
const isOnStage = ({ x, y }) => x >= 0 && y >= 0 && x <= stage.clientWidth && y <= stage.clientHeight;

/** @param {PaletteEntry} entry @param {HTMLElement} button @param {SVGElement} picture */
export function dragOut(entry, button, picture) {
  /** @type {{pointer: number, start: Point} | null} */
  let press = null;
  let hasMoved = false;

  /** @param {PointerEvent} event */
  function follow(event) {
    const point = pointOf(event);
    inHand.hidden = isOnStage(point);
    inHand.style.translate = `${event.clientX}px ${event.clientY}px`;
    if (inHand.hidden) aimAt(placeUnder(point), event.pointerType);
    else stopAiming();
  }

  /** Returns whether the part was still in hand, which Escape or a lesson's next step may have ended. */
  function letGo() {
    const wasHeld = hasMoved && tools.placing === entry;
    press = null;
    inHand.remove();
    tools.set({ draggingOut: false });
    return wasHeld;
  }

  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || tools.draggingOut) return;
    [press, hasMoved] = [{ pointer: event.pointerId, start: { x: event.clientX, y: event.clientY } }, false];
    button.setPointerCapture(event.pointerId);
  });
  button.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.pointer) return;
    if (!hasMoved && between(press.start, { x: event.clientX, y: event.clientY }) > SLOP_PX) {
      hasMoved = true;
      tools.set({ draggingOut: true, placing: null });
      take(entry, { byKey: false });
      inHand.replaceChildren(picture.cloneNode(true));
      document.body.append(inHand);
    }
    if (hasMoved && tools.placing === entry) follow(event);
    else if (hasMoved) letGo();
  });
  button.addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.pointer || !letGo()) return;
    follow(event);
    if (inHand.hidden) return place({ opensValues: false });
    // A shaky tap ends where it began, and leaves the part in hand.
    if (!button.contains(document.elementFromPoint(event.clientX, event.clientY))) tools.set({ placing: null });
  });
  // On the window, which hears of it even if the button has gone from the tray meanwhile.
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
    addEventListener(type, (event) => event.pointerId === press?.pointer && letGo() && tools.set({ placing: null }));
  // A mouse's drag ends with a click on the button that captured it.
  button.addEventListener("click", (event) => hasMoved && event.detail > 0 && event.stopImmediatePropagation(), true);
}

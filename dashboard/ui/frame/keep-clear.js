// A message that floats over the page stands at the height where it covers no control.
import { $$ } from "#dashboard/ui/utilities/dom.js";

const CONTROLS = "button, a[href], input, select, textarea, summary, label.check, #hint:not(:empty), .notice";
const GAP_PX = 4;
/** How often it looks whether a control has come under it. */
const LOOK_MS = 400;

/** The boxes of the controls that are above or below a message. @param {HTMLElement} message */
function controlsInLine(message) {
  const { left, right } = message.getBoundingClientRect();
  return $$(CONTROLS, $$("dialog:modal").at(-1) ?? document)
    .filter((control) => !message.contains(control))
    .map((control) => control.getBoundingClientRect())
    .filter((box) => box.width > 1 && box.left < right && box.right > left && box.bottom > 0 && box.top < innerHeight);
}

/**
 * It stays where it is unless another place is better, of which it takes the highest.
 * @param {HTMLElement} holder What is moved. @param {HTMLElement} message
 */
function moveClear(holder, message) {
  const [{ top, height }, boxes] = [message.getBoundingClientRect(), controlsInLine(message)];
  /** @param {number} y */
  const hidden = (y) =>
    boxes.reduce((sum, box) => sum + Math.max(0, Math.min(box.bottom, y + height) - Math.max(box.top, y)), 0);
  const places = [...boxes.map((box) => box.top), innerHeight].map((edge) => edge - height - GAP_PX);
  const fitting = [top, ...places.sort((one, other) => one - other)].filter((y) => y >= 0 && y + height <= innerHeight);
  const [best = GAP_PX] = fitting.sort((one, other) => hidden(one) - hidden(other));
  holder.style.top = `${best}px`;
}

/** For as long as the message shows. @param {HTMLElement} holder @param {HTMLElement} message */
export function keepClear(holder, message = holder) {
  holder.style.top = "";
  function look() {
    if (!message.isConnected || message.hidden) return;
    moveClear(holder, message);
    setTimeout(look, LOOK_MS);
  }
  requestAnimationFrame(look);
}

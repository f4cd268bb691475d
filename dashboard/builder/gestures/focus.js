// Whether a key belongs to the board, or to the control that has the focus.
import { $ } from "#dashboard/ui/utilities/dom.js";

const TEXT = "input:not([type=range], [type=checkbox], [type=radio]), textarea";

/** Whether the focus is only where a click left it, so that nobody expects Space to work that control. */
let leftByClick = false;

export function followFocus() {
  let pointing = false;
  addEventListener("pointerdown", () => (leftByClick = pointing = true), true);
  // Escape gives the focus back to what opened a dialog, which is not choosing it.
  addEventListener("keydown", ({ key }) => (pointing &&= key === "Escape"), true);
  addEventListener("focusin", () => (leftByClick = pointing), true);
}

/** @param {KeyboardEvent} event @param {string} key In lower case, after any "ctrl+". */
export function isForBoard(event, key) {
  const target = /** @type {HTMLElement} */ (event.target);
  const isInWidget = event.composedPath()[0] !== target;
  if (isInWidget || $("#builder").hidden || target.closest("dialog") || $("dialog:modal")) return false;
  const within = (/** @type {string} */ selector) => target === document.body || target.closest(selector) !== null;
  if (key === "escape") return within("#builder");
  if (target.matches(TEXT)) return false;
  if (key === "ctrl+z" || key === "ctrl+y") return true;
  const isControl = target.matches("button, a, select, summary, input:not([type=range])");
  if (key === " ") return leftByClick || (!isControl && within("#editor, #viewer"));
  if (target.matches("select")) return false;
  if (key === "enter") return target.matches("body, #stage, #editor");
  if (key.includes("arrow")) return within("#editor, #viewer") && !target.matches("input");
  return within("#editor, #viewer, .machine-bar, #parts, .projected");
}

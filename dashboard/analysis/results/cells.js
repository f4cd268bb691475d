// A table's typed cells: moving between them by keys, pasting a block, and taking a stopwatch's reading.
import { $, $$, reached } from "#dashboard/ui/utilities/dom.js";

/** More than this is refused by the server, with a reason. */
const LONGEST_PASTE = 30_100;

/** @param {Event} event */
const cellOf = (event) => /** @type {HTMLInputElement | null} */ (reached(event, "#rows .cell"));

/** Through a hidden field, so that it waits out a lost connection as typing does. @param {string} selector @param {string} text */
function enter(selector, text) {
  const field = /** @type {HTMLInputElement | null} */ ($(selector));
  if (!field) return;
  field.value = text;
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

/** @param {KeyboardEvent} event */
function keyed(event) {
  const cell = cellOf(event);
  if (!cell || event.isComposing || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    // What is still being typed is the browser's to undo.
    if (event.key !== "z" || event.shiftKey || cell.value !== cell.dataset.value) return;
    event.preventDefault();
    return $("#undo-cell")?.click();
  }
  if (event.shiftKey && event.key !== "Enter") return;
  const cells = $$("#rows .cell");
  const across = cells.filter((it) => it.dataset.row === cell.dataset.row).length;
  /** @type {Record<string, number>} */
  const steps = {
    Enter: event.shiftKey ? -1 : 1,
    ArrowDown: across,
    ArrowUp: -across,
    ArrowLeft: cell.selectionEnd === 0 ? -1 : 0,
    ArrowRight: cell.selectionStart === cell.value.length ? 1 : 0,
  };
  if (!steps[event.key]) return;
  event.preventDefault();
  const isDone = event.key === "Enter" && !event.shiftKey;
  // Enter never stays in the last cell, where the next reading would be joined to this one.
  const next =
    cells[cells.indexOf(cell) + steps[event.key]] ?? (isDone ? ($("#next-value input") ?? $("#rows")) : null);
  next?.focus();
  if (next instanceof HTMLInputElement) next.select();
}

/** @param {ClipboardEvent} event */
function pasted(event) {
  const [cell, text] = [cellOf(event), event.clipboardData?.getData("text/plain") ?? ""];
  if (!cell || !/[\t\r\n]/.test(text.trimEnd())) return;
  event.preventDefault();
  enter("#paste-cells", `${cell.dataset.row} ${cell.dataset.symbol} ${text.slice(0, LONGEST_PASTE)}`);
}

/** The keys under a formula, for a tablet whose keyboard hides these signs. @param {Event} event */
function inserted(event) {
  const key = reached(event, "[data-inserts]");
  if (!key) return;
  const box = /** @type {HTMLInputElement} */ ($("#column-form [name=formula]"));
  box.setRangeText(key.dataset.inserts ?? "", box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
  if (/** @type {PointerEvent} */ (event).pointerType === "mouse") box.focus();
}

export function startCells() {
  addEventListener("keydown", keyed);
  addEventListener("paste", pasted);
  addEventListener("click", inserted);
  addEventListener("focusin", (event) => cellOf(event)?.select());
  addEventListener("reading", (event) =>
    enter("#take-reading", `${/** @type {CustomEvent} */ (event).detail.seconds}`),
  );
}

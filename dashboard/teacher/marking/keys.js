// Marking by key: Enter goes to the next box of the same kind, and from the last to the next hand-in.
import { act } from "#dashboard/ui/controls.js";
import { $, $$, reached } from "#dashboard/ui/utilities/dom.js";

const KEYBOARD_AT_HAND = "(min-width: 801px) and (pointer: fine)";
/** @typedef {HTMLInputElement | HTMLTextAreaElement} Box */

const dialog = /** @type {HTMLDialogElement} */ ($("#viewing"));
/** The name of the box in which marking began last time. The next hand-in begins there too. */
let first = "comment";
let isBegun = false;
let isTurning = false;
/** @type {Element | null} */
let shown = null;

/** @param {Box} box A mark is typed over, and a comment is added to. */
function enter(box) {
  box.focus();
  box.setSelectionRange(box.name.startsWith("mark") ? 0 : box.value.length, box.value.length);
  return box;
}

function firstBox() {
  const [kind] = first.split("-");
  return /** @type {Box} */ ($(`.boxes [name="${first}"]`, dialog) ?? $(`.boxes [name=${kind}]`, dialog));
}

/** @param {Box} box @returns {Box | undefined} */
function boxAfter(box) {
  const alike = /** @type {Box[]} */ ($$(`.boxes [name^=${box.name.split("-")[0]}]`, dialog));
  return alike[alike.indexOf(box) + 1];
}

/** The server takes a moment to send the next hand-in, so what is typed meanwhile waits, a line for each box. */
async function turn() {
  const ahead = /** @type {Box} */ ($("#typed-ahead"));
  isTurning = true;
  ahead.focus({ preventScroll: true });
  const answer = await act("viewing", { token: $("#marking").dataset.press });
  const lines = ahead.value.split("\n");
  [ahead.value, isTurning, isBegun] = ["", false, false];
  if (!dialog.open || !firstBox()) return;
  let box = enter(firstBox());
  if (answer !== "done") return; // It is still the same pupil's, which this typing was not meant for.
  for (const [place, line] of lines.entries()) {
    if (line && !box.readOnly) {
      box.setRangeText(line, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (place + 1 === lines.length) return;
    const next = boxAfter(box);
    if (!next) {
      ahead.value = lines.slice(place + 1).join("\n");
      return turn();
    }
    box = enter(next);
  }
}

export function markByKey() {
  dialog.addEventListener("input", (event) => {
    const box = /** @type {Box | undefined} */ (reached(event, ".boxes [name]"));
    if (box && !isBegun) [first, isBegun] = [box.name, true];
  });
  dialog.addEventListener("keydown", (event) => {
    const box = /** @type {Box | undefined} */ (reached(event, ".boxes [name]"));
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    if (box || (event.repeat && isTurning)) event.preventDefault();
    if (!box || event.repeat) return;
    if (!isBegun) [first, isBegun] = [box.name, true];
    const next = boxAfter(box);
    if (next) enter(next);
    else turn();
  });
  dialog.addEventListener("close", () => (shown = null));
  dialog.addEventListener("painted", () => {
    const now = $("#whole-mark .boxes", dialog);
    if (!dialog.open || now === shown) return;
    [shown, isBegun] = [now, false];
    $("#handed-in")?.scrollTo(0, 0);
    if (now && !isTurning && matchMedia(KEYBOARD_AT_HAND).matches) enter(firstBox());
  });
}

// The editor's frame, which answers at once. Its form comes from form.html.
import { isRemovable } from "#dashboard/builder/board/locks.js";
import { bench, findThing } from "#dashboard/builder/board/state.js";
import { startMotor } from "#dashboard/builder/editor/motor.js";
import { startPartsList } from "#dashboard/builder/editor/parts-list.js";
import { startSliders } from "#dashboard/builder/editor/sliders.js";
import * as selection from "#dashboard/builder/gestures/selection.js";
import { tools } from "#dashboard/builder/gestures/state.js";
import { $, reached, setText } from "#dashboard/ui/utilities/dom.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { settled } from "#dashboard/ui/connection/outbox.js";

const [editor, stage] = [$("#editor"), $("#stage")];
const form = /** @type {HTMLFormElement} */ ($("#editor-form"));
/** @type {HTMLInputElement | undefined} */
let focused;

const subject = () => (bench.editor === "selection" && bench.selected ? findThing(bench.selected) : undefined);

const isAboutSubject = () => Boolean(bench.editor) && form.dataset.subject === (subject()?.id ?? "");
const catchUp = () => form.classList.toggle("behind", !isAboutSubject());

/** The title changes at once. The fields are out of sight until the server has sent those that go with it. */
function showSubject() {
  const thing = subject();
  setText($("#editor-title"), thing?.label ?? _("This machine"));
  $(".editor-foot").hidden = !thing || !isRemovable(thing.id);
  if (isAboutSubject() && !form.classList.contains("behind")) return;
  if (form.querySelector(".editor-body :focus")) editor.focus({ preventScroll: true });
  form.querySelector(".editor-body")?.scrollTo(0, 0);
  form.classList.add("behind");
  explain(null);
  if (bench.editor) settled().then(catchUp); // If it is the same form after all, nothing is painted.
}

/** @param {Element | null | undefined} field */
const explain = (field) => setText($("#editor-help"), field?.querySelector("small")?.textContent?.trim() ?? "");

/** Not while another tab is showing. */
const makeRoom = () => document.documentElement.classList.toggle("editing", !editor.hidden && !$("#builder").hidden);

/** Where it is a sheet along the window's edge, the board and Run are brought out from under it. */
function open() {
  tools.set({ placing: null });
  const isSheet = getComputedStyle(editor).position === "fixed";
  (isSheet ? stage : $(".editor-head")).scrollIntoView({ block: "nearest" });
  editor.focus({ preventScroll: true });
}

/** When the teacher pauses the page a box loses the focus, but its user has not left it. */
function apply() {
  if (isAboutSubject() && !("paused" in document.documentElement.dataset)) form.requestSubmit();
}

/** Such as a box that was left while there was no connection. */
const hasWaitingValue = () => form.querySelector(".changed:not(:focus, [aria-invalid=true])") !== null;

function close() {
  if (form.contains(document.activeElement)) apply(); // Safari leaves the focus in a box when a button is pressed.
  bench.set({ editor: "" });
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  "editor-row": selection.selectRow,
  "editor-close": close,
  "editor-duplicate": selection.duplicateSelected,
  "editor-copy": selection.copySelected,
  "editor-cut": () => (close(), selection.cutSelected()),
  "editor-remove": () => (close(), selection.removeSelected()),
};

bench.watch(["selection"], ({ selection, selected }) => {
  if (bench.editor && selection.length) bench.set({ editor: selected ? "selection" : "" });
});
startSliders(form); // First, so that a slide is given up before its slider loses the focus.
bench.watch(["scene", "selected", "editor"], showSubject);
bench.watch(["editor"], () => {
  if (editor.hidden === !bench.editor) return;
  editor.hidden = !bench.editor;
  makeRoom();
  if (bench.editor) open();
  else stage.focus({ preventScroll: true });
});

form.addEventListener("change", (event) => reached(event, "[name]") && apply());
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !reached(event, "input[name]")) return;
  event.preventDefault();
  apply();
});
form.addEventListener("focusin", ({ target }) => (focused = /** @type {HTMLInputElement} */ (target)));
for (const type of ["focusin", "pointerover"])
  form.addEventListener(type, (event) => reached(event, ".field") && explain(reached(event, ".field")));
form.addEventListener("painted", () => {
  catchUp();
  if (hasWaitingValue()) settled().then(() => hasWaitingValue() && apply());
  // A rare value that has been set moves out of "More values", and the keyboard goes with it.
  if (!focused || focused.isConnected) return;
  const moved = document.getElementById(focused.id);
  focused = undefined;
  if (document.activeElement === document.body) moved?.focus();
});
editor.addEventListener("click", (event) => BUTTONS[reached(event, "button")?.id ?? ""]?.());
new MutationObserver(makeRoom).observe($("#builder"), { attributeFilter: ["hidden"] });
startMotor(form);
startPartsList();

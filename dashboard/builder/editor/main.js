// The editor's frame, which answers at once. Its form comes from form.html.
import { clock, pause } from "#dashboard/builder/board/clock.js";
import { bench, findThing } from "#dashboard/builder/board/state.js";
import { startMotor } from "#dashboard/builder/editor/motor.js";
import { startPartsList } from "#dashboard/builder/editor/parts-list.js";
import { makeMovable } from "#dashboard/builder/editor/popup.js";
import { selectRow } from "#dashboard/builder/gestures/selection.js";
import { tools } from "#dashboard/builder/gestures/state.js";
import { $, reached, setText } from "#dashboard/ui/utilities/dom.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { settled } from "#dashboard/ui/connection/outbox.js";

/** In a scene narrower or lower than this, the popup would hide much of a run. */
const ROOMY_PX = { width: 620, height: 320 };

const [editor, stage] = [$("#editor"), $("#stage")];
const form = /** @type {HTMLFormElement} */ ($("#editor-form"));
const popup = makeMovable(editor, $(".editor-head"));
/** @type {HTMLInputElement | undefined} */
let focused;

const subject = () => (bench.editor === "selection" && bench.selected ? findThing(bench.selected) : undefined);
const isCramped = () => stage.clientWidth < ROOMY_PX.width || stage.clientHeight < ROOMY_PX.height;

const isAboutSubject = () => Boolean(bench.editor) && form.dataset.subject === (subject()?.id ?? "");
const catchUp = () => form.classList.toggle("behind", !isAboutSubject());

/** The title changes at once. The fields are out of sight until the server has sent those that go with it. */
function showSubject() {
  setText($("#editor-title"), subject()?.label ?? _("This machine"));
  if (isAboutSubject() && !form.classList.contains("behind")) return;
  if (form.querySelector(".editor-body :focus")) editor.focus({ preventScroll: true });
  form.querySelector(".editor-body")?.scrollTo(0, 0);
  form.classList.add("behind");
  if (bench.editor) settled().then(catchUp); // If it is the same form after all, nothing is painted.
}

/** @param {boolean} folded */
function fold(folded) {
  const hadFocus = editor.contains(document.activeElement);
  if (folded === editor.classList.contains("folded")) return;
  editor.classList.toggle("folded", folded);
  if (folded) popup.goToSide("right");
  if (hadFocus) editor.focus({ preventScroll: true });
}

function unfold() {
  if (isCramped()) pause();
  fold(false);
}

function open() {
  const thing = subject();
  tools.set({ placing: null });
  unfold();
  popup.goToSide(thing && bench.view && bench.view.toScreen(thing).x > stage.clientWidth / 2 ? "left" : "right");
  editor.focus({ preventScroll: true });
}

bench.watch(["selection"], ({ selection, selected }) => {
  if (bench.editor && selection.length) bench.set({ editor: selected ? "selection" : "" });
});
bench.watch(["scene", "selected", "editor"], showSubject);
bench.watch(["editor"], () => {
  if (editor.hidden === !bench.editor) return;
  editor.hidden = !bench.editor;
  if (bench.editor) open();
  else stage.focus({ preventScroll: true });
});
bench.watch(["run"], ({ run }) => run || fold(false));
clock.watch(["playing"], ({ playing }) => playing && isCramped() && fold(true));

form.addEventListener("focusin", ({ target }) => (focused = /** @type {HTMLInputElement} */ (target)));
form.addEventListener("painted", () => {
  catchUp();
  // A rare value that has been set moves out of "More values", and the keyboard goes with it.
  if (!focused || focused.isConnected) return;
  const moved = /** @type {HTMLElement | null} */ (form.elements.namedItem(focused.name));
  focused = undefined;
  if (document.activeElement === document.body) moved?.focus();
});
editor.addEventListener("click", (event) => {
  if (reached(event, "#editor-row")) selectRow();
  if (reached(event, "#editor-unfold")) unfold();
  if (reached(event, "#editor-close")) bench.set({ editor: "" });
});
startMotor(form);
startPartsList();

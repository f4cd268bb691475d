// The part editor: a popup whose fields come from the Param declarations. Nothing changes until Apply.
import { $, $$ } from "#dashboard/shell/dom.js";
import { bench, findThing } from "#dashboard/board/state.js";
import { reset } from "#dashboard/board/transport.js";
import { fieldNode, rowsFor, showText, textOf } from "#dashboard/gestures/fields.js";
import { startMotor } from "#dashboard/gestures/motor.js";
import { makeMovable } from "#dashboard/gestures/popup.js";
import { crowdingOf, duplicateSelected, removeSelected, rowOf, selectRow } from "#dashboard/gestures/selection.js";
import { ABOUT, edit, tools } from "#dashboard/gestures/state.js";

const form = $("#editor");
/** What has been typed and not applied, by path. It lasts through playback and other selections, until Close. */
const draft = new Map();
let shownPaths = "";

const subject = () => (tools.editor === "selection" ? findThing(bench.selected) : undefined);
const asText = (value) => String(typeof value === "number" ? Number(value.toPrecision(12)) : value);
const draftKey = (path) => (path === "spacing" ? `${bench.selected} spacing` : path);

const controls = () => $$(".field [name]", form);

const isChanged = (control) => textOf(control) !== control.dataset.stored;

function showErrors(errors) {
  for (const control of controls()) {
    const message = Object.hasOwn(errors, control.name) ? errors[control.name] : "";
    control.setAttribute("aria-invalid", Boolean(message));
    $(`#${control.id}-error`).textContent = message;
  }
  const wrong = $("[aria-invalid=true]", form);
  if (wrong?.closest("details")) $("#editor-more").open = true;
  wrong?.focus();
  wrong?.closest(".field").scrollIntoView({ block: "nearest" });
}

function show() {
  const thing = subject();
  const rows = rowsFor(thing).sort((one, other) => Boolean(one.rare) - Boolean(other.rare));
  const paths = JSON.stringify(rows.map(({ path, doc, options, rare }) => [path, doc, options, rare]));
  if (paths !== shownPaths) {
    const focused = controls().find((control) => control === document.activeElement);
    const nodes = rows.map(fieldNode);
    $("#editor-fields").replaceChildren(...nodes.filter((_, index) => !rows[index].rare));
    $("#editor-rare").replaceChildren(...nodes.filter((_, index) => rows[index].rare));
    $("#editor-more").hidden = !rows.some(({ rare }) => rare);
    $(".editor-body").scrollTop = 0;
    if (focused) (form.elements.namedItem(focused.name) ?? controls()[0]).focus();
  }
  shownPaths = paths;
  controls().forEach((control, index) => {
    const { value, options } = rows[index];
    const key = draftKey(control.name);
    if (options && !options.some(([option]) => option === draft.get(key))) draft.delete(key);
    control.dataset.stored = asText(value);
    showText(control, draft.get(key) ?? control.dataset.stored);
    control.classList.toggle("changed", isChanged(control));
  });
  $("#editor-title").textContent = thing?.label ?? "This machine";
  $("#editor-about").textContent = thing ? ABOUT[thing.type] : "Tap a part to see its values.";
  $("#editor-crowding").textContent = crowdingOf(thing?.id);
  $("#editor-row").hidden = !rowOf(thing?.id);
  $("#editor-duplicate").hidden = $("#editor-remove").hidden = !thing;
  $("#motor").hidden = thing?.type !== "wheel";
}

async function apply(event) {
  event.preventDefault();
  const changed = controls().filter(isChanged);
  const typed = Object.fromEntries(changed.map((control) => [control.name, textOf(control)]));
  const { errors } = await edit("editing.apply", { target: subject()?.id ?? null, typed });
  showErrors(errors ?? {});
  if (errors) return;
  Object.entries(typed).forEach(([path, text]) => draft.get(draftKey(path)) === text && draft.delete(draftKey(path)));
  reset();
  if (tools.editor) show();
}

export function startEditor() {
  const popup = makeMovable(form, $(".editor-head"));
  let lineage = null;
  form.addEventListener("submit", apply);
  form.addEventListener("input", ({ target }) => {
    if (isChanged(target)) draft.set(draftKey(target.name), textOf(target));
    else draft.delete(draftKey(target.name));
    show();
  });
  $("#editor-close").addEventListener("click", () => tools.set({ editor: null }));
  $("#editor-row").addEventListener("click", selectRow);
  $("#editor-duplicate").addEventListener("click", duplicateSelected);
  $("#editor-remove").addEventListener("click", async () => {
    await removeSelected();
    tools.set({ editor: null });
  });
  startMotor((path) => {
    draft.delete(path);
    show();
  });

  bench.watch(["selection"], ({ selection, selected }) => {
    if (tools.editor && selection.length) tools.set({ editor: selected ? "selection" : null });
  });
  bench.watch(["scene", "selected"], ({ scene }) => {
    if (scene?.lineage !== lineage) draft.clear();
    lineage = scene?.lineage;
    // An id may come back on a new part.
    for (const path of draft.keys()) {
      if (path.includes(".") && !findThing(path.slice(0, path.lastIndexOf(".")))) draft.delete(path);
    }
    if (tools.editor) show();
  });
  tools.watch(["editor"], ({ editor }) => {
    const wasOpen = !form.hidden;
    form.hidden = !editor;
    if (editor) show();
    else draft.clear();
    shownPaths = editor ? shownPaths : "";
    if (editor && !wasOpen) {
      tools.set({ paletteOpen: false, placing: null });
      const thing = subject();
      popup.openAwayFrom(thing && bench.view.toScreen(thing));
      form.focus({ preventScroll: true });
    }
    if (!editor && wasOpen) $("#stage").focus({ preventScroll: true });
  });
}

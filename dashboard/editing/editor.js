// The part editor: a popup whose fields come from the Param declarations. Nothing changes until Apply.
import { $, $$, el } from "../shell/dom.js";
import { bench, findThing } from "../workbench/state.js";
import { reset } from "../workbench/transport.js";
import { startMotor } from "./motor.js";
import { makeMovable } from "./popup.js";
import { edit, EXPLANATIONS, FIELDS, tools } from "./state.js";

const form = $("#editor");
/** What has been typed and not applied, by path. It lasts through playback and other selections, until Close. */
const draft = new Map();
let shownPaths = "";

const subject = () => (tools.editor === "selection" ? findThing(bench.selected) : undefined);
const asText = (value) => String(typeof value === "number" ? Number(value.toPrecision(12)) : value);
const draftKey = (path) => (path === "spacing" ? `${bench.selected} spacing` : path);

/** The form's rows for a thing, or for the design itself. */
function rowsFor(thing) {
  const ofDesign = (name) => ({ ...FIELDS.design[name], path: name, value: bench.scene[name] });
  if (!thing) return [ofDesign("gravity"), ofDesign("name")];
  const rows = Object.entries(FIELDS[thing.type]).map(([name, field]) => ({
    ...field,
    path: `${thing.id}.${name}`,
    value: thing[name],
  }));
  if (thing.type === "ball") rows.splice(3, 0, ofDesign("gravity"));
  const row = bench.scene.rows.find(({ ids }) => ids.includes(thing.id));
  if (!row) return rows;
  const doc = `Middle to middle, for all ${row.ids.length} tiles.`;
  return [{ path: "spacing", label: "Row spacing", unit: "px", doc, value: row.spacing }, ...rows];
}

function fieldNode({ path, label, unit, doc, bounds, choices, longest }, index) {
  const id = `editor-field-${index}`;
  const common = { id, name: path, "aria-describedby": `${id}-doc ${id}-error` };
  // Not type=number, which drops a decimal comma unseen. A phone's decimal keypad has no minus sign.
  const inputmode = bounds?.[0] >= 0 || path === "spacing" ? "decimal" : "text";
  const control = choices
    ? el(
        "select",
        common,
        choices.map((choice) => el("option", {}, choice)),
      )
    : el("input", { ...common, inputmode, maxlength: longest, autocomplete: "off" });
  const range = bounds ? el("span", {}, `${bounds[0]} to ${bounds[1]}.`.replace("-", "−")) : "";
  return el(
    "div",
    { class: longest ? "field wide" : "field" },
    el(
      "div",
      {},
      el("label", { for: id }, unit ? `${label} (${unit})` : label),
      !longest && el("small", { id: `${id}-doc` }, doc, " ", range),
    ),
    control,
    el("p", { id: `${id}-error`, class: "error", role: "alert" }),
  );
}

const controls = () => $$("#editor-fields [name]");

function showErrors(errors) {
  for (const control of controls()) {
    const message = Object.hasOwn(errors, control.name) ? errors[control.name] : "";
    control.setAttribute("aria-invalid", Boolean(message));
    $(`#${control.id}-error`).textContent = message;
  }
  const wrong = $("[aria-invalid=true]", form);
  wrong?.focus();
  wrong?.closest(".field").scrollIntoView({ block: "nearest" });
}

function show() {
  const thing = subject();
  const rows = rowsFor(thing);
  const paths = JSON.stringify(rows.map(({ path, doc }) => [path, doc]));
  if (paths !== shownPaths) {
    const hadFocus = $("#editor-fields").contains(document.activeElement);
    $("#editor-fields").replaceChildren(...rows.map(fieldNode));
    $(".editor-body").scrollTop = 0;
    if (hadFocus) controls()[0].focus({ preventScroll: true });
  }
  shownPaths = paths;
  controls().forEach((control, index) => {
    control.dataset.stored = asText(rows[index].value);
    const text = draft.get(draftKey(control.name)) ?? control.dataset.stored;
    if (control.value !== text) control.value = text;
    control.classList.toggle("changed", text !== control.dataset.stored);
  });
  const about = thing && EXPLANATIONS[thing.type];
  $("#editor-title").textContent = thing?.label ?? "This machine";
  $("#editor-about").textContent = about ? `${about.text} ${about.leaves_out}` : "Tap a part to see its values.";
  $("#editor-duplicate").hidden = $("#editor-remove").hidden = !thing || thing.type === "ball";
  $("#motor").hidden = thing?.type !== "wheel";
}

async function apply(event) {
  event.preventDefault();
  const changed = controls().filter((control) => control.value !== control.dataset.stored);
  const typed = Object.fromEntries(changed.map(({ name, value }) => [name, value]));
  const { errors } = await edit("editing.apply", { target: subject()?.id ?? null, typed });
  showErrors(errors ?? {});
  if (errors) return;
  Object.entries(typed).forEach(([path, text]) => draft.get(draftKey(path)) === text && draft.delete(draftKey(path)));
  reset();
  if (tools.editor) show();
}

export const removeSelected = () => edit("editing.remove", { target: bench.selected });
export const duplicateSelected = () => edit("editing.duplicate", { target: bench.selected });

export function startEditor() {
  const popup = makeMovable(form, $(".editor-head"));
  let lineage = null;
  form.addEventListener("submit", apply);
  form.addEventListener("input", ({ target }) => {
    if (target.value === target.dataset.stored) draft.delete(draftKey(target.name));
    else draft.set(draftKey(target.name), target.value);
    show();
  });
  $("#editor-close").addEventListener("click", () => tools.set({ editor: null }));
  $("#editor-duplicate").addEventListener("click", duplicateSelected);
  $("#editor-remove").addEventListener("click", async () => {
    await removeSelected();
    tools.set({ editor: null });
  });
  startMotor((path) => {
    draft.delete(path);
    show();
  });

  bench.watch(["selected"], ({ selected }) => selected && tools.editor && tools.set({ editor: "selection" }));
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

// The rows of the editor's form, made from the declared fields.
import { el } from "#dashboard/shell/dom.js";
import { bench, OWN_BALL } from "#dashboard/board/state.js";
import { rowOf } from "#dashboard/gestures/selection.js";
import { FIELDS } from "#dashboard/gestures/state.js";

/** A field's `options` are `[value, text]`. A reference has none of them until there is something to choose. */
function optionsOf({ choices, kinds, none }) {
  if (choices) return choices.map((choice) => [choice, choice]);
  const candidates = kinds && bench.scene.things.filter(({ type }) => kinds.includes(type));
  return candidates && [["", none], ...candidates.map(({ id, label }) => [id, label])];
}

/** The rows for a thing, or for the design itself. */
export function rowsFor(thing) {
  const ofDesign = (name) => ({ ...FIELDS.design[name], path: name, value: bench.scene[name] });
  if (!thing) return ["gravity", "name", "seconds", "through_goal"].map(ofDesign);
  const rows = Object.entries(FIELDS[thing.type])
    .map(([name, field]) => ({
      ...field,
      path: `${thing.id}.${name}`,
      value: thing[name] ?? "",
      options: optionsOf(field),
      // A value that someone has set is part of how the machine works.
      rare: field.rare && (name === "x" || name === "y" || thing[name] === field.default),
    }))
    .filter(({ options }) => options?.length !== 1);
  if (thing.id === OWN_BALL) rows.splice(3, 0, ofDesign("gravity"));
  const row = rowOf(thing.id);
  if (!row) return rows;
  const doc = `Middle to middle, for all ${row.ids.length} tiles.`;
  return [{ path: "spacing", label: "Row spacing", unit: "px", doc, value: row.spacing }, ...rows];
}

function controlNode({ path, bounds, options, flag, longest }, id) {
  const common = { id, name: path, "aria-describedby": `${id}-doc ${id}-error` };
  if (flag) return el("input", { ...common, type: "checkbox", role: "switch" });
  if (options) return el("select", common, ...options.map(([value, text]) => el("option", { value }, text)));
  // Not type=number, which drops a decimal comma unseen. A phone's decimal keypad has no minus sign.
  const inputmode = bounds?.[0] >= 0 || path === "spacing" ? "decimal" : "text";
  return el("input", { ...common, inputmode, maxlength: longest, autocomplete: "off" });
}

export function fieldNode(row, index) {
  const { label, unit, doc, bounds, longest } = row;
  const id = `editor-field-${index}`;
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
    controlNode(row, id),
    el("p", { id: `${id}-error`, class: "error", role: "alert" }),
  );
}

export const textOf = (control) => (control.type === "checkbox" ? String(control.checked) : control.value);

export function showText(control, text) {
  if (control.type === "checkbox") control.checked = text === "true";
  else if (control.value !== text) control.value = text;
}

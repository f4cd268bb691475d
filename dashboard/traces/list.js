// The table of traces and their outcomes: tick, rename, bring forward, open, remove.
import { openDesign } from "#dashboard/builds/opening.js";
import { typedText } from "#dashboard/lesson/card.js";
import { $, $$, el, icon, setText } from "#dashboard/shell/dom.js";
import { notify } from "#dashboard/shell/notices.js";
import { comparison, titleOf } from "#dashboard/traces/comparison.js";
import { chosenOf, listed, remove, RULES, save, traces, update } from "#dashboard/traces/kept.js";
import { lineKey } from "#dashboard/traces/key.js";

const HEADINGS = $$("#traces thead th")
  .slice(1, -1)
  .map((cell) => cell.textContent);

/** Rows are changed in place, so that a tick or a rename keeps the focus and any half-typed label. */
const rows = new Map();

export const showBoard = () => $("#viewer").scrollIntoView({ block: "nearest", behavior: "smooth" });

const recordOf = (id) => listed().find((record) => record.id === id);

function rename(id, field) {
  const label = typedText(field);
  if (label) update([id], ({ trace }) => ({ trace: { ...trace, label } }));
  field.value = recordOf(id).trace.label;
}

async function restore(id) {
  const record = recordOf(id);
  await openDesign("traces.restore", { chosen: chosenOf([record]) });
}

async function discard(id) {
  const row = rows.get(id);
  ($("input", row.nextElementSibling ?? row.previousElementSibling ?? el("tr")) ?? $("#import-traces")).focus();
  const record = await remove(id);
  notify(`Removed “${record.trace.label}”`, { action: { label: "Undo", run: () => save([record]) } });
}

function newRow({ id, place }) {
  const lent = place !== undefined;
  const tick = (event) => update([id], () => ({ shown: event.target.checked }));
  const pick = () => {
    comparison.set({ picked: comparison.picked === id ? null : id });
    if (comparison.picked) showBoard();
  };
  const name = el("input", {
    type: "text",
    class: "label",
    maxlength: RULES.label,
    readonly: lent,
    "aria-label": "Name of the run",
  });
  name.addEventListener("change", () => rename(id, name));
  const action = (kind, title, picture, onclick) =>
    el("button", { class: `quiet square ${kind}`, title, onclick }, icon(picture));
  return el(
    "tr",
    {},
    el(
      "th",
      { scope: "row" },
      el(
        "div",
        { class: "trace-name" },
        el("label", { class: "check" }, el("input", { type: "checkbox", onchange: tick })),
        el("button", { class: "quiet pick", title: "Bring forward", onclick: pick }),
        name,
        el("p", { class: "muted predicted" }),
      ),
    ),
    HEADINGS.map((heading) => el("td", { "data-heading": heading })),
    el(
      "td",
      { class: "trace-buttons" },
      action("restore", "Open its design", "folder", () => restore(id)),
      !lent && action("remove", "Remove", "remove", () => discard(id)),
    ),
  );
}

function fillRow(row, { id, shown, outcomes, trace: { label, prediction } }) {
  const entry = comparison.entries.find((it) => it.id === id);
  const [tick, name, pick] = [$("[type=checkbox]", row), $(".label", row), $(".pick", row)];
  tick.checked = shown;
  tick.setAttribute("aria-label", `Show ${label}`);
  if (document.activeElement !== name || name.readOnly) name.value = label;
  pick.replaceChildren(...(entry ? [lineKey(entry), String(entry.number)] : []));
  pick.disabled = !entry;
  pick.setAttribute("aria-pressed", id === comparison.picked);
  for (const button of $$("button", row))
    button.setAttribute("aria-label", `${button.title}: ${entry ? titleOf(entry) : label}`);
  setText($(".predicted", row), prediction && `Predicted: ${prediction}`);
  $$("[data-heading]", row).forEach((cell, index) => setText(cell, outcomes[index]));
}

function show() {
  const records = listed();
  for (const [id, row] of rows) {
    if (records.some((record) => record.id === id)) continue;
    rows.delete(id);
    row.remove();
  }
  const body = $("#traces tbody");
  records.forEach((record, index) => {
    if (!rows.has(record.id)) rows.set(record.id, newRow(record));
    const row = rows.get(record.id);
    fillRow(row, record);
    if (body.children[index] !== row) body.insertBefore(row, body.children[index] ?? null);
  });
  const ticked = records.filter((record) => record.shown).length;
  Object.assign($("#show-all"), {
    checked: ticked > 0 && ticked === records.length,
    indeterminate: ticked % records.length > 0,
  });
  $("#traces").hidden = $("#export-traces").disabled = records.length === 0;
  $("#no-traces").hidden = records.length > 0;
  $("#lent-note").hidden = traces.lent.length === 0;
  $("#import-traces").hidden = traces.lent.length > 0;
  $("#open-report").disabled = $("#traces-csv").disabled = ticked === 0;
  setText($("#open-comparison"), records.length ? `Compare (${records.length})` : "Compare");
  setText($("#traces-problem"), `${traces.problem} ${comparison.problem}`.trim());
}

export function startList() {
  $("#show-all").addEventListener("change", ({ target: { checked } }) => {
    update(
      listed().map(({ id }) => id),
      () => ({ shown: checked }),
    );
  });
  traces.watch(["kept", "lent", "problem"], show);
  comparison.watch(["entries", "picked", "problem"], show);
}

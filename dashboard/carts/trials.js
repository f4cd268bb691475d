// The table of kept trials, and its files.
import { csvStyle } from "#dashboard/shell/csv-style.js";
import { $, $$, el, icon, randomId, setText } from "#dashboard/shell/dom.js";
import { chooseFiles, download, readBase64 } from "#dashboard/shell/files.js";
import { notify } from "#dashboard/shell/notices.js";
import { ask, onConnect, Refusal } from "#dashboard/shell/server.js";
import { enter, goodInputs } from "#dashboard/carts/inputs.js";
import { discard, keep, keptTrials, onChangeElsewhere, storageWarning } from "#dashboard/carts/kept.js";
import { settled } from "#dashboard/carts/state.js";

const card = $("#cart-trials");
let readable = [];
let queue = Promise.resolve();

/** Run one piece of work on the shelf at a time, so that quick presses neither overtake nor miss each other. */
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  // A promise of its own, so that a refusal which the caller leaves uncaught is still shown.
  return done.then();
}

async function refresh() {
  const entries = await keptTrials();
  const rows = await ask("carts.rows", { records: entries.map(({ record }) => record) });
  readable = entries.filter((_, index) => !rows[index].problem);
  $("tbody", card).replaceChildren(...entries.map((entry, index) => drawRow(entry, rows[index])));
  for (const part of $$("[data-when]", card)) part.hidden = (part.dataset.when === "empty") === entries.length > 0;
  setText($(".error", card), storageWarning());
}

function drawRow(entry, { problem, typed, inputs, results, collides, changed }) {
  if (problem)
    return el("tr", {}, el("td", { colspan: 12, class: "muted" }, `A kept trial is left as it is. ${problem}`));
  const action = (name, label, onclick) =>
    el("button", { class: "quiet square", title: label, "aria-label": label, onclick }, icon(name));
  const name = el("input", {
    value: entry.record.label,
    maxlength: card.dataset.longestLabel,
    "aria-label": "Name of the trial",
    onchange: () => inTurn(() => rename(entry, name.value)),
  });
  const input = ([field, text]) =>
    el(
      "td",
      {},
      changed.includes(field) ? el("u", {}, text, el("span", { class: "visually-hidden" }, " (changed)")) : text,
    );
  const result = ([field, text]) =>
    el("td", { class: "result" }, text, field === "energy_lost" && !collides && el("small", {}, "never meet"));
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, name),
    Object.entries(inputs).map(input),
    Object.entries(results).map(result),
    el("td", { class: "words" }, entry.record.prediction),
    el(
      "td",
      { class: "actions" },
      action("values", "Put these values in the lab", () => restore(typed)),
      action("remove", "Remove this trial", () => inTurn(() => remove(entry))),
    ),
  );
}

function restore(typed) {
  enter(typed);
  $("#what-are-we-trying-to-do").scrollIntoView();
  $("#cart-mass_a").focus({ preventScroll: true });
}

/** The row is not drawn again, as that would swallow the press or the Tab that ended the typing. */
async function rename(entry, label) {
  entry.record = await ask("carts.rename", { record: entry.record, label });
  await keep([entry]);
  setText($(".error", card), storageWarning());
}

async function remove(entry) {
  await discard(entry.id);
  const run = () => inTurn(() => keep([entry]).then(refresh));
  notify(`Removed ${entry.record.label}.`, { action: { label: "Undo", run } });
  await refresh();
  $("h3", card).focus({ preventScroll: true });
}

const nextMoment = (entries) => Math.max(Date.now(), (entries.at(-1)?.keptAt ?? 0) + 1);

async function keepTrial() {
  await settled();
  const typed = goodInputs();
  if (!typed) throw new Refusal("This trial was not kept: the lab has no result for these values yet.");
  const box = $("#cart-prediction");
  const prediction = box.value;
  const entries = await keptTrials();
  const numbers = entries.map(({ record }) => Number(/^Trial (\d{1,6})$/.exec(record?.label)?.[1] ?? 0));
  const label = `Trial ${Math.max(entries.length, ...numbers) + 1}`;
  const record = await ask("carts.record", { typed, id: randomId(), label, prediction });
  await keep([{ id: record.id, keptAt: nextMoment(entries), record }]);
  // The prediction belongs to this trial now, and must not slip into the next.
  if (box.value === prediction) box.value = "";
  await refresh();
  notify(storageWarning() || `Kept as ${label}, in the table below.`, { problem: Boolean(storageWarning()) });
}

async function importTrials(file) {
  const records = await ask("carts.import_file", { content: await readBase64(file, 1) });
  const entries = await keptTrials();
  const substance = (record) => JSON.stringify([record?.inputs, record?.results, record?.prediction]);
  const here = new Set(entries.map(({ record }) => record?.id + substance(record)));
  const ids = new Set(entries.map(({ id }) => id));
  const fresh = records
    .filter((record) => !here.has(record.id + substance(record)))
    .map((record) => (ids.has(record.id) ? { ...record, id: randomId() } : record));
  const first = nextMoment(entries);
  await keep(fresh.map((record, index) => ({ id: record.id, keptAt: first + index, record })));
  await refresh();
  const known = records.length - fresh.length;
  notify(`Trials added: ${fresh.length}.${known ? ` Already here: ${known}.` : ""}`);
}

const exportWith = (request, options) =>
  inTurn(async () => download(await ask(request, { records: readable.map(({ record }) => record), ...options })));

export function startTrials() {
  onConnect(() => inTurn(refresh));
  onChangeElsewhere(() => inTurn(refresh));
  $("#cart-keep").addEventListener("click", () => inTurn(keepTrial));
  $("#cart-csv").addEventListener("click", () => exportWith("carts.export_csv", csvStyle()));
  $("#cart-export").addEventListener("click", () => exportWith("carts.export_file"));
  $("#cart-import").addEventListener("click", async () => {
    const [file] = await chooseFiles({ accept: ".json,application/json" });
    if (file) await inTurn(() => importTrials(file));
  });
}

// The list of hand-ins: filters, order, ticks, and the table or wall that shows it.
import { $, $$, el, setText } from "#dashboard/shell/dom.js";
import { createStore } from "#dashboard/shell/store.js";
import { setOptions, showKeyed } from "#dashboard/teacher/lists.js";
import { COLUMNS, described, isFair, tableRow, wallTile } from "#dashboard/teacher/rows.js";
import { counted, EVERY, nameOf, room, showClass, WORDS } from "#dashboard/teacher/state.js";

const AT_A_TIME = 150;
const alphabet = new Intl.Collator(undefined, { numeric: true });
const filters = { experiment: EVERY, pupil_id: EVERY, outcome: EVERY };
const ticks = new Set();
const order = { column: COLUMNS.at(-1), falling: true };
let view = "table";
let most = AT_A_TIME;

/** `shown` pass the filters, in order. `ticked` are among them, in the order of ticking. */
export const listing = createStore({ shown: [], ticked: [] });

function compare(a, b) {
  const [first, second] = [a, b].map(order.column.order);
  const differences = first.map((value, n) =>
    typeof value === "string" ? alphabet.compare(value, second[n]) : value - second[n],
  );
  return (differences.find(Boolean) ?? 0) * (order.falling ? -1 : 1);
}

function showFilters() {
  const present = (names, field) =>
    Object.entries(names).filter(([value]) => room.handIns.some((handIn) => handIn[field] === value));
  const pupils = [...room.pupils.values()].map((pupil) => [pupil.id, nameOf(pupil)]);
  const choices = {
    experiment: [[EVERY, "All experiments"], ...present(WORDS.experiments, "experiment")],
    pupil_id: [[EVERY, "All pupils"], ...pupils.sort((a, b) => alphabet.compare(a[1], b[1]))],
    outcome: [[EVERY, "All outcomes"], ...present(WORDS.outcomes, "outcome")],
  };
  for (const [field, options] of Object.entries(choices)) {
    if (!options.some(([value]) => String(value) === filters[field])) filters[field] = EVERY;
    setOptions(selectFor(field), options, filters[field]);
  }
  const classes = room.classes.toSorted((a, b) => a.id - b.id).map(({ id, name }) => [id, name]);
  setOptions($("#filter-class"), [[EVERY, "All classes"], ...classes], room.shownClass);
}

const selectFor = (field) => $(`#filter-${field.replace("_id", "")}`);

function showTally(shown) {
  const senders = (rows) => new Set(rows.map((row) => row.pupil_id)).size;
  const hasty = new Set(shown.filter(({ changes }) => changes.length > 1).map((row) => row.pupil_id));
  const goals = shown.filter(({ outcome }) => outcome === "goal").length;
  const facts = [
    `${counted(shown.length, "hand-in")} from ${senders(shown)} of ${counted(room.pupils.size, "pupil")}`,
    goals > 0 && `${goals} reached the goal`,
    `${counted(senders(shown.filter((row) => isFair(row) && !hasty.has(row.pupil_id))), "pupil")} changed one thing at a time`,
  ];
  setText($("#tally"), shown.length ? facts.filter(Boolean).join(" · ") : "");
}

function showTicks() {
  const byId = new Map(listing.shown.map((row) => [row.id, row]));
  const ticked = [...ticks].map((id) => byId.get(id)).filter(Boolean);
  for (const box of $$("#hand-ins [data-tick]")) box.checked = ticks.has(Number(box.dataset.tick));
  const all = $("#tick-all");
  all.disabled = byId.size === 0;
  all.checked = ticked.length > 0 && ticked.length === byId.size;
  all.indeterminate = ticked.length > 0 && !all.checked;
  listing.set({ ticked });
}

function show() {
  showFilters();
  const passes = (handIn) =>
    Object.entries(filters).every(([field, value]) => value === EVERY || String(handIn[field]) === value);
  const shown = room.handIns.filter(passes).map(described).sort(compare);
  showKeyed($("#hand-in-table tbody"), view === "table" ? shown.slice(0, most) : [], tableRow);
  showKeyed($("#wall"), view === "wall" ? shown.slice(0, most) : [], wallTile);
  $("#hand-in-table").hidden = view !== "table" || shown.length === 0;
  $("#wall").hidden = view !== "wall" || shown.length === 0;
  $("#no-hand-ins").hidden = shown.length > 0;
  setText(
    $("#no-hand-ins"),
    room.handIns.length ? "No hand-in fits these filters." : "Nothing yet. Hand-ins appear here as they arrive.",
  );
  $("#more-hand-ins").hidden = shown.length <= most;
  setText($("#more-hand-ins"), `Show more (${shown.length - most} left)`);
  for (const button of $$("#hand-ins [data-view]")) button.ariaPressed = button.dataset.view === view;
  $$("#hand-in-table th[data-sorts]").forEach((head, index) => {
    head.ariaSort = COLUMNS[index] !== order.column ? null : order.falling ? "descending" : "ascending";
  });
  showTally(shown);
  listing.set({ shown });
  showTicks();
}

function buildHead() {
  const sortBy = (column) => {
    Object.assign(order, { column, falling: order.column === column && !order.falling });
    show();
  };
  const quiet = (text) => el("th", { scope: "col" }, el("span", { class: "visually-hidden" }, text));
  const heads = COLUMNS.map((column) =>
    el(
      "th",
      { scope: "col", "data-sorts": "" },
      el("button", { class: "quiet", onclick: () => sortBy(column) }, column.title),
    ),
  );
  $("#hand-in-table thead").append(el("tr", {}, quiet("Tick"), heads, quiet("View")));
}

export function startHandIns() {
  buildHead();
  const on = (node, type, change) =>
    node.addEventListener(type, ({ target }) => {
      change(target);
      show();
    });
  for (const field of Object.keys(filters)) on(selectFor(field), "change", ({ value }) => (filters[field] = value));
  for (const button of $$("#hand-ins [data-view]")) on(button, "click", () => (view = button.dataset.view));
  on($("#more-hand-ins"), "click", () => (most += AT_A_TIME));
  on($("#tick-all"), "change", ({ checked }) =>
    checked ? listing.shown.forEach(({ id }) => ticks.add(id)) : ticks.clear(),
  );
  $("#filter-class").addEventListener("change", ({ target }) =>
    showClass(target.value === EVERY ? EVERY : Number(target.value)),
  );
  $("#hand-ins").addEventListener("change", ({ target }) => {
    if (!target.dataset.tick) return;
    ticks[target.checked ? "add" : "delete"](Number(target.dataset.tick));
    showTicks();
  });
  room.watch(["handIns", "hideNames"], () => room.classes.length && show());
}

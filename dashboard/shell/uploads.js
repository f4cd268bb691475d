// The browser's half of `Upload` in files.py.
import { connection } from "#dashboard/shell/components.js";
import { $, $$, reached } from "#dashboard/shell/dom.js";
import { notify, OFFLINE } from "#dashboard/shell/notices.js";

/** @param {HTMLElement} holder @returns {{id: string, each: number, all: number}} The limits are in megabytes. */
const aboutOf = (holder) => JSON.parse(holder.dataset.upload ?? "");

/** @param {MouseEvent} event */
function choose(event) {
  const wanted = reached(event, "[data-chooses]")?.dataset.chooses;
  if (!wanted) return;
  const holder = $$("[data-upload]").find((it) => aboutOf(it).id === wanted);
  const widget = holder?.querySelector("[data-root] > *")?.shadowRoot;
  if (!widget || connection.status !== "online") notify(OFFLINE, { problem: true });
  else $("input", widget).click();
}

/** Too much would close the websocket, so it is cut before Panel reads it. @param {Event} event */
function limit(event) {
  const holder = reached(event, "[data-upload]");
  if (!holder) return;
  const [input, { each, all }] = [/** @type {HTMLInputElement} */ (event.composedPath()[0]), aboutOf(holder)];
  const files = [...(input.files ?? [])].map((file) => new File([file.slice(0, each * 1e6 + 1)], file.name));
  const taken = new DataTransfer();
  if (files.reduce((sum, { size }) => sum + size, 0) <= all * 1e6) files.forEach((file) => taken.items.add(file));
  else notify(`That is over ${all} MB at once. Choose fewer files.`, { problem: true });
  input.files = taken.files;
}

export function startUploads() {
  addEventListener("click", choose);
  addEventListener("input", limit, true);
}

// The browser's half of files.py.
import { connection, onCue } from "#dashboard/ui/connection/components.js";
import { $$, el, reached } from "#dashboard/ui/utilities/dom.js";
import { fileInputOf } from "#dashboard/ui/internals.js";
import { notify, OFFLINE } from "#dashboard/ui/frame/notices.js";
import { _ } from "#dashboard/ui/utilities/language.js";

/** A browser may ask where to put a file before it reads it. */
const SAVED_WITHIN_MS = 600_000;

/** @param {HTMLElement} holder @returns {{id: string, each: number, all: number}} The limits are in megabytes. */
const aboutOf = (holder) => JSON.parse(holder.dataset.upload ?? "");

/** Without a connection there is none, and that is said. @param {Element | null | undefined} holder */
function inputIn(holder) {
  const input = fileInputOf(holder?.querySelector("[data-root] > *"));
  if (input && connection.status === "online") return input;
  notify(OFFLINE, { problem: true });
  return undefined;
}

/** @param {MouseEvent} event */
function choose(event) {
  const wanted = reached(event, "[data-chooses]")?.dataset.chooses;
  if (!wanted) return;
  inputIn($$("[data-upload]").find((it) => aboutOf(it).id === wanted))?.click();
}

/** Too much would close the websocket, so it is cut before Panel reads it. @param {Event} event */
function limit(event) {
  const holder = reached(event, "[data-upload]");
  if (!holder) return;
  const [input, { each, all }] = [/** @type {HTMLInputElement} */ (event.composedPath()[0]), aboutOf(holder)];
  const files = [...(input.files ?? [])].map((file) => new File([file.slice(0, each * 1e6 + 1)], file.name));
  const taken = new DataTransfer();
  if (files.reduce((sum, { size }) => sum + size, 0) <= all * 1e6) files.forEach((file) => taken.items.add(file));
  else notify(_("That is over {number} MB at once. Choose fewer files.", { number: all }), { problem: true });
  input.files = taken.files;
}

/** A file that is dropped on an element marked `data-drops` goes to the upload inside it. @param {DragEvent} event */
function drag(event) {
  const zone = reached(event, "[data-drops]");
  if (!zone || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  zone.toggleAttribute("data-dropping", event.type === "dragover");
  if (event.type !== "drop") return;
  const input = inputIn(zone.querySelector("[data-upload]"));
  if (!input) return;
  input.files = event.dataTransfer.files;
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

/** @param {string} filename @param {BlobPart[]} pieces */
export function save(filename, pieces) {
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  el("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVED_WITHIN_MS);
}

export function startFiles() {
  /** @type {ArrayBuffer[]} */
  const pieces = [];
  connection.watch(["status"], () => (pieces.length = 0));
  onCue("download", ({ filename, more }, frame) => {
    pieces.push(frame.file);
    if (!more) save(filename, pieces.splice(0));
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, drag);
  addEventListener("click", choose);
  addEventListener("input", limit, true);
}

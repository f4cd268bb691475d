// Releases before passes kept each person's work in the browser, at a "desk". This finds out which is whose.
import { moveIn } from "#dashboard/pupil/browser_import/importer.js";
import { holdsWork } from "#dashboard/pupil/browser_import/databases.js";
import { isKey, recallData } from "#dashboard/pupil/sign_in/sitting.js";
import { onCue } from "#dashboard/ui/connection/components.js";
import { $, el } from "#dashboard/ui/utilities/dom.js";
import { _, locale } from "#dashboard/ui/utilities/language.js";
import { recall, remember } from "#dashboard/ui/utilities/preferences.js";

/** In a tab: the desk that someone has said is theirs. It outlasts the load by which a guest becomes a pupil. */
const CLAIM = "chainlab.claim";

/** @typedef {{key: string | null, desk: string, name?: string, className?: string, isListed?: boolean, since?: number}} Entry */

/** @returns {Entry[]} Oldest first. */
function storedEntries() {
  const { version = 1, keys = [] } = recallData("chainlab.keys", "localStorage") ?? {};
  /** @type {Entry[]} */
  const listed = Array.isArray(keys) ? keys.filter((entry) => typeof entry?.desk === "string") : [];
  // Version 1 listed only those who had joined. Work could also lie at the first desk, or at the one in use.
  const others = version === 1 ? [...new Set(["", recall("chainlab.desk") ?? ""])] : [];
  const unlisted = others.filter((desk) => !listed.some((entry) => entry.desk === desk));
  return [...listed, ...unlisted.map((desk) => ({ key: null, desk }))];
}

const entries = storedEntries();
const keyed = entries.filter(({ key }) => isKey(key)).slice(-200);
export const releasedKeys = keyed.map(({ key }) => key);

/** @type {Set<string>} The desks of whoever is at this page. */
const given = new Set();
/** @type {Entry[]} The latest at each desk that holds work, and is not that of a pupil who is in a class. */
let unclaimed = [];

/** @param {{released: number[]}} identified */
function giveDesks({ released }) {
  const claimed = recallData(CLAIM, "sessionStorage");
  claim(null);
  for (const desk of [...released.map((place) => keyed[place].desk), ...(claimed === null ? [] : [claimed])]) {
    if (given.has(desk)) continue;
    given.add(desk);
    moveIn(desk);
  }
}

/** @param {string | null} desk */
const claim = (desk) => remember(CLAIM, JSON.stringify(desk), "sessionStorage");

/** Without capitals, spaces, or the number that a second Sam is given. @param {string} name */
const plain = (name) =>
  name
    .normalize("NFKC")
    .replace(/\(\d+\)\s*$|[\s\p{C}]/gu, "")
    .toLowerCase();

/** Only work that was done under the name now typed is offered. */
function showNamesakes() {
  const [list, typed] = [$("#join-desk"), /** @type {HTMLInputElement} */ ($("#join [name=name]"))?.value];
  if (!list) return;
  const found = unclaimed.filter(({ name }) => name && plain(name) === plain(typed));
  const shown = JSON.stringify(found);
  if (list.dataset.shown === shown) return;
  claim(null);
  const choice = (/** @type {string} */ text, /** @type {string | null} */ desk) =>
    el(
      "label",
      { class: "check" },
      el("input", { type: "radio", name: "claim", required: true, onchange: () => claim(desk) }),
      text,
    );
  const yes = found.map(({ name: pupil = "", className, desk }) =>
    choice(
      className
        ? _("Yes, as {pupil} in {class_name}", { pupil, class_name: className })
        : _("Yes, as {pupil}", { pupil }),
      desk,
    ),
  );
  const question = [
    el("legend", {}, _("Have you worked on this device?")),
    ...yes,
    choice(_("No, start afresh"), null),
  ];
  list.replaceChildren(...(found.length ? question : []));
  list.hidden = found.length === 0;
  list.dataset.shown = shown;
}

function showNameless() {
  const list = $("#nameless");
  const found = unclaimed.filter(({ name }) => !name);
  if (!list || list.dataset.shown === JSON.stringify(found)) return;
  const when = (/** @type {number} */ at) =>
    new Date(at).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  const buttons = found.map(({ desk, since }) => {
    const onclick = () => {
      claim(desk);
      if ($("#join").hasAttribute("data-needed")) $("#not-now").click();
    };
    return el(
      "button",
      { onclick },
      since ? _("I began mine on {date}", { date: when(since) }) : _("Mine is older work"),
    );
  });
  list.replaceChildren(
    el("summary", {}, _("Work left without a name")),
    el("div", { class: "stack" }, buttons.reverse()),
  );
  list.hidden = found.length === 0 || !$("#join").hasAttribute("data-needed");
  list.dataset.shown = JSON.stringify(found);
}

/** @param {{names: Partial<Entry>[]}} told What the server calls each key's pupil, if it still has them. */
async function findUnclaimed({ names }) {
  keyed.forEach((entry, place) => Object.assign(entry, names[place]));
  const taken = new Set([...given, ...entries.filter(({ isListed }) => isListed).map(({ desk }) => desk)]);
  const named = entries.filter(({ name }) => name);
  if (recall("chainlab.teachers-device") && !named.some(({ desk }) => desk === "")) taken.add("");
  const free = [...new Map([...entries, ...named].map((it) => [it.desk, it])).values()].filter(
    ({ desk }) => !taken.has(desk),
  );
  const used = await Promise.all(free.map(({ desk }) => holdsWork(desk)));
  unclaimed = free.filter((_entry, place) => used[place]);
  showOffers();
}

function showOffers() {
  showNamesakes();
  showNameless();
}

export function startReleased() {
  onCue("identified", giveDesks);
  onCue("released-names", findUnclaimed);
  for (const type of ["painted", "input"]) $("#join").addEventListener(type, showOffers);
}

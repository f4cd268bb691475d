// The kept trials, each `{id, keptAt, record}`. Python makes and reads the records.
import { $ } from "#dashboard/shell/dom.js";
import { Refusal } from "#dashboard/shell/server.js";
import { shelf } from "#dashboard/shell/shelf.js";

const MOST = Number($("#cart-trials").dataset.most);
const stored = shelf("cart-trials");
/** What the browser would not store stays here until the page closes, so that it can still be exported. */
const unstored = new Map();
let storageProblem = "";

export const onChangeElsewhere = stored.onChangeElsewhere;

export const storageWarning = () => (unstored.size > 0 ? storageProblem : "");

/** Oldest first. */
export async function keptTrials() {
  const entries = (await stored.all().catch(() => [])).filter(({ id }) => !unstored.has(id));
  return [...entries, ...unstored.values()].sort((first, second) => first.keptAt - second.keptAt);
}

/** Keep all of these, each in place of any with its id, or none if there is no room. */
export async function keep(entries) {
  const ids = new Set([...(await keptTrials()), ...entries].map(({ id }) => id));
  if (ids.size > MOST) throw new Refusal(`There is room for ${MOST} trials. Export them, then remove some.`);
  for (const entry of entries) {
    try {
      await stored.put(entry);
      unstored.delete(entry.id);
    } catch (refusal) {
      unstored.set(entry.id, entry);
      storageProblem = refusal.message;
    }
  }
}

export async function discard(id) {
  if (unstored.delete(id)) await stored.remove(id).catch(() => {});
  else await stored.remove(id);
}

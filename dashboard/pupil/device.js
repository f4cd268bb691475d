// The keys of the pupils who joined on this device, each with its desk. Names are kept on the server only.
import { desk } from "../shell/shelf.js";

const STORED = "chainlab.keys";
/** The first step takes the list of keys from version 1 to version 2, and so on. */
const MIGRATIONS = [];
const VERSION = MIGRATIONS.length + 1;
/** What stands in for storage where it is blocked, or holds a newer chainlab's keys. */
let unstored = [];

function stored() {
  try {
    const found = JSON.parse(localStorage.getItem(STORED)) ?? { version: VERSION, keys: [] };
    if (!(found.version >= 1 && found.version <= VERSION)) return null;
    return MIGRATIONS.slice(found.version - 1).reduce((keys, step) => step(keys), found.keys);
  } catch {
    return null;
  }
}

/** `[{key, desk}]`, oldest first. */
export const keys = () => [...(stored() ?? []), ...unstored];

export const deskOf = (key) => keys().find((entry) => entry.key === key)?.desk;

/** Whether a pupil has joined at this desk, so that the work on it may be theirs. */
export const deskIsTaken = () => (stored() ?? []).some((entry) => entry.desk === desk);

/** Returns whether the key will outlast this page. */
export function remember(key, itsDesk) {
  try {
    localStorage.setItem(STORED, JSON.stringify({ version: VERSION, keys: [...stored(), { key, desk: itsDesk }] }));
    return true;
  } catch {
    unstored = [...unstored, { key, desk }];
    return false;
  }
}

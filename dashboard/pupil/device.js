// Who has worked on this device, and at which desk.
import { recall } from "#dashboard/shell/preferences.js";

export const STORED = "chainlab.keys";

/** Version 1 listed only those who had joined. Work could also lie at the first desk, or at the one in use. */
function withNamelessDesks(keys) {
  const desks = [...new Set(["", recall("chainlab.desk") ?? ""])];
  const nameless = desks.filter((desk) => !keys.some((entry) => entry.desk === desk));
  return [...keys, ...nameless.map((desk) => ({ key: null, desk }))];
}

/** The first step takes the list of keys from version 1 to version 2, and so on. */
const MIGRATIONS = [withNamelessDesks];
const VERSION = MIGRATIONS.length + 1;
/** What stands in for storage where it is blocked or full, or holds a newer chainlab's keys. */
let unstored = null;

function stored() {
  try {
    const found = JSON.parse(localStorage.getItem(STORED)) ?? { version: 1, keys: [] };
    if (!(found.version >= 1 && found.version <= VERSION)) return null;
    return MIGRATIONS.slice(found.version - 1).reduce((keys, step) => step(keys), found.keys);
  } catch {
    return null;
  }
}

/**
 * `[{key, desk, name, className, since}]`, oldest first. Someone who did not join has no key and no name. The name is
 * kept here too, so that pupils find their work even after their class is deleted.
 */
export const people = () => unstored ?? stored() ?? [];

/** Returns whether the change will outlast this page. */
function change(changed) {
  const keys = changed(people());
  unstored = keys;
  try {
    if (!stored()) return false;
    localStorage.setItem(STORED, JSON.stringify({ version: VERSION, keys }));
    unstored = null;
    return true;
  } catch {
    return false;
  }
}

export const canRemember = () => change((known) => known);

/** A desk that gets an owner is no longer nameless. */
export const add = (person) =>
  change((known) => [...known.filter(({ key, desk }) => key || desk !== person.desk), person]);

/** Take the server's word for what these keys' pupils and classes are called. */
export function learnNames(named) {
  const renamed = (known) => known.map((person) => ({ ...person, ...named.find(({ key }) => key === person.key) }));
  if (JSON.stringify(renamed(people())) !== JSON.stringify(people())) change(renamed);
}

/** Without capitals, spaces, or the number that a second Sam is given. */
const plain = (name) =>
  name
    .normalize("NFKC")
    .replace(/\(\d+\)\s*$|[\s\p{C}]/gu, "")
    .toLowerCase();

/** Those who may be the pupil who typed this name: the latest at each desk. */
export const namesakes = (typed) => [
  ...new Map(
    people()
      .filter(({ name }) => name && plain(name) === plain(typed))
      .map((it) => [it.desk, it]),
  ).values(),
];

/** Desks whose owner is not known. */
export function nameless() {
  const known = people();
  const owned = new Set(known.filter(({ name }) => name).map(({ desk }) => desk));
  if (recall("chainlab.teachers-device")) owned.add("");
  return [...new Map(known.filter(({ desk }) => !owned.has(desk)).map((it) => [it.desk, it])).values()];
}

// What the browser keeps between visits: records with an `id`, on named shelves, in IndexedDB.
import { desk, isTaken, whenTaken } from "#dashboard/shell/desk.js";
import { Refusal } from "#dashboard/shell/server.js";

const changes = new BroadcastChannel(`chainlab.shelves.${desk}`);
/** It only says what was on the board, which may be an untouched starter. Any edit is on another shelf too. */
const NOT_WORK = "open-designs";
let database = null;

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** The step at index n takes a database from version n to the next. A new one takes them all. */
const MIGRATIONS = [(request) => request.result.createObjectStore("records")];

function open(name) {
  const request = indexedDB.open(name ? `chainlab-${name}` : "chainlab", MIGRATIONS.length);
  request.onupgradeneeded = ({ oldVersion }) => MIGRATIONS.slice(oldVersion).forEach((step) => step(request));
  return done(request);
}

/** Whether anything was made or kept at a desk. */
export async function holdsWork(name) {
  try {
    const opened = await open(name);
    const keys = await done(opened.transaction("records").objectStore("records").getAllKeys());
    opened.close();
    return keys.some(([shelf]) => shelf !== NOT_WORK);
  } catch {
    return false;
  }
}

/** Run `work` in one transaction; this resolves only once all of it is stored. */
async function transact(mode, work) {
  try {
    const transaction = (await (database ??= open(desk))).transaction("records", mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([work(transaction.objectStore("records")), committed]))[0];
  } catch (error) {
    database = null;
    const cause = error?.name === "QuotaExceededError" ? "is full" : "is blocked";
    throw new Refusal(`This browser's storage ${cause}, so it cannot keep your work. Export it to a file instead.`);
  }
}

/** Every method rejects with a Refusal when storage is blocked or full. */
export function shelf(name) {
  const read = async (work, blank) => (isTaken() ? transact("readonly", work) : blank);
  async function write(work) {
    await whenTaken;
    const result = await transact("readwrite", work);
    changes.postMessage(name);
    return result;
  }
  const put = (records, record) => done(records.put(record, [name, record.id])).then(() => record);
  return {
    all: () => read((records) => done(records.getAll(IDBKeyRange.bound([name], [name, []]))), []),
    get: (id) => read((records) => done(records.get([name, id]))),
    put: (record) => write((records) => put(records, record)),
    /** Store and return `change(stored or undefined)`, with no other tab's write in between. */
    update: (id, change) => write(async (records) => put(records, change(await done(records.get([name, id]))))),
    remove: (id) => write((records) => done(records.delete([name, id]))),
    onChangeElsewhere: (hear) => changes.addEventListener("message", (event) => event.data === name && hear()),
  };
}

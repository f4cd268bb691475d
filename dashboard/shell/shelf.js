// What the browser keeps between visits: records with an `id`, on named shelves, in IndexedDB.
import { recall } from "./preferences.js";
import { Refusal } from "./server.js";

const changes = new BroadcastChannel("chainlab.shelves");
const DESK = "chainlab.desk";
let database = null;

function storedDesk() {
  if (location.pathname.endsWith("/teacher")) return ""; // trying the pupils' page must not put the teacher's work away
  return recall(DESK) ?? "";
}

/** Whose shelves these are. On a shared tablet each pupil has a desk of their own; the first desk is "". */
export const desk = storedDesk();

function startAgain() {
  history.replaceState(null, "", location.pathname); // a link to a design is not the next pupil's
  location.reload();
}

/** Put this desk's work away, untouched, and start again at another. The browser's other tabs follow. */
export function moveToDesk(name) {
  localStorage.setItem(DESK, name);
  startAgain();
}
addEventListener("storage", () => storedDesk() !== desk && startAgain());

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** The step at index n takes a database from version n to the next. A new one takes them all. */
const MIGRATIONS = [(request) => request.result.createObjectStore("records")];

function open() {
  const request = indexedDB.open(desk ? `chainlab-${desk}` : "chainlab", MIGRATIONS.length);
  request.onupgradeneeded = ({ oldVersion }) => MIGRATIONS.slice(oldVersion).forEach((step) => step(request));
  return done(request);
}

/** Run `work` in one transaction; this resolves only once all of it is stored. */
async function transact(mode, work) {
  try {
    const transaction = (await (database ??= open())).transaction("records", mode);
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
  async function write(work) {
    const result = await transact("readwrite", work);
    changes.postMessage(name);
    return result;
  }
  const put = (records, record) => done(records.put(record, [name, record.id])).then(() => record);
  return {
    all: () => transact("readonly", (records) => done(records.getAll(IDBKeyRange.bound([name], [name, []])))),
    get: (id) => transact("readonly", (records) => done(records.get([name, id]))),
    put: (record) => write((records) => put(records, record)),
    /** Store and return `change(stored or undefined)`, with no other tab's write in between. */
    update: (id, change) => write(async (records) => put(records, change(await done(records.get([name, id]))))),
    remove: (id) => write((records) => done(records.delete([name, id]))),
    onChangeElsewhere: (hear) => changes.addEventListener("message", (event) => event.data === name && hear()),
  };
}

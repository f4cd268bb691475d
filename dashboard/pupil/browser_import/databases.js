// Earlier releases kept work in IndexedDB: a database for each desk, with records under the key [shelf, id].

/** @typedef {[shelf: string, id: string]} Key */

/** It only says what was on the board, which may be an untouched starter. Any edit is on another shelf too. */
export const OPEN_DESIGNS = "open-designs";

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Null if there is no such desk, or if storage is blocked. @param {string} desk */
export async function openDesk(desk) {
  try {
    const request = indexedDB.open(desk ? `chainlab-${desk}` : "chainlab");
    request.onupgradeneeded = () => request.transaction?.abort(); // It is not there, and must not be made.
    request.addEventListener("error", (event) => event.preventDefault());
    const database = await done(request);
    const records = (/** @type {IDBTransactionMode} */ mode) =>
      database.transaction("records", mode).objectStore("records");
    return {
      keys: /** @type {Key[]} */ (await done(records("readonly").getAllKeys())),
      read: (/** @type {Key} */ key) => done(records("readonly").get(key)),
      remove: (/** @type {Key} */ key) => done(records("readwrite").delete(key)),
      close: () => database.close(),
    };
  } catch {
    return null;
  }
}

/** Whether anything that was made or kept at a desk is still there. @param {string} desk */
export async function holdsWork(desk) {
  const opened = await openDesk(desk);
  opened?.close();
  return Boolean(opened?.keys.some(([shelf]) => shelf !== OPEN_DESIGNS));
}

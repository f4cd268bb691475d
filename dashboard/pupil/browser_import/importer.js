// A record leaves the browser only once the server has it on its disk. One that is refused is tried at each visit.
import { OPEN_DESIGNS, openDesk } from "#dashboard/pupil/browser_import/databases.js";
import { connection } from "#dashboard/ui/connection/components.js";
import { $ } from "#dashboard/ui/utilities/dom.js";
import { send } from "#dashboard/ui/connection/outbox.js";
import { recall } from "#dashboard/ui/utilities/preferences.js";

/** @type {Promise<unknown>} */
let moving = Promise.resolve();

/** Resolves to whether all of it was taken. @param {string} desk @param {boolean} leaving Whether the browser keeps its copy. */
async function move(desk, leaving) {
  const shelves = connection.status === "online" && (await openDesk(desk));
  if (!shelves) return false;
  const open = shelves.keys.filter(([shelf]) => shelf === OPEN_DESIGNS);
  // Only this tab's design was ever shown again, or else the one that was open last.
  const shown = [recall("chainlab.tab", "sessionStorage"), "latest"].flatMap((tab) =>
    open.filter(([, id]) => id === tab),
  );
  // A report goes into the notebook that was opened last, so it follows the design that it was shown beside.
  const reports = shelves.keys.filter(([shelf]) => shelf === "reports");
  const others = shelves.keys.filter((it) => !open.includes(it) && !reports.includes(it));
  let whole = true;
  $("#moving").hidden = shelves.keys.length === 0;
  await new Promise((laidOut) => requestAnimationFrame(() => setTimeout(laidOut))); // The server then hears that it shows.
  for (const key of [...others, ...shown.slice(0, 1), ...reports]) {
    const answer = await send("moving", { text: JSON.stringify({ ...(await shelves.read(key)), shelf: key[0] }) });
    whole &&= answer === "done";
    if (answer === "lost") break;
    if (answer === "done" && !leaving) await Promise.all((open.includes(key) ? open : [key]).map(shelves.remove));
  }
  $("#moving").hidden = true;
  shelves.close();
  return whole;
}

/**
 * Move a desk's work to whoever is identified: now, and after each lost connection until it is done.
 * @param {string} desk
 * @param {{leaving?: boolean, then?: () => void}} options
 */
export function moveIn(desk, { leaving = false, then } = {}) {
  let done = false;
  connection.watch(["identified"], ({ identified }) => {
    if (!identified) return;
    moving = moving.then(async () => {
      if (!done && (done = await move(desk, leaving))) then?.();
    });
  });
}

// Joining the page's Panel session, and a new one when that is lost. The new one starts from the store and `memory`.
import { arrive, connection, forgetComponents, onCue, onNews } from "#dashboard/ui/connection/components.js";
import { $, dataIn, el, randomId } from "#dashboard/ui/utilities/dom.js";
import { embedSession, sendOnlyWhileOpen } from "#dashboard/ui/internals.js";
import { _, decimalMark } from "#dashboard/ui/utilities/language.js";
import { send, settled } from "#dashboard/ui/connection/outbox.js";
import { recall, remember } from "#dashboard/ui/utilities/preferences.js";
import { followRoots } from "#dashboard/ui/connection/roots.js";

const PING_EVERY_MS = 5_000;
const DOUBT_AFTER_MS = 4_000;
const LONG_SILENCE_MS = 90_000;
const SILENCE_LIMIT_MS = 20_000;
const RETRY_AFTER_MS = 2_000;
const LAST_PAGE = "chainlab.page";
/** Its id has a hash of the page's code, so this page never joins a session of another release. */
const SESSION = `#${$("[data-session]").id}`;

/** @typedef {{frame: Model, embedded: Embedded, holder: HTMLElement, closed?: boolean}} Session */

const [page, before] = [randomId(), recall(LAST_PAGE, "sessionStorage") ?? ""];
/** @type {Record<string, () => unknown>} */
const remembered = {};
/** @type {Record<string, string>} What the server has given this page to hold for its next session. */
const memory = {};
/** @type {Session | null} */
let session = null;
let reconnecting = false;
let lastHeard = 0;

/** Give the server this in `Browser.remembers`, at each connection. @param {string} name @param {() => unknown} read */
export const greetWith = (name, read) => (remembered[name] = read);

function greet() {
  const remembers = Object.fromEntries(Object.entries(remembered).map(([name, read]) => [name, read()]));
  // On Linux it can be "C" or "en-US@posix", which Intl refuses.
  const language = navigator.language.match(/^[a-z]{2,3}(-[a-z\d]{2,8})*/i)?.[0];
  const decimal_comma = (1.5).toLocaleString(language).includes(",");
  const reading = {
    page_language: document.documentElement.lang,
    chose_language: new URLSearchParams(location.search).has("lang"),
    decimal_mark: decimalMark,
  };
  const browser = { page, before, language, decimal_comma, ...reading, secure: isSecureContext, remembers, memory };
  send("frame", { do: "hello", browser });
}

/** Join the session that a copy of the page names. It is left again if another was joined meanwhile. @param {Document} copy */
async function join(copy) {
  const item = dataIn(SESSION, copy);
  const holder = el("div", { id: `session-${randomId()}`, hidden: true });
  document.body.append(holder);
  const framed = new Promise((resolve) => holder.addEventListener("chainlab:component", resolve, { once: true }));
  const embedded = await embedSession(item.token, holder);
  if (!embedded) return holder.remove();
  /** @type {Session} */
  const joined = { frame: (await framed).detail, embedded, holder };
  await embedded.ready;
  if (session) return leave(joined);
  session = joined;
  holder.addEventListener("chainlab:component", (event) => {
    if (session === joined) arrive(/** @type {CustomEvent} */ (event).detail);
  });
  embedded.onLost(() => {
    joined.closed = true;
    if (session === joined) lose();
  });
  followRoots(embedded, holder);
  arrive(joined.frame);
  lastHeard = Date.now();
  greet();
  connection.set({ status: "online", trouble: "" });
}

/** A socket that was given up for dead can come back to life, and would then hold its session for ever. @param {Session} left */
function leave({ frame, embedded, holder, closed }) {
  if (!closed) frame.send_msg(JSON.stringify({ number: 0, message: { do: "leave" } }));
  embedded.remove();
  holder.remove();
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A handshake into dropped Wi-Fi can hang for minutes. @param {Document} copy */
const joinOrGiveUp = (copy) => Promise.race([join(copy), pause(SILENCE_LIMIT_MS)]).catch(reportError);

async function lose() {
  let lost = session;
  session = null;
  forgetComponents();
  connection.set({ status: "offline", trouble: "", identified: false });
  if (reconnecting) return;
  reconnecting = true;
  while (!session) {
    await pause(RETRY_AFTER_MS);
    const copy = session ? null : await fetchPage();
    const mayJoin = copy?.querySelector(SESSION);
    connection.set({ trouble: (!mayJoin && copy?.querySelector("#refusal")?.textContent) || "" });
    if (!mayJoin && copy?.querySelector("[data-session]")) return; // Only a reload helps.
    if (!copy || !mayJoin) continue;
    // Only now, so that its tables and plots can be read meanwhile.
    if (lost) leave(lost);
    lost = null;
    await joinOrGiveUp(copy);
  }
  if (lost) leave(lost);
  reconnecting = false;
}

async function fetchPage() {
  try {
    const response = await fetch(location.pathname + location.search, {
      signal: AbortSignal.timeout(SILENCE_LIMIT_MS),
    });
    if (response.redirected) {
      location.reload(); // A guest has signed in, in another tab.
      return null;
    }
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null;
  }
}

/**
 * Dropped Wi-Fi closes no socket, so only an unanswered ping shows it. A download on slow Wi-Fi holds the ping up
 * too, so the page says so long before it gives up; but after a long sleep the socket is most likely dead.
 */
function watchForSilence() {
  let pingedAt = 0;
  onNews(() => {
    lastHeard = Date.now();
    connection.set({ trouble: "" });
  });
  setInterval(() => {
    if (!session) return;
    if (pingedAt > lastHeard) {
      const waited = Date.now() - pingedAt;
      if (waited > (pingedAt - lastHeard > LONG_SILENCE_MS ? DOUBT_AFTER_MS : SILENCE_LIMIT_MS)) lose();
      else if (waited > DOUBT_AFTER_MS)
        connection.set({ trouble: _("The chainlab computer is not answering. Waiting…") });
    } else if (Date.now() - lastHeard >= PING_EVERY_MS) {
      pingedAt = Date.now();
      settled();
    }
  }, 1_000);
}

export function connect() {
  sendOnlyWhileOpen();
  connection.watch(["identified"], ({ identified }) => identified && remember(LAST_PAGE, page, "sessionStorage"));
  onCue("memorise", ({ values }) => Object.assign(memory, values));
  watchForSilence();
  joinOrGiveUp(document).then(() => (session ? undefined : lose()));
}

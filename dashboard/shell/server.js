// Requests to the Python half of a feature, over the page's Panel session.
import { $, el } from "#dashboard/shell/dom.js";
import { createStore } from "#dashboard/shell/store.js";

const PING_EVERY_MS = 5_000;
const DOUBT_AFTER_MS = 4_000;
const LONG_SILENCE_MS = 90_000;
const SILENCE_LIMIT_MS = 20_000;
const RETRY_AFTER_MS = 2_000;
const OFFLINE = "There is no connection to the chainlab computer just now.";
const ARRAYS = {
  float64: Float64Array,
  float32: Float32Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int8: Int8Array,
  uint8: Uint8Array,
};

/** Something that could not be done, with a message for the user. `field` names the input that it is about. */
export class Refusal extends Error {
  constructor(message, field = null) {
    super(message);
    this.field = field;
  }
}

/** `status` is "opening", "online" or "offline". `trouble` says more, if there is more to say. */
export const connection = createStore({ status: "opening", trouble: "" });

/** Of the requests that have taken over half a second: the `oldest`, as `{share}` done, and the `names` of all. */
export const slowRequests = createStore({ oldest: null, names: [] });

const waiting = new Map();
const told = new EventTarget();
const firstOpened = new Promise((resolve) =>
  connection.watch(["status"], (now) => now.status !== "opening" && resolve()),
);
let session = null;
let reconnecting = false;
let asked = 0;
let lastHeard = 0;

/** Call a `@request` method, as in `ask("workbench.undo")`. It rejects with a Refusal, which is shown if not caught. */
export async function ask(name, args = {}) {
  if (connection.status === "opening") await firstOpened;
  if (!session) throw new Refusal(OFFLINE);
  const number = ++asked;
  return new Promise((resolve, reject) => {
    waiting.set(number, { name, resolve, reject });
    session.model.send_msg(JSON.stringify({ number, name, arguments: args }));
  });
}

/** Hear what a feature sends with `tell`. */
export const onTold = (topic, hear) => told.addEventListener(topic, (event) => hear(event.detail));

/** Call `restore` for each new session: the first, and each after a lost connection. Python's state starts empty. */
export const onConnect = (restore) => connection.watch(["status"], (now) => now.status === "online" && restore());

/** The records of a `Rows` from wire.py. */
function rowsOf(columns) {
  const rows = [];
  for (const [name, { numbers, texts, places }] of Object.entries(columns)) {
    const words = texts && JSON.parse(new TextDecoder().decode(texts));
    (numbers ?? places).forEach((value, row) => {
      (rows[row] ??= {})[name] = words ? words[value] : Number.isNaN(value) ? null : value;
    });
  }
  return rows;
}

function receive({ text, buffer = new ArrayBuffer(0) }) {
  lastHeard = Date.now();
  connection.set({ trouble: "" });
  const message = JSON.parse(text, (_, value) => {
    if (value?.$rows?.constructor === Object) return rowsOf(value.$rows);
    if (!Array.isArray(value?.$array)) return value;
    const [type, offset, length] = value.$array;
    return new ARRAYS[type](buffer, offset, length);
  });
  if (message.topic) {
    told.dispatchEvent(new CustomEvent(message.topic, { detail: message.data }));
    return;
  }
  const request = waiting.get(message.number);
  if ("progress" in message) {
    if (request) request.progress = { share: message.progress };
  } else {
    waiting.delete(message.number);
    if (message.refusal) request?.reject(new Refusal(message.refusal, message.field));
    else request?.resolve(message.data);
  }
  if (request?.progress) listSlowRequests();
}

function listSlowRequests() {
  const slow = [...waiting.values()].filter(({ progress }) => progress);
  slowRequests.set({ oldest: slow[0]?.progress ?? null, names: slow.map(({ name }) => name) });
}

/** Join the session that a copy of the page names. It is left again if another was joined in the meantime. */
async function join(page) {
  const item = JSON.parse($("#session", page).textContent);
  const holder = el("div", { hidden: true });
  document.body.append(holder);
  const bridged = new Promise((resolve) => holder.addEventListener("chainlab:bridge", resolve));
  const roots = Object.fromEntries(item.root_ids.map((id) => [id, holder]));
  const [views] = await Bokeh.embed.embed_items({}, [{ ...item, roots }]);
  if (!views) {
    holder.remove();
    throw new Refusal(OFFLINE);
  }
  const joined = { model: (await bridged).detail.model, holder, views };
  if (session) return leave(joined);
  joined.model.on("msg:custom", (message) => session === joined && receive(message));
  views.roots[0].model.document.on_event("connection_lost", () => {
    joined.closed = true;
    if (session === joined) lose();
  });
  session = joined;
  lastHeard = Date.now();
  connection.set({ status: "online", trouble: "" });
}

/** A socket that was given up for dead can come back to life, and would then hold its session for ever. */
function leave({ model, views, holder, closed }) {
  if (!closed) model.send_msg(JSON.stringify({ name: "leave" }));
  views.clear();
  holder.remove();
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A handshake into dropped Wi-Fi can hang for minutes. */
const joinOrGiveUp = (page) => Promise.race([join(page), pause(SILENCE_LIMIT_MS)]).catch(() => {});

async function lose() {
  if (session) leave(session);
  session = null;
  connection.set({ status: "offline", trouble: "" });
  waiting.forEach(({ reject }) => reject(new Refusal(OFFLINE)));
  waiting.clear();
  listSlowRequests();
  if (reconnecting) return;
  reconnecting = true;
  // A new session for this same page, not a reload: nothing on screen is lost, even where storage is blocked.
  while (!session) {
    await pause(RETRY_AFTER_MS);
    const page = session ? null : await fetchPage();
    connection.set({ trouble: (page && $("#refusal", page)?.textContent) ?? "" });
    if (page && $("#session", page)) await joinOrGiveUp(page);
  }
  reconnecting = false;
}

async function fetchPage() {
  try {
    const response = await fetch(location.pathname, { signal: AbortSignal.timeout(SILENCE_LIMIT_MS) });
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null;
  }
}

/**
 * Dropped Wi-Fi closes no socket, so only an unanswered ping shows it. A large run on slow Wi-Fi holds the ping up
 * too, so the page says so long before it gives up; but after a long sleep the socket is most likely dead.
 */
function watchForSilence() {
  let pingedAt = 0;
  setInterval(() => {
    if (!session) return;
    if (pingedAt > lastHeard) {
      const waited = Date.now() - pingedAt;
      if (waited > (pingedAt - lastHeard > LONG_SILENCE_MS ? DOUBT_AFTER_MS : SILENCE_LIMIT_MS)) lose();
      else if (waited > DOUBT_AFTER_MS) connection.set({ trouble: "The chainlab computer is not answering. Waiting…" });
    } else if (Date.now() - lastHeard >= PING_EVERY_MS) {
      pingedAt = Date.now();
      ask("ping").catch(() => {});
    }
  }, 1_000);
}

export function connect() {
  Bokeh.set_log_level("warn");
  watchForSilence();
  joinOrGiveUp(document).then(() => session || lose());
}

const answers = new Map();

/** Ask for something that never changes, such as a figure: once, and as soon as there is a connection. */
export function askOnce(name) {
  if (!answers.has(name)) {
    let answered = false;
    const answer = new Promise((resolve) => onConnect(() => answered || ask(name).then(resolve)));
    answers.set(
      name,
      answer.finally(() => (answered = true)),
    );
  }
  return answers.get(name);
}

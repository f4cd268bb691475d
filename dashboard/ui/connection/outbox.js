// What the page tells its components, in the order in which the user did it. Results come back as Params.
import { connection, modelOf, onCue } from "#dashboard/ui/connection/components.js";
import { createStore } from "#dashboard/ui/utilities/store.js";

/**
 * @typedef {"done" | "refused" | "lost"} Answer The server has said why it refused; nobody has said that it was lost.
 * @typedef {Record<string, unknown>} Message
 * @typedef {{message: Message, share: number | null}} Slow
 */

/** The messages that have taken over half a second, oldest first, with how much is done if that is known. */
export const slow = createStore({ messages: /** @type {Slow[]} */ ([]) });

/** @type {Map<number, {message: Message, settle: (answer: Answer) => void, share?: number | null}>} */
const unanswered = new Map();
/** @type {Set<Promise<Answer>>} */
const underWay = new Set();
/** @type {Promise<unknown>} */
let turn = Promise.resolve();
let count = 0;

function listSlow() {
  const messages = [...unanswered.values()].flatMap(({ message, share }) =>
    share === undefined ? [] : { message, share },
  );
  if (messages.length || slow.messages.length) slow.set({ messages });
}

/**
 * Resolves once the server has acted and the page has all the Params that this changed.
 * @param {string} role
 * @param {Message | (() => Message | null)} content A function is called once `after` has resolved.
 * @param {Promise<unknown>} [after]
 * @returns {Promise<Answer>}
 */
export function send(role, content, after) {
  /** @type {Promise<Answer>} */
  const answer = new Promise((settle) => {
    const dispatch = async () => {
      await after;
      const [model, message] = [await modelOf(role), typeof content === "function" ? content() : content];
      if (!model || !message) return settle(model ? "refused" : "lost");
      unanswered.set(++count, { message, settle });
      const addressed = model.role === role ? message : { do: "work", view: role, ...message };
      model.send_msg(JSON.stringify({ number: count, message: addressed }));
    };
    turn = turn.then(dispatch).catch((error) => {
      settle("refused");
      reportError(error);
    });
  });
  if (role !== "frame") underWay.add(answer);
  answer.then(() => underWay.delete(answer));
  return answer;
}

/** The same, for what is no doing of the user's. @param {string} role @param {Message} message */
export function sendAside(role, message) {
  const answer = send(role, message);
  underWay.delete(answer);
  return answer;
}

/** Whether the page shows the result of all that the user has done. */
export const isIdle = () => underWay.size === 0;

/** Until all that has been sent so far is answered. */
export const settled = () => send("frame", { do: "ping" });

onCue("answered", ({ number, done }) => {
  unanswered.get(number)?.settle(done ? "done" : "refused");
  unanswered.delete(number);
  listSlow();
});
onCue("working", ({ number, share }) => {
  Object.assign(unanswered.get(number) ?? {}, { share });
  listSlow();
});
connection.watch(["status"], ({ status }) => {
  if (status !== "offline") return;
  unanswered.forEach(({ settle }) => settle("lost"));
  unanswered.clear();
  listSlow();
});

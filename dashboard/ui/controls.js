// The browser's half of controls.py. What is typed stays as it is until the server has had it.
import { connection } from "#dashboard/ui/connection/components.js";
import { $$, reached } from "#dashboard/ui/utilities/dom.js";
import { isHeld } from "#dashboard/ui/connection/morph.js";
import { notify, OFFLINE } from "#dashboard/ui/frame/notices.js";
import { send } from "#dashboard/ui/connection/outbox.js";

const TYPING_PAUSE_MS = 150;
const [DOUBLE_CLICK_MS, DOUBLE_CLICK_PX] = [500, 16];

/** @type {Map<HTMLElement, string>} Fields whose value the server has not been sent, with their view's role. */
const unsent = new Map();
/** @type {Map<HTMLElement, Promise<unknown>>} */
const unanswered = new Map();
/** @type {WeakMap<HTMLElement, number>} For each control, the count of `edits` at its last press. */
const pressedAt = new WeakMap();
/** @type {HTMLElement | null} */
let lostNotice = null;
let typingTimer = 0;
let edits = 0;

/** @param {Event} event */
const viewOf = (event) => reached(event, "[data-view]")?.dataset.view ?? "";

/** @param {HTMLElement} field */
function valueOf(field) {
  if (field instanceof HTMLDialogElement || field instanceof HTMLDetailsElement) return String(field.open);
  const { type, checked, value } = /** @type {HTMLInputElement} */ (field);
  return type === "checkbox" ? String(checked) : value;
}

/** @param {HTMLElement} field */
function showValue(field) {
  const [input, text] = [/** @type {HTMLInputElement} */ (field), field.dataset.value ?? ""];
  if (unsent.has(field) || unanswered.has(field) || isHeld(field) || !field.isConnected) return;
  if (field instanceof HTMLDialogElement) {
    if (text !== valueOf(field)) field[field.open ? "close" : "showModal"]();
  } else if (field instanceof HTMLDetailsElement) field.open = text === "true";
  else if (input.type === "checkbox")
    Object.assign(input, { checked: text === "true", indeterminate: text === "mixed" });
  else if (input.type === "radio") input.checked = text === input.value;
  else if (input.value !== text) input.value = text;
}

/** @param {HTMLElement} field */
async function commit(field) {
  const role = unsent.get(field);
  if (role === undefined || connection.status !== "online") return;
  unsent.delete(field);
  if (!field.dataset.entry) return showValue(field);
  const answer = send(role, { token: field.dataset.entry, text: valueOf(field) });
  unanswered.set(field, answer);
  if ((await answer) === "lost") unsent.set(field, role);
  if (unanswered.get(field) !== answer) return;
  unanswered.delete(field);
  if (field.dataset.on !== "change" && (await answer) !== "lost") commit(field);
  showValue(field);
}

/** One at a time is under way for each field, and the latest value wins. */
const commitTyping = () =>
  [...unsent.keys()].forEach((it) => it.dataset.on === "change" || unanswered.has(it) || commit(it));

/**
 * Send what a user has done, after all that they typed before it, and say so if it is lost.
 * @param {string} role
 * @param {Parameters<typeof send>[1]} message
 * @param {{after?: Promise<unknown>, lost?: string}} options
 */
export async function act(role, message, { after, lost = OFFLINE } = {}) {
  [...unsent.keys()].forEach(commit);
  const answer = await send(role, message, after);
  lostNotice?.remove(); // or it would contradict a second try that got through
  lostNotice = answer === "lost" ? notify(lost, { problem: true }) : null;
  return answer;
}

/** Call this once a view's elements are up to date. @param {HTMLElement} region @param {boolean} isNew */
export function showValues(region, isNew) {
  const fields = [region, ...$$("[data-value]", region)].filter((node) => "value" in node.dataset);
  if (isNew) fields.forEach(commit); // what was typed with no connection
  fields.forEach(showValue);
}

/** @param {Event} event */
function edited(event) {
  const field = /** @type {HTMLElement} */ (event.composedPath()[0]);
  if (!field.dataset?.entry) return;
  // When the teacher pauses the page a field loses the focus, but its user has not left it.
  if (["change", "focusout"].includes(event.type) && "paused" in document.documentElement.dataset) return;
  const isToggle = event.type === "close" || event.type === "toggle";
  if (isToggle && valueOf(field) === field.dataset.value && !unanswered.has(field)) return;
  if (event.type === "input") edits++;
  if (event.type === "input" || isToggle) unsent.set(field, viewOf(event));
  if (event.type !== "input") commit(field);
  else if (field.matches("[type=range]")) commitTyping();
  else {
    typingTimer ||= setTimeout(() => {
      typingTimer = 0;
      commitTyping();
    }, TYPING_PAUSE_MS);
  }
}

/** @param {KeyboardEvent} event */
function keyed(event) {
  const field = reached(event, "[data-on=change]");
  if (!field || !unsent.has(field) || event.isComposing) return;
  if (event.key === "Enter" && !field.matches("textarea")) commit(field);
  if (event.key !== "Escape") return;
  event.preventDefault();
  unsent.delete(field);
  showValue(field);
}

/**
 * A control is busy until it is answered, and keeps the focus. Meanwhile a press counts only if something has been typed.
 * @param {Event} event
 */
async function pressed(event) {
  const control = reached(event, event.type === "submit" ? "form[data-press]" : "[data-press]:not(form)");
  if (!control) return;
  event.preventDefault();
  if (control.hasAttribute("aria-busy") && pressedAt.get(control) === edits && !("repeats" in control.dataset)) return;
  const editsBefore = edits;
  pressedAt.set(control, edits);
  control.setAttribute("aria-busy", "true");
  await act(viewOf(event), { token: control.dataset.press }, { lost: control.dataset.lost });
  if (pressedAt.get(control) === editsBefore) control.removeAttribute("aria-busy");
}

/** By the second click of a double click, something else may be under the pointer: the next row's Remove, or the board. */
function ignoreSecondClicks() {
  const once = "[data-view], [data-press], [data-once], [data-opens], dialog, #notices, .menu > div";
  /** @type {MouseEvent | null} */
  let first = null;
  /** @param {MouseEvent} event */
  function ignore(event) {
    event.preventDefault();
    event.stopPropagation();
  }
  /** @param {MouseEvent} event */
  function clicked(event) {
    const button = reached(event, "button");
    if (event.detail <= 1) first = event.type === "click" && button?.closest(once) ? event : null;
    if (event.detail > 1 && first && !button?.hasAttribute("data-repeats")) ignore(event);
  }
  /** The board follows pointer events, which do not count clicks. @param {PointerEvent} event */
  function pressedAgain(event) {
    if (!first || event.timeStamp - first.timeStamp > DOUBLE_CLICK_MS || reached(event, "button")) return;
    if (Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < DOUBLE_CLICK_PX) ignore(event);
  }
  for (const type of /** @type {const} */ (["mousedown", "click", "dblclick"])) addEventListener(type, clicked, true);
  addEventListener("pointerdown", pressedAgain, true);
}

export function startControls() {
  for (const type of ["input", "change", "focusout", "close", "toggle"]) addEventListener(type, edited, true);
  for (const type of ["click", "submit"]) addEventListener(type, pressed);
  addEventListener("keydown", keyed, true);
  // When a page is left, Firefox closes its socket before it hides it.
  for (const type of ["visibilitychange", "beforeunload"])
    addEventListener(type, () => [...unsent.keys()].forEach(commit));
  ignoreSecondClicks();
}

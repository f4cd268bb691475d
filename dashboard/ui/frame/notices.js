// Short messages over the page, and the sign that something is taking a while.
import { onCue } from "#dashboard/ui/connection/components.js";
import { $, el, topDialog } from "#dashboard/ui/utilities/dom.js";
import { send, slow } from "#dashboard/ui/connection/outbox.js";
import { keepClear } from "#dashboard/ui/frame/keep-clear.js";
import { _ } from "#dashboard/ui/utilities/language.js";

export const OFFLINE = _("There is no connection to the chainlab computer just now.");

/**
 * All that is outside a modal dialog is inert, even over it, so a click on a notice's button arrives at the dialog.
 * @param {HTMLElement} button @param {number} forMs
 */
function passClicksTo(button, forMs) {
  /** @param {MouseEvent} event */
  function pass(event) {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    if (event.clientX <= left || event.clientX >= right || event.clientY <= top || event.clientY >= bottom) return;
    event.preventDefault();
    event.stopPropagation();
    button.click();
  }
  topDialog()?.addEventListener("click", pass, { capture: true, signal: AbortSignal.timeout(forMs) });
}

/**
 * Show a message in place of the last one.
 * @param {string} text
 * @param {{problem?: boolean, action?: {label: string, run: () => unknown} | null}} options
 */
export function notify(text, { problem = false, action = null } = {}) {
  const tray = $("#notices");
  const press = () => {
    notice.remove();
    action?.run();
  };
  const button = action && el("button", { onclick: press }, action.label);
  const notice = el("p", { class: problem ? "notice problem" : "notice" }, el("span", { dir: "auto" }, text), button);
  tray.replaceChildren(notice);
  // Showing it again lifts it over any dialog or fullscreen element that was opened since.
  tray.togglePopover?.(false);
  tray.togglePopover?.(true);
  keepClear(notice);
  const forMs = (action || problem ? 8000 : 2500) + 40 * text.length;
  if (button) passClicksTo(button, forMs);
  setTimeout(() => notice.remove(), forMs);
  return notice;
}

/** @param {number} notice */
async function accept(notice) {
  if ((await send("frame", { do: "accept", notice })) === "lost") notify(OFFLINE, { problem: true });
}

export function startNotices() {
  /** @type {HTMLElement | undefined} */
  let latest;
  onCue("notice", ({ number, text, problem, offer }) => {
    latest = notify(text, { problem, action: offer ? { label: offer, run: () => accept(number) } : null });
  });
  onCue("withdraw", () => latest?.remove());

  const [sign, bar] = [$("#working"), $("#working progress")];
  slow.watch(["messages"], ({ messages: [oldest] }) => {
    if (oldest && sign.hidden) keepClear(sign);
    sign.hidden = !oldest;
    sign.togglePopover?.(Boolean(oldest)); // over any dialog, as a hand-in's is
    if (oldest?.share) bar.setAttribute("value", String(oldest.share));
    else bar.removeAttribute("value");
  });
}

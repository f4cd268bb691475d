// Short messages over the page, and the sign that something is taking a while.
import { onCue } from "#dashboard/ui/connection/components.js";
import { $, el } from "#dashboard/ui/utilities/dom.js";
import { send, slow } from "#dashboard/ui/connection/outbox.js";
import { keepClear } from "#dashboard/ui/frame/keep-clear.js";
import { keepInReach, topDialog } from "#dashboard/ui/frame/top-dialog.js";
import { _ } from "#dashboard/ui/utilities/language.js";

export const OFFLINE = _("There is no connection to the chainlab computer just now.");

/** Showing it again lifts it over any dialog or fullscreen element that was opened since. @param {HTMLElement} tray */
function lift(tray) {
  tray.togglePopover?.(false);
  tray.togglePopover?.(true);
}

/** If its button has the focus, the dialog under it takes that, so the keyboard stays there. @param {Element | null} [notice] */
function takeAway(notice) {
  const heir = notice?.contains(document.activeElement) && topDialog();
  notice?.remove();
  if (!heir) return;
  heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

/**
 * Show a message in place of the last one.
 * @param {string} text
 * @param {{problem?: boolean, action?: {label: string, run: () => unknown} | null}} options
 */
export function notify(text, { problem = false, action = null } = {}) {
  const tray = $("#notices");
  const press = () => {
    takeAway(notice);
    action?.run();
  };
  const button = action && el("button", { onclick: press }, action.label);
  const notice = el("p", { class: problem ? "notice problem" : "notice" }, el("span", { dir: "auto" }, text), button);
  takeAway(tray.firstElementChild);
  tray.append(notice);
  lift(tray);
  keepClear(notice);
  setTimeout(() => takeAway(notice), (action || problem ? 8000 : 2500) + 40 * text.length);
  return notice;
}

/** @param {number} notice */
async function accept(notice) {
  if ((await send("frame", { do: "accept", notice })) === "lost") notify(OFFLINE, { problem: true });
}

export function startNotices() {
  const tray = $("#notices");
  keepInReach(tray, () => tray.firstChild && lift(tray));
  /** @type {HTMLElement | undefined} */
  let latest;
  onCue("notice", ({ number, text, problem, offer }) => {
    latest = notify(text, { problem, action: offer ? { label: offer, run: () => accept(number) } : null });
  });
  onCue("withdraw", () => takeAway(latest));

  const [sign, bar] = [$("#working"), $("#working progress")];
  slow.watch(["messages"], ({ messages: [oldest] }) => {
    if (oldest && sign.hidden) keepClear(sign);
    sign.hidden = !oldest;
    sign.togglePopover?.(Boolean(oldest)); // over any dialog, as a hand-in's is
    if (oldest?.share) bar.setAttribute("value", String(oldest.share));
    else bar.removeAttribute("value");
  });
}

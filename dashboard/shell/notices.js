import { $, el } from "#dashboard/shell/dom.js";
import { Refusal } from "#dashboard/shell/server.js";

/** Show a short message in place of the last one. `action` is an optional `{label, run}`, such as an Undo. */
export function notify(text, { problem = false, action = null } = {}) {
  const tray = $("#notices");
  const press = () => {
    notice.remove();
    action.run();
  };
  const notice = el(
    "p",
    { class: problem ? "notice problem" : "notice" },
    el("span", {}, text),
    action && el("button", { onclick: press }, action.label),
  );
  tray.replaceChildren(notice);
  // Showing it again lifts it over any dialog or fullscreen element that was opened since.
  tray.togglePopover?.(false);
  tray.togglePopover?.(true);
  setTimeout(() => notice.remove(), (action || problem ? 8000 : 2500) + 40 * text.length);
}

export function showUncaughtRefusals() {
  addEventListener("unhandledrejection", (event) => {
    if (!(event.reason instanceof Refusal)) return;
    event.preventDefault();
    notify(event.reason.message, { problem: true });
  });
}

// Links into the page, and links out of it.
import { connection, onCue } from "#dashboard/ui/connection/components.js";
import { $ } from "#dashboard/ui/utilities/dom.js";
import { notify } from "#dashboard/ui/frame/notices.js";
import { send } from "#dashboard/ui/connection/outbox.js";
import { _ } from "#dashboard/ui/utilities/language.js";

const THIS_COMPUTER = /^(localhost|127(\.\d+){3})$/;

/** A fragment with values in it, as `#starter=NAME` or `#section?mass-a=1`, is for the server. */
function tellLink() {
  if (connection.status !== "online" || !location.hash.includes("=")) return;
  send("frame", { do: "link", fragment: location.hash.slice(1) });
}

/** A link is followed once: a reload, or Back, should show the work done since. */
function dropValues() {
  history.replaceState(null, "", location.pathname + location.search + location.hash.replace(/(\?|^#[^?]*=).*/, ""));
}

/** Show a link in a read-only field, and copy it. @param {{selector: string, fragment: string, address: string}} link */
function share({ selector, fragment, address }) {
  const field = /** @type {HTMLInputElement} */ ($(selector));
  field.value = `${address || new URL(".", location.href)}#${fragment}`;
  field.select();
  // A classroom's plain-HTTP address has no navigator.clipboard.
  const copied = document.execCommand("copy") ? _("The link is copied.") : _("Copy the link from the box.");
  notify(
    THIS_COMPUTER.test(new URL(field.value).hostname) ? `${copied} ${_("It opens only on this computer.")}` : copied,
  );
}

export function startLinks() {
  addEventListener("hashchange", tellLink);
  connection.watch(["status"], tellLink);
  onCue("link-used", dropValues);
  onCue("share", share);
}

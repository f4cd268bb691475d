// The sign that a request is taking a while. The server says which are, and how far they have got.
import { el } from "#dashboard/shell/dom.js";
import { slowRequests } from "#dashboard/shell/server.js";

export function startWorkingSign() {
  const bar = el("progress", { "aria-label": "Work done" });
  const sign = el("p", { id: "working", popover: "manual", hidden: true }, "Working it out…", bar);
  document.body.append(sign);
  slowRequests.watch(["oldest"], ({ oldest }) => {
    sign.hidden = !oldest;
    sign.togglePopover?.(Boolean(oldest)); // over any dialog, as a hand-in's is
    if (oldest?.share) bar.value = oldest.share;
    else bar.removeAttribute("value");
  });
}

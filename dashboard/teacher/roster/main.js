import { onCue } from "#dashboard/ui/connection/components.js";
import { keepInReach } from "#dashboard/ui/frame/top-dialog.js";
import { el } from "#dashboard/ui/utilities/dom.js";

onCue("print", () => requestAnimationFrame(() => print()));

keepInReach(el("div", { id: "entry-requests" }));

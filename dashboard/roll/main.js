import { onCue } from "#dashboard/shell/components.js";

onCue("print", () => requestAnimationFrame(() => print()));

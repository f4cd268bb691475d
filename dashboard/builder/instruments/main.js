import { onCue } from "#dashboard/ui/connection/components.js";
import { $, $$, el } from "#dashboard/ui/utilities/dom.js";
import { withUnit } from "#dashboard/ui/utilities/format.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { startGauges } from "#dashboard/builder/instruments/gauges.js";
import { startMeters } from "#dashboard/builder/instruments/meters.js";
import { startMotion } from "#dashboard/builder/instruments/motion.js";
import { startProbe } from "#dashboard/builder/instruments/probe.js";
import { instruments, isChosenByStep, NONE } from "#dashboard/builder/instruments/state.js";
import { startStopwatch } from "#dashboard/builder/instruments/stopwatch.js";
import { startTimers } from "#dashboard/builder/instruments/timers.js";

const STROBE_SECONDS = [0.05, 0.1, 0.25, 0.5];

/** @type {HTMLSelectElement} */
const strobeStep = $("#strobe-step");

$("#measure").addEventListener("click", () => {
  instruments.set({ ...NONE, open: !instruments.open });
  if (instruments.open) $("#instruments").scrollIntoView({ block: "nearest" });
});
instruments.watch(["open"], ({ open }) => {
  $("#instruments").hidden = $("#instrument-layer").hidden = !open;
  $("#measure").setAttribute("aria-expanded", String(open));
});
for (const button of $$("[data-instrument]")) {
  const name = /** @type {keyof typeof NONE} */ (button.dataset.instrument);
  button.addEventListener("click", (event) => {
    instruments.set({ [name]: !instruments[name] });
    // A press by key goes on to the handle, which is many stops away.
    if (event.detail === 0) $(`[data-of=${name}]:not([hidden])`)?.focus();
  });
  instruments.watch([name], () => button.setAttribute("aria-pressed", String(instruments[name])));
}
for (const seconds of STROBE_SECONDS) {
  strobeStep.append(el("option", { value: seconds }, _("Every {time}", { time: withUnit(seconds, "s") })));
}
strobeStep.value = String(instruments.strobeSeconds);
strobeStep.addEventListener("change", () => instruments.set({ strobeSeconds: Number(strobeStep.value) }));
instruments.watch(["strobe"], ({ strobe }) => (strobeStep.hidden = !strobe));
// Once the step that came with the cue is showing.
onCue("timers", () => setTimeout(() => isChosenByStep() || instruments.set({ open: true, timers: true })));

startGauges();
startProbe();
startTimers();
startStopwatch();
startMotion();
startMeters();

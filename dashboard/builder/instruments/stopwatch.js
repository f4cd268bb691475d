// The stopwatch that a pupil starts and stops by hand.
import { $, setText } from "#dashboard/ui/utilities/dom.js";
import { fixed } from "#dashboard/ui/utilities/format.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { createStore } from "#dashboard/ui/utilities/store.js";
import { atEnd, clock } from "#dashboard/builder/board/clock.js";
import { onScreen } from "#dashboard/builder/board/screen.js";
import { CLEARED, followed, isCounting, pressed, secondsOn } from "#dashboard/builder/instruments/hand-timing.js";
import { instruments, showReading } from "#dashboard/builder/instruments/state.js";

const stopwatch = createStore({ timing: CLEARED, entered: CLEARED, hasCell: false });

const [button, enter] = [$("#stopwatch-press"), $("#stopwatch-enter")];

function show() {
  $("#stopwatch").hidden = !instruments.stopwatch;
  const { timing } = stopwatch;
  const [seconds, counts] = [secondsOn(timing, clock.time), isCounting(timing)];
  const time = `${fixed(seconds, 2)} s`;
  setText($("#stopwatch-reading"), time);
  setText(button, counts ? _("Stop", { context: "stopwatch" }) : _("Start", { context: "stopwatch" }));
  enter.hidden = !stopwatch.hasCell;
  enter.setAttribute("aria-disabled", String(counts || !seconds || timing === stopwatch.entered));
  const hasRunOut = counts && clock.duration > 0 && atEnd();
  const stopped = !counts && seconds && _("The stopwatch reads {time}.", { time });
  const ranOut = hasRunOut && _("The run ended before you stopped the stopwatch.");
  showReading("stopwatch", stopped || ranOut || _("Start and stop it with its button or the B key."));
}

export function startStopwatch() {
  const clear = () => stopwatch.set({ timing: CLEARED });
  button.addEventListener("click", () => stopwatch.set({ timing: pressed(stopwatch.timing, clock.time) }));
  enter.addEventListener("click", () => {
    if (enter.getAttribute("aria-disabled") === "true") return;
    dispatchEvent(new CustomEvent("reading", { detail: { seconds: secondsOn(stopwatch.timing, clock.time) } }));
    stopwatch.set({ entered: stopwatch.timing }); // It stays on show, since the table may refuse it.
  });
  onScreen(clear);
  instruments.watch(["stopwatch"], () => (clear(), show()));
  stopwatch.watch(["timing", "entered", "hasCell"], show);
  // The open results table has this element while it has a typed column of times.
  addEventListener("painted", () => stopwatch.set({ hasCell: $("#take-reading") !== null }));
  clock.watch(["time"], ({ time }) => {
    if (!isCounting(stopwatch.timing)) return;
    stopwatch.set({ timing: followed(stopwatch.timing, time) });
    show();
  });
  // A run that was begun from a table leaves the focus in a box, where the key would be typed.
  clock.watch(["playing"], ({ playing }) => {
    if (!playing || !instruments.stopwatch || document.activeElement?.closest("#viewer, dialog")) return;
    button.focus({ preventScroll: true });
    $("#stage").scrollIntoView({ block: "nearest" }); // On a phone, the table is below the board.
  });
}

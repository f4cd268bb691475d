import { bench } from "#dashboard/board/state.js";
import { runOrPause } from "#dashboard/board/transport.js";
import { startChallenge } from "#dashboard/lesson/challenge.js";
import { startGuidance } from "#dashboard/lesson/guidance.js";
import { $ } from "#dashboard/shell/dom.js";
import "#dashboard/shell/maths.js";

startGuidance();
startChallenge();
$("#predicting").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing && !bench.run) runOrPause();
});

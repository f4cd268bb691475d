import { bench } from "#dashboard/builder/board/state.js";
import { runOrPause } from "#dashboard/builder/board/transport.js";
import { startChallenge } from "#dashboard/lessons/player/challenge.js";
import { startGuidance } from "#dashboard/lessons/player/guidance.js";
import { startReadingAloud } from "#dashboard/lessons/player/read-aloud.js";
import { $ } from "#dashboard/ui/utilities/dom.js";
import "#dashboard/ui/maths.js";

startGuidance();
startChallenge();
startReadingAloud();
$("#predicting").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing && !bench.run) runOrPause();
});

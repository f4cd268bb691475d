// The challenge's rules, ticked once the playhead has reached the end of the run that the server judged.
import { $, $$, setText } from "#dashboard/ui/utilities/dom.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { followPlayhead } from "#dashboard/builder/board/readouts.js";
import { INSTANT } from "#dashboard/builder/board/samples.js";
import { bench } from "#dashboard/builder/board/state.js";

const challenge = /** @type {HTMLDetailsElement} */ ($("#challenge"));
let [step, opened] = ["", ""];

function show() {
  const { run, story } = bench;
  const ended = run !== null && clock.time >= run.duration - INSTANT;
  const verdicts = (ended && story?.verdicts) || [];
  const met = ended && Boolean(story?.challengeMet);
  $("#lesson").classList.toggle("unfinished", run !== null && !ended && clock.playing);
  challenge.classList.toggle("met", met);
  setText($("#challenge-state"), met ? _("Challenge met!") : _("Challenge"));
  $$("#rules li").forEach((rule, place) => {
    const [holds, reason = ""] = verdicts[place] ?? [];
    const state = holds === undefined ? "" : holds ? "met" : "unmet";
    if (rule.dataset.state !== state) rule.dataset.state = state;
    setText($(".tick", rule), state && (holds ? _("Met.") : _("Not met.")));
    setText($(".muted", rule), reason);
  });
  // A starter that is as it came is no attempt, so its card stays short.
  if (!verdicts.length || !story?.isAttempt || opened === story.attempt) return;
  opened = story.attempt;
  challenge.open = true;
}

export function startChallenge() {
  $("#rules").addEventListener("painted", () => {
    const now = $("#rules").dataset.step ?? "";
    if (now !== step) challenge.open = !$("#challenge-text").textContent;
    step = now;
    show();
  });
  bench.watch(["story"], show);
  followPlayhead(show);
}

// Run, pause, step, scrub and reset.
import { $, el, icon } from "#dashboard/shell/dom.js";
import { fixed, withUnit } from "#dashboard/shell/format.js";
import { slow } from "#dashboard/shell/outbox.js";
import { dropRun, ensureRun, tell } from "#dashboard/board/component.js";
import { atEnd, clock, pause, play, seek, setDuration, step } from "#dashboard/board/clock.js";
import { setLayer } from "#dashboard/board/layers.js";
import { seriesOf } from "#dashboard/board/samples.js";
import { colourOf } from "#dashboard/board/shapes.js";
import { bench, BOARD, findThing, OWN_BALL } from "#dashboard/board/state.js";

const MOST_CONTACT_MARKS = 200;

const isWorking = () => slow.messages.some(({ message }) => message.do === "run");

export async function runOrPause() {
  if (clock.playing) pause();
  else if (isWorking()) reset();
  else if (await ensureRun()) play();
}

async function stepBy(direction) {
  if (clock.duration > 0 || (direction > 0 && (await ensureRun()))) step(direction);
}

/** Back to the starting design. */
function reset() {
  dropRun();
  seek(0);
}

/** A run is the same up to where the old one ended, so a new ending keeps the playhead. */
async function changeEnding(ending) {
  const [{ time, playing }, wasStopped] = [clock, bench.run !== null && atEnd()];
  const done = await tell({ do: "ending", ...ending });
  showEnding();
  if (!done || !bench.run) return;
  seek(time);
  if ((playing || wasStopped) && !atEnd()) play();
}

function showEnding() {
  if (!bench.scene) return;
  const [{ seconds, through_goal: throughGoal }, limit] = [bench.scene, $("#time-limit")];
  $("#through-goal").checked = throughGoal;
  // A file can have any limit.
  $(".own", limit)?.remove();
  limit.value = seconds;
  if (!limit.value) limit.append(el("option", { class: "own", value: seconds }, withUnit(seconds, "s", 4)));
  limit.value = seconds;
}

/** The followed thing's lines. If it has no path, the trail on the board is that of the design's ball. */
function showTrail({ run, followed }) {
  const trailOf = (id) => {
    const series = run && seriesOf(run, id);
    return series && { ...series, id, colour: colourOf(findThing(id)), alpha: 0.75, label: "This run" };
  };
  const own = trailOf(followed);
  const path = own?.x ? own : trailOf(OWN_BALL);
  const marked = ({ kind, by, target }) => (kind === "contact" || kind === "gate") && [by, target].includes(path.id);
  const contacts = path ? run.events.filter(marked).slice(0, MOST_CONTACT_MARKS) : [];
  setLayer("run", {
    trails: [own, path && path !== own && { ...path, charted: false }].filter(Boolean),
    marks: contacts.map(({ x, y, t }) => ({ x, y, from: t, kind: "contact", colour: path.colour })),
  });
}

export function startTransport() {
  const scrubber = $("#scrubber");
  bench.watch(["run"], ({ run }) => {
    seek(0);
    setDuration("run", run?.duration ?? 0);
  });
  bench.watch(["run", "followed"], showTrail);
  bench.watch(["scene"], showEnding);
  bench.watch(["live", "view"], ({ live, view }) => ($("#run").disabled = !live || !view));

  $("#run").addEventListener("click", runOrPause);
  $("#reset").addEventListener("click", reset);
  $("#restart").addEventListener("click", () => {
    seek(0);
    runOrPause();
  });
  $("#step-back").addEventListener("click", () => stepBy(-1));
  $("#step-forward").addEventListener("click", () => stepBy(1));
  scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber / BOARD.RATE));
  $("#pace").addEventListener("change", (event) => clock.set({ pace: Number(event.target.value) }));
  $("#through-goal").addEventListener("change", ({ target }) => changeEnding({ through_goal: target.checked }));
  $("#time-limit").addEventListener("change", ({ target }) => changeEnding({ seconds: Number(target.value) }));

  let shown = null;
  function showRunButton() {
    const [symbol, label] = clock.playing ? ["pause", "Pause"] : isWorking() ? ["close", "Stop"] : ["play", "Run"];
    // Replacing what is under a finger would lose the press.
    if (label !== shown) $("#run").replaceChildren(icon(symbol), label);
    shown = label;
  }
  clock.watch(["playing"], showRunButton);
  slow.watch(["messages"], showRunButton);
  function showRange() {
    scrubber.max = Math.max(1, Math.ceil(clock.duration * BOARD.RATE - 1e-6));
    for (const id of ["#scrubber", "#step-back", "#restart"]) $(id).disabled = clock.duration === 0;
    // A ball that starts in a goal makes a run of no length.
    $("#reset").disabled = clock.duration === 0 && !bench.run;
  }
  clock.watch(["duration"], showRange);
  bench.watch(["run"], showRange);
  clock.watch(["time", "duration", "playing"], ({ time, playing }) => {
    scrubber.value = Math.ceil(time * BOARD.RATE - 1e-6);
    if (!playing) scrubber.setAttribute("aria-valuetext", `${fixed(time, 2)} seconds`);
  });
}

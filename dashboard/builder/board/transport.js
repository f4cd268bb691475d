// Run, pause, step, scrub and reset.
import { $, el, icon } from "#dashboard/ui/utilities/dom.js";
import { fixed, withUnit } from "#dashboard/ui/utilities/format.js";
import { slow } from "#dashboard/ui/connection/outbox.js";
import { createStore } from "#dashboard/ui/utilities/store.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { dropRun, ensureRun, tellAndAwaitRun } from "#dashboard/builder/board/component.js";
import { atEnd, clock, pause, play, seek, setArrived, setDuration, step } from "#dashboard/builder/board/clock.js";
import { setLayer } from "#dashboard/builder/board/layers.js";
import { knownMass } from "#dashboard/builder/board/locks.js";
import { seriesOf } from "#dashboard/builder/board/samples.js";
import { colourOf } from "#dashboard/builder/board/shapes.js";
import { bench, BOARD, thingOf, OWN_BALL } from "#dashboard/builder/board/state.js";

const MOST_CONTACT_MARKS = 200;

const [scrubber, throughGoal] = /** @type {HTMLInputElement[]} */ ([$("#scrubber"), $("#through-goal")]);
const [pace, limit] = /** @type {HTMLSelectElement[]} */ ([$("#pace"), $("#time-limit")]);

const isWorking = () => slow.messages.some(({ message }) => message.do === "run");

/** How many presses are waiting for a run. Reset takes them back. */
const waiting = createStore({ presses: 0 });

async function awaitRun(again = false) {
  waiting.set({ presses: waiting.presses + 1 });
  const isDue = await ensureRun(again);
  waiting.set({ presses: waiting.presses - 1 });
  return isDue;
}

export async function runOrPause(again = false) {
  if (clock.playing) pause();
  else if (isWorking()) reset();
  else if (await awaitRun(again)) play();
}

export function playFromStart() {
  seek(0);
  runOrPause(true);
}

/** @param {number} direction */
async function stepBy(direction) {
  if (clock.duration > 0 || (direction > 0 && (await awaitRun()))) step(direction);
}

/** Back to the starting design. */
function reset() {
  dropRun();
  seek(0);
}

/**
 * A run is the same up to where the old one ended, so a new ending keeps the playhead.
 * @param {{seconds?: number, through_goal?: boolean}} ending
 */
async function changeEnding(ending) {
  const [{ time, playing }, wasStopped] = [clock, bench.run !== null && atEnd()];
  const done = await tellAndAwaitRun({ do: "ending", ...ending });
  showEnding();
  if (!done || !bench.run) return;
  seek(time);
  if ((playing || wasStopped) && !atEnd()) play();
}

function showEnding() {
  const { seconds } = bench.scene;
  throughGoal.checked = bench.scene.through_goal;
  // A file can have any limit.
  $(".own", limit)?.remove();
  limit.value = String(seconds);
  if (!limit.value) limit.append(el("option", { class: "own", value: seconds }, withUnit(seconds, "s", 4)));
  limit.value = String(seconds);
}

/**
 * The followed thing's lines. If it has no path, the trail on the board is that of the design's ball.
 * @param {Bench} bench
 */
function showTrail({ run, followed }) {
  const trailOf = (/** @type {string | null} */ id) => {
    const series = run && seriesOf(run, id);
    return (
      series && {
        ...series,
        id,
        mass: knownMass(thingOf(id)),
        colour: colourOf(thingOf(id)),
        alpha: 0.75,
        label: _("This run"),
      }
    );
  };
  const own = trailOf(followed);
  const path = own?.x ? own : trailOf(OWN_BALL);
  const contacts = (run?.events ?? []).filter(
    ({ kind, by, target }) => path && (kind === "contact" || kind === "gate") && [by, target].includes(path.id),
  );
  setLayer("run", {
    trails: [own, path && path !== own ? { ...path, charted: false } : null].filter((trail) => trail !== null),
    marks: contacts
      .slice(0, MOST_CONTACT_MARKS)
      .map(({ x, y, t }) => ({ x, y, from: t, kind: "contact", colour: path?.colour })),
  });
}

export function startTransport() {
  bench.watch(["run"], ({ run }) => {
    seek(0);
    setDuration("run", run?.duration ?? 0);
  });
  bench.watch(["scene", "run", "arrived", "followed"], showTrail);
  bench.watch(["run", "arrived"], ({ run, arrived }) => setArrived(run ? arrived : Infinity));
  bench.watch(["scene"], showEnding);
  bench.watch(["live", "view"], ({ live, view }) => $("#run").toggleAttribute("disabled", !live || !view));

  $("#run").addEventListener("click", () => runOrPause());
  $("#reset").addEventListener("click", reset);
  $("#restart").addEventListener("click", playFromStart);
  $("#step-back").addEventListener("click", () => stepBy(-1));
  for (const id of ["#step-forward", "#first-step"]) $(id).addEventListener("click", () => stepBy(1));
  scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber / BOARD.RATE));
  pace.addEventListener("change", () => clock.set({ pace: Number(pace.value) }));
  throughGoal.addEventListener("change", () => changeEnding({ through_goal: throughGoal.checked }));
  limit.addEventListener("change", () => changeEnding({ seconds: Number(limit.value) }));

  let shown = "";
  function showRunButton() {
    const [symbol, label] = clock.playing
      ? ["pause", _("Pause")]
      : isWorking()
        ? ["close", _("Stop")]
        : ["play", _("Run")];
    // Replacing what is under a finger would lose the press.
    if (label !== shown) $("#run").replaceChildren(icon(symbol), label);
    shown = label;
  }
  clock.watch(["playing"], showRunButton);
  slow.watch(["messages"], showRunButton);
  function showRange() {
    scrubber.max = String(Math.max(1, Math.ceil(clock.duration * BOARD.RATE - 1e-6)));
    for (const id of ["#scrubber", "#step-back", "#restart"]) $(id).toggleAttribute("disabled", !clock.duration);
    // A ball that starts in a goal makes a run of no length.
    const hasNoRun = $("#reset").toggleAttribute("disabled", !clock.duration && !bench.run && !waiting.presses);
    if (!hasNoRun) $("#viewer").classList.remove("before-first-run");
  }
  clock.watch(["duration"], showRange);
  bench.watch(["run"], showRange);
  waiting.watch(["presses"], showRange);
  clock.watch(["time", "duration", "playing"], ({ time, playing }) => {
    scrubber.valueAsNumber = Math.ceil(time * BOARD.RATE - 1e-6);
    if (!playing) scrubber.setAttribute("aria-valuetext", _("{number} seconds", { number: fixed(time, 2) }));
  });
}

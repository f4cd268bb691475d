// The numbers that follow the playhead, and why a run ended.
import { $, el, setText } from "../shell/dom.js";
import { fixed } from "../shell/format.js";
import { clock } from "./clock.js";
import { eventsUpTo, INSTANT, sampleAt } from "./samples.js";
import { bench } from "./state.js";

/** Digits that change faster cannot be read, and each change costs a layout. */
const PLAYING_REFRESH_MS = 80;

const EXACT = [
  ["t", "Time", "s", 4],
  ["x", "X, from the left wall", "px", 2],
  ["y", "Y, down from the ceiling", "px", 2],
  ["height", "Height above the floor", "px", 2],
  ["vx", "Velocity, to the right", "px/s", 2],
  ["vy", "Velocity, downward", "px/s", 2],
  ["speed", "Speed", "px/s", 2],
];

function ending(run) {
  if (run.outcome === "timeout") return `The time limit of ${fixed(run.duration, 0)} s ended the run.`;
  if (run.outcome === "settled") return "The run ended because nothing can change any more.";
  const speed = run.speed.at(-1);
  return `The run ends at the goal.${speed > 0 ? ` The ball was still moving at ${fixed(speed, speed < 1 ? 2 : 0)} px/s.` : ""}`;
}

/** Call `show` as the playhead or the run changes: at a readable rate while playing, and always when paused. */
export function followPlayhead(show) {
  let shownAt = 0;
  clock.watch(["time", "playing"], ({ playing }) => {
    if (playing && performance.now() - shownAt < PLAYING_REFRESH_MS) return;
    shownAt = performance.now();
    show();
  });
  bench.watch(["scene", "run"], show);
}

export function startReadouts() {
  const cells = EXACT.map(([name]) => el("td", { "data-quantity": name }));
  $("#exact tbody").append(
    ...EXACT.map(([, label], row) => el("tr", {}, el("th", { scope: "row" }, label), cells[row])),
  );

  followPlayhead(() => {
    const { run, scene } = bench;
    const events = eventsUpTo(run, clock.time);
    const count = (kind) => String(events.filter((event) => event.kind === kind).length);
    const arrival = events.find((event) => event.kind === "goal");
    const ended = run !== null && clock.time >= run.duration - INSTANT;
    const hasGoal = scene?.things.some(({ type }) => type === "goal");
    const waiting = !hasGoal ? "None" : ended ? "Not reached" : "Not yet";
    setText($("#readout-time"), `${fixed(clock.time, 2)} s`);
    setText($("#readout-contacts"), count("contact"));
    setText($("#readout-fallen"), count("fallen"));
    setText($("#readout-goal"), arrival ? `at ${fixed(arrival.t, 2)} s` : waiting);
    $("#readout-goal").classList.toggle("reached", Boolean(arrival));
    setText($("#ending"), ended ? ending(run) : "");

    const sample = run && sampleAt(run.t, clock.time);
    EXACT.forEach(([name, , unit, decimals], row) => {
      setText(cells[row], run ? `${fixed(run[name][sample], decimals)} ${unit}` : "–");
    });
  });
}

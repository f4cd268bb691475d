// Each gate's time and speed, and each swing's period, as marks on the board. They are the run's measures.
import { _, decimalMark } from "#dashboard/ui/utilities/language.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { setLayer } from "#dashboard/builder/board/layers.js";
import { followPlayhead } from "#dashboard/builder/board/readouts.js";
import { INSTANT } from "#dashboard/builder/board/samples.js";
import { bench, findThing } from "#dashboard/builder/board/state.js";
import { reading } from "#dashboard/builder/board/units.js";
import { instruments, measuredRun, showReading } from "#dashboard/builder/instruments/state.js";

const MOST_SAID = 4;

/** @typedef {Mark & {from: number, said: string}} Timer */

/** @param {Run} run @returns {Timer[]} */
function timersOf(run) {
  const crossings = run.events.filter(({ kind }) => kind === "gate").reverse();
  const gates = [...new Map(crossings.map((it) => [it.target, it])).values()].map((crossing) => {
    const [time, speed] = [reading(crossing.t, "s", 3), reading(crossing.speed_before, "px/s", 1)];
    const thing = findThing(crossing.target)?.label ?? "";
    const said = _("{thing} was crossed at {time}, at {speed}.", { thing, time, speed });
    const text = [time, speed].join(decimalMark === "," ? "; " : ", ");
    return { x: crossing.x, y: crossing.y, from: crossing.t, text, colour: "gate", said };
  });
  const swings = (bench.story?.periods ?? []).flatMap(([id, seconds]) => {
    const [thing, period] = [findThing(id), reading(seconds, "s", 3)];
    if (!thing || !seconds) return [];
    const said = _("{thing} has a period of {time}.", { thing: thing.label, time: period });
    const { first = 0 } = [...run.angles, ...run.travel].find((it) => it.id === id) ?? {};
    return {
      x: thing.x,
      y: thing.y,
      from: Math.min((run.t[first] ?? Infinity) + seconds, run.duration),
      text: _("Period {time}", { time: period }),
      said,
    };
  });
  return [...gates, ...swings].sort((one, other) => one.from - other.from);
}

export function startTimers() {
  /** @type {Timer[]} */
  let timers = [];
  function say() {
    const reached = timers.filter(({ from }) => from <= clock.time + INSTANT).slice(-MOST_SAID);
    const said = reached.map((timer) => timer.said).join(" ");
    showReading("timers", said || _("Timers show when a gate is crossed, and when a swing is complete."));
  }
  function mark() {
    const run = instruments.timers && measuredRun();
    if (run || timers.length) setLayer("timers", { marks: (timers = run ? timersOf(run) : []) });
    say();
  }
  instruments.watch(["timers"], mark);
  bench.watch(["run", "arrived", "story", "units", "things", "preview"], mark);
  followPlayhead(say);
}

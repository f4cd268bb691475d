// The whole machine in time and space: what is happening at each moment, and where each section's board lies. Pure.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { INSTANT, positionAt, sampleAt, valueAt } from "#dashboard/builder/board/samples.js";
import { FINISH_S } from "#dashboard/builder/sound/finish.js";

/** A goal and its pass last as long as the confetti. */
const SECONDS = { opening: 2, stopped: 5, help: 3.6, goal: 1, pass: 1.5, finish: 3.5 };

/** @param {SentSection[]} sections @returns {MachineStage[]} */
export function stagesOf(sections) {
  /** @type {MachineStage[]} */
  const stages = [];
  /** @param {MachineStage["name"]} name @param {number} place @param {number} seconds */
  function add(name, place, seconds) {
    const from = stages.at(-1)?.to ?? 0;
    stages.push({ name, place, from, to: from + seconds });
  }
  add("opening", 0, SECONDS.opening);
  sections.forEach(({ pace, reached }, place) => {
    const isLast = place === sections.length - 1;
    add("run", place, pace[pace.length - 1][0]);
    for (const name of /** @type {const} */ (["stopped", "help"])) if (!reached) add(name, place, SECONDS[name]);
    add("goal", place, isLast ? FINISH_S : SECONDS.goal);
    add(isLast ? "finish" : "pass", place, isLast ? SECONDS.finish : SECONDS.pass);
  });
  return stages;
}

/** @param {Pair} pair */
const skipped = ([watched, runTime]) => runTime - watched;

/** The time in a section's run after so many seconds of watching it. @param {Pair[]} pace @param {number} watched */
export function runTimeAt(pace, watched) {
  const [shown, own] = [0, 1].map((column) => pace.map((pair) => pair[column]));
  return valueAt(own, positionAt(shown, watched));
}

/**
 * The steps of the whole are those of each section's longest chain, and one for each goal that a section reaches by itself.
 * @param {SentSection[]} sections @param {MachineStage[]} stages @param {number} time @returns {MachineMoment}
 */
export function momentAt(sections, stages, time) {
  const starts = stages.map(({ from }) => from);
  const stage = stages[sampleAt(starts, time)];
  const { name, place, from, to } = stage;
  const { pace, stepTimes, reached } = sections[place];
  const watched = Math.max(time - sectionStarts(stages)[place], 0);
  const runTime = runTimeAt(pace, watched);
  const [hasRun, piece] = [name !== "opening" && name !== "run", pace.findIndex(([shown]) => shown > watched)];
  const done = sections.slice(0, place + Number(hasRun));
  const soFar = name === "run" ? stepTimes.filter((t) => t <= runTime + INSTANT).length : 0;
  return {
    ...stage,
    share: clamp((time - from) / (to - from || 1), 0, 1),
    watched,
    runTime,
    isFastForward: piece > 0 && skipped(pace[piece]) > skipped(pace[piece - 1]) + INSTANT,
    steps: done.reduce((sum, it) => sum + it.stepTimes.length + Number(it.reached), soFar),
    hands: done.filter((it) => !it.reached).length - Number(name === "stopped" && !reached),
  };
}

/** When each section is set off. @param {MachineStage[]} stages */
export const sectionStarts = (stages) => stages.flatMap(({ name, from }) => (name === "run" ? from : []));

/**
 * Where the playhead goes when only some sections are kept: to the same moment, or to the section after one that has gone.
 * @param {SentSection[]} sections @param {SentSection[]} kept @param {number} time
 */
export function timeAmong(sections, kept, time) {
  const [{ name, place, watched }, stages] = [momentAt(sections, stagesOf(sections), time), stagesOf(kept)];
  if (name === "opening") return time;
  const starts = [...sectionStarts(stages), stages[stages.length - 1].from];
  const before = sections.slice(0, place).filter((it) => kept.includes(it));
  return starts[before.length] + (kept.includes(sections[place]) ? watched : 0);
}

/**
 * The top left corner of each board. They stand side by side, each with its start level with the goal before it.
 * @param {SentSection[]} sections @param {number} width Of a board.
 */
export function cornersOf(sections, width) {
  let y = 0;
  return sections.map(({ start }, place) => {
    y += place ? sections[place - 1].goal.y - start.y : 0;
    return { x: place * width, y };
  });
}

/** Where guidance says to look. Without any, where the ball has ended. @param {SentSection} section */
export const stopMarks = ({ marks, end }) =>
  marks.length
    ? marks.map(({ text, points }) => ({ text, points: points.map(([x, y]) => ({ x, y })) }))
    : [{ text: "", points: [end] }];

/** From 0 to 1 while a share goes from `from` to `to`, gently at both ends. @param {number} share */
export function eased(share, from = 0, to = 1) {
  const part = clamp((share - from) / (to - from), 0, 1);
  return part * part * (3 - 2 * part);
}

/** @param {Point} from @param {Point} to @param {number} share */
export const along = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

// The `Board` of views.py: its Params into `bench`, and gestures back to it.
import { remembered } from "#dashboard/builder/board/shapes.js";
import { bench, selecting, withChanged } from "#dashboard/builder/board/state.js";
import { isWhole, onPiece, transferOf } from "#dashboard/builder/board/transfer.js";
import { runReader, unpack } from "#dashboard/builder/board/unpacking.js";
import { onComponent } from "#dashboard/ui/connection/components.js";
import { $ } from "#dashboard/ui/utilities/dom.js";
import { act } from "#dashboard/ui/controls.js";
import { isIdle, send, settled } from "#dashboard/ui/connection/outbox.js";

/** @typedef {import("#dashboard/ui/connection/outbox.js").Message} Message One of messages.py. */

const PARAMS = [
  "scene",
  "attempt",
  "run",
  "story",
  "overlays",
  "ghost",
  "replay",
  "forces",
  "picked",
  "selection",
  "editor",
  "units",
];

const unpacked = remembered(unpack);
/** @type {Model} */
let board;
/** While the server has yet to hear of a reset or a selection, its own word on that is out of date. */
const ahead = { run: 0, selection: 0 };
let [toldSelection, resetWasLost] = ["", false];
/** @type {Set<{board: string, preview: Thing[]}>} What the edits that are on their way have shown. */
const unanswered = new Set();
/** Counts what the user has done that a run which is on its way must not start playing over. */
let interruptions = 0;
/** @type {(() => void)[]} */
const awaitingRun = [];

/** @param {Model | Bench} holder */
const selectionKey = ({ selection, editor }) => JSON.stringify([selection, editor]);

/** @param {Scene} scene */
function thingsOf(scene) {
  const previews = [...unanswered].flatMap(({ board, preview }) => (board === scene.board ? preview : []));
  return withChanged(scene.things, previews);
}

const readerOf = remembered(runReader);

/** The run, as far as it has come, and whether any more is to come. @returns {[Run | null, boolean]} */
function shownRun() {
  if (ahead.run || resetWasLost) return [null, false];
  // After a lost connection the server works the same run out again. The one that is playing goes on.
  const playing = bench.run?.id === board.attempt ? bench.run : null;
  if (playing && bench.arrived === Infinity) return [playing, false];
  const transfer = transferOf(board, "run");
  if (!transfer) return [playing, Boolean(board.attempt)];
  return [readerOf(transfer.buffer)(transfer.received), !isWhole(transfer)];
}

/** What was there stays until all of the next has come. @param {"overlays" | "replay" | "forces"} name */
function shownOthers(name) {
  const transfer = transferOf(board, name);
  return transfer && (isWhole(transfer) ? unpacked(transfer.buffer) : bench[name]);
}

const spelt = remembered((/** @type {Story} */ story) => JSON.stringify(story));

/** After a lost connection the same story comes again, and nothing need be redrawn. @param {Run | null} run */
function shownStory(run) {
  const stories = /** @type {Story[]} */ (
    [unpacked(board.story), bench.story].filter((it) => it && it.attempt === run?.id)
  );
  return stories.findLast((story) => spelt(story) === spelt(stories[0])) ?? null;
}

function show() {
  /** @type {Scene} */
  const scene = unpacked(board.scene);
  const [things, [run, isComing]] = [thingsOf(scene), shownRun()];
  const staying = scene.board === bench.scene.board ? things : [];
  const own = bench.selection.filter((id) => staying.some((thing) => thing.id === id));
  if (!ahead.selection) toldSelection = selectionKey(board);
  const compares = !scene.screen.away.includes("compare");
  bench.set({
    scene,
    things,
    run,
    arrived: isComing ? (run?.t.at(-1) ?? 0) : Infinity,
    story: shownStory(run),
    overlays: compares ? shownOthers("overlays") : null,
    ghost: compares ? board.ghost : "",
    replay: shownOthers("replay"),
    forces: shownOthers("forces"),
    picked: board.picked,
    units: board.units,
    editor: (ahead.selection ? bench : board).editor,
    ...selecting(ahead.selection ? own : board.selection),
    live: true,
  });
  if (run || !isComing) awaitingRun.splice(0).forEach((resume) => resume());
}

/** Resolves to whether it arrived. @param {"run" | "selection"} what @param {Message} message */
async function sendAhead(what, message) {
  ahead[what]++;
  const arrived = (await send("board", message)) !== "lost";
  ahead[what]--;
  if (arrived) show();
  return arrived;
}

function tellSelection() {
  if (!board || toldSelection === selectionKey(bench)) return;
  toldSelection = selectionKey(bench);
  sendAhead("selection", { do: "select", selection: bench.selection, editor: bench.editor });
}

/** Resolves to whether it was done, once the board shows the result. @param {Message} message */
export const tell = async (message) => (await act("board", message)) === "done";

/** The same, for what runs the design. A long log can take several pieces, before the first samples. @param {Message} message */
export async function tellAndAwaitRun(message) {
  const done = await tell(message);
  if (done && !bench.run && bench.arrived === 0) await new Promise((resume) => awaitingRun.push(() => resume(null)));
  return done;
}

export const interrupt = () => interruptions++;

/**
 * Have the design run, after any edits that are on their way. Resolves to whether its run is now to be shown.
 * @param {boolean} again If not, what is typed in Values is applied first.
 */
export async function ensureRun(again) {
  const isTyped = !again && bench.editor && $("#editor .changed");
  if (bench.run && isIdle() && !isTyped) return true;
  const asked = interruptions;
  return (await tellAndAwaitRun({ do: "run", again })) && bench.run !== null && asked === interruptions;
}

export async function dropRun() {
  interrupt();
  resetWasLost = false;
  bench.set({ run: null, arrived: Infinity, story: null });
  resetWasLost = !(await sendAhead("run", { do: "reset" }));
}

/** @param {"undo" | "redo"} direction */
export function retrace(direction) {
  interrupt();
  return tell({ do: direction });
}

/**
 * Change the parts of the design that is showing. Resolves to whether that was done.
 * @param {Message | (() => Message | null)} change A function sees the result of all that was done before it, so that
 *   a quick run of key presses adds up.
 * @param {Thing[]} preview Drawn, and taken by the next gesture, until the server has answered.
 */
export async function edit(change, preview = []) {
  const shown = { board: bench.scene.board, preview };
  const after = typeof change === "function" && !isIdle() ? settled() : undefined;
  function message() {
    const asked = typeof change === "function" ? change() : change;
    return asked && { ...asked, board: shown.board };
  }
  interrupt();
  unanswered.add(shown);
  bench.set({ things: thingsOf(bench.scene) });
  const answer = await act("board", message, { after });
  unanswered.delete(shown);
  const things = thingsOf(bench.scene);
  // A part that could not be added may have been selected meanwhile.
  bench.set({ things, ...selecting(bench.selection.filter((id) => things.some((thing) => thing.id === id))) });
  return answer === "done";
}

export function startComponent() {
  onComponent("board", PARAMS, (model, isNew) => {
    board = model;
    if (isNew) {
      toldSelection = selectionKey(board);
      tellSelection();
      if (resetWasLost) dropRun();
    }
    show();
  });
  onPiece(show);
  bench.watch(["selection", "editor"], tellSelection);
}

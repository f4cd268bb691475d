// The `Board` of views.py: its Params into `bench`, and gestures back to it.
import { remembered } from "#dashboard/board/shapes.js";
import { bench, CONSTANTS, selecting } from "#dashboard/board/state.js";
import { unpack } from "#dashboard/board/unpacking.js";
import { onComponent } from "#dashboard/shell/components.js";
import { act } from "#dashboard/shell/controls.js";
import { send } from "#dashboard/shell/outbox.js";

const PARAMS = ["scene", "attempt", "run", "story", "overlays", "ghost", "picked", "selection", "editor"];

const unpacked = remembered(unpack);
let board = null;
let lastEdit = Promise.resolve();
/** While the server has yet to hear of a reset or a selection, its own word on that is out of date. */
const ahead = { run: 0, selection: 0 };
let toldSelection = "";

const selectionKey = ({ selection, editor }) => JSON.stringify([selection, editor]);

function shownRun() {
  if (ahead.run) return null;
  // After a lost connection the server works the same run out again. The one that is playing goes on.
  if (bench.run?.id === board.attempt) return bench.run;
  const run = unpacked(board.run);
  return run?.id === board.attempt ? run : null;
}

function show() {
  const [scene, run, story] = [unpacked(board.scene), shownRun(), unpacked(board.story)];
  const stays = (id) => scene.lineage === bench.scene?.lineage && scene.things.some((thing) => thing.id === id);
  const { selection, editor } = ahead.selection ? { ...bench, selection: bench.selection.filter(stays) } : board;
  if (!ahead.selection) toldSelection = selectionKey(board);
  bench.set({
    scene,
    run,
    story: [story, bench.story].find((it) => it && it.attempt === run?.id) ?? null,
    overlays: unpacked(board.overlays),
    ghost: board.ghost,
    picked: board.picked,
    editor,
    ...selecting(selection),
    live: true,
  });
}

async function whileAhead(what, answer) {
  ahead[what]++;
  await answer;
  ahead[what]--;
  if ((await answer) !== "lost") show();
}

function tellSelection() {
  if (!board || toldSelection === selectionKey(bench)) return;
  toldSelection = selectionKey(bench);
  const { selection, editor } = bench;
  whileAhead("selection", send("board", { do: "select", selection, editor }));
}

/** Send a message of messages.py. Resolves to whether it was done, once the board shows the result. */
export const tell = async (message) => (await act("board", message)) === "done";

/** `message` may be a function, which sees the result of earlier edits: so a quick run of key presses adds up. */
export async function edit(message) {
  lastEdit = act("board", message, { after: typeof message === "function" ? lastEdit : undefined });
  return (await lastEdit) === "done";
}

export function dropRun() {
  bench.set({ run: null, story: null });
  return whileAhead("run", send("board", { do: "reset" }));
}

export function startComponent() {
  bench.set({ scene: CONSTANTS.backdrop });
  onComponent("board", PARAMS, (model, isNew) => {
    board = model;
    if (isNew) {
      toldSelection = selectionKey(board);
      tellSelection();
    }
    show();
  });
  bench.watch(["selection", "editor"], tellSelection);
}

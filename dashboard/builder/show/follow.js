// The view follows the action. Where it looks depends only on the playhead, so scrubbing gives the same picture.
import { $, isShowing } from "#dashboard/ui/utilities/dom.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { lessMotion } from "#dashboard/ui/utilities/motion.js";
import { createStore } from "#dashboard/ui/utilities/store.js";
import { notify } from "#dashboard/ui/frame/notices.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { aimBetween } from "#dashboard/builder/board/framing.js";
import { onScreen } from "#dashboard/builder/board/screen.js";
import { bench, BOARD, isChanging } from "#dashboard/builder/board/state.js";
import { actionIn } from "#dashboard/builder/show/action.js";
import { cutsOver, LOOK_AHEAD_S, pathOver } from "#dashboard/builder/show/path.js";

/** Of the run, for the view to close in. */
const CLOSING_S = 1.2;
const WHOLE = { left: 0, top: 0, right: BOARD.WIDTH, bottom: BOARD.HEIGHT };

/** `isHeld` while a hand has taken the view over, until the run starts again. */
const following = createStore({ isOn: false, isHeld: false });

/** Each view that has been moved: where it was for building (null if it was fitted), and where it was put. @type {Map<View, {own: Aim | null, put: Aim}>} */
const moved = new Map();
/** @type {{attempt: Story["attempt"], until: number, boxes: Box[], path?: (time: number) => Box} | null} */
let known = null;
/** It begins to close in later than 0 s if it could not, or was not asked to, until the run was playing. */
let closesFrom = 0;
let [shape, isSteering] = [BOARD.WIDTH / BOARD.HEIGHT, false];

/** A heavy run is still arriving as it plays, so more is taken in whenever the path would look past what is known. */
function pathNow() {
  const { run, story, scene, arrived } = bench;
  if (!run || !story) return null;
  if (known?.attempt !== story.attempt) {
    known = { attempt: story.attempt, until: -Infinity, boxes: [] };
    closesFrom = clock.playing ? clock.time : 0;
  }
  if (known.until < Math.min(arrived, clock.time + LOOK_AHEAD_S)) {
    const boxes = actionIn(run, scene.things, story.chain.nodes, BOARD, known.boxes);
    known = { attempt: story.attempt, until: arrived, boxes };
  }
  return (known.path ??= (lessMotion.matches ? cutsOver : pathOver)(known.boxes, WHOLE, shape / (1 - bench.roomBelow)));
}

function giveBack() {
  const views = [...moved];
  moved.clear();
  for (const [view, { own }] of views) own ? view.aim(own) : view.fit();
  closesFrom = 0;
  following.set({ isHeld: false });
}

function steer() {
  const [{ view, scene }, { time }] = [bench, clock];
  if (!following.isOn || !bench.run || time === 0) return giveBack();
  // A part that is being dragged must stay under the finger.
  const path = !following.isHeld && !isChanging() && pathNow();
  if (!view || !path) return;
  if (time < closesFrom) closesFrom = 0;
  const { own } = moved.get(view) ?? { own: view.isFitted() ? null : view.aimNow() };
  const share = lessMotion.matches ? 1 : (time - closesFrom) / CLOSING_S;
  isSteering = true;
  view.aim(aimBetween(own ?? view.aimFor(scene.screen.frame), view.aimFor(path(time)), share));
  isSteering = false;
  moved.set(view, { own, put: view.aimNow() });
}

/** Turning the 3D view leaves its aim alone, and so goes on beside the following. */
function noticeHand() {
  const [{ view }, put] = [bench, bench.view && moved.get(bench.view)?.put];
  if (isSteering || !view || !put) return;
  const { x, y, zoom } = view.aimNow();
  if (x !== put.x || y !== put.y || zoom !== put.zoom) following.set({ isHeld: true });
}

function planAgain() {
  delete known?.path;
  steer();
}

function toggle() {
  closesFrom = clock.playing ? clock.time : 0;
  following.set({ isOn: following.isHeld || !following.isOn, isHeld: false });
  steer();
  if (following.isOn && clock.time === 0) notify(_("When it runs, the view will follow the action."));
}

export function startFollowing() {
  $("#follow").addEventListener("click", toggle);
  following.watch(["isOn", "isHeld"], ({ isOn, isHeld }) =>
    $("#follow").setAttribute("aria-pressed", String(isOn && !isHeld)),
  );
  let { setup } = bench.scene;
  // Another step has a frame of its own. Someone who has moved the view and then edits wants it to stay.
  onScreen(() => moved.forEach((it) => (it.own = null)));
  bench.watch(["scene"], ({ scene }) => {
    if (scene.setup !== setup && following.isHeld) moved.clear();
    setup = scene.setup;
  });
  bench.watch(["camera"], noticeHand);
  bench.watch(["run", "arrived", "story", "view", "preview", "things"], steer);
  clock.watch(["time"], steer);
  bench.watch(["roomBelow"], planAgain);
  lessMotion.addEventListener("change", planAgain);
  new ResizeObserver(([{ contentRect, target }]) => {
    if (!isShowing(target)) return;
    shape = contentRect.width / contentRect.height;
    planAgain();
  }).observe($("#stage"));
}

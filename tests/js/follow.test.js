import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { test } from "node:test";
import { aimBetween } from "../../dashboard/builder/board/framing.js";
import { poseAt } from "../../dashboard/builder/board/samples.js";
import { boxAround, boxOf, piecesOf } from "../../dashboard/builder/board/shapes.js";
import { unpack } from "../../dashboard/builder/board/unpacking.js";
import { actionIn } from "../../dashboard/builder/show/action.js";
import { cutsOver, LOOK_AHEAD_S, pathOver, RATE, shaped } from "../../dashboard/builder/show/path.js";
import { confettiAt } from "../../dashboard/builder/sound/finish.js";
import { BOARD, FROM_PYTHON } from "./board.js";

const WHOLE = { left: 0, top: 0, right: BOARD.WIDTH, bottom: BOARD.HEIGHT };
const EDGES = Object.keys(WHOLE);
const FRAME_S = 1 / 60;
/** In widths of the view a second, and a second squared. */
const [FASTEST, SHARPEST] = [1.5, 8];

const starters = FROM_PYTHON.starters.map((starter) => {
  const run = unpack(new Uint8Array(Buffer.from(starter.run, "base64")).buffer);
  return { ...starter, run, boxes: actionIn(run, starter.things, starter.nodes, BOARD) };
});
const framesOf = (seconds) => Array.from({ length: Math.floor(seconds / FRAME_S) + 1 }, (_, frame) => frame * FRAME_S);
const widthOf = ({ left, right }) => right - left;

/** Of a box that reaches past the board, the part that is on it. */
const holds = (view, box) =>
  ["left", "top"].every((edge) => view[edge] <= Math.max(box[edge], 0) + 1e-6) &&
  ["right", "bottom"].every((edge) => view[edge] >= Math.min(box[edge], WHOLE[edge]) - 1e-6);

for (const { name, run, things, nodes, boxes } of starters) {
  const boxAt = (id, time) => {
    const thing = things.find((it) => it.id === id);
    return boxOf(piecesOf(thing, poseAt(run, time), things));
  };

  test(`${name}: each step of the chain is in view as it is set off, and so is the finish`, () => {
    const steps = nodes.flatMap(({ parts, times }) => parts.map((id, at) => [id, times[at] ?? times[0]]));
    const goal = run.events.find(({ kind }) => kind === "goal");
    const finish = goal ? [goal.target, goal.by].map((id) => [id, goal.t]) : [];
    for (const path of [pathOver(boxes, WHOLE), pathOver(boxes, WHOLE, 0.6), cutsOver(boxes, WHOLE)]) {
      for (const [id, time] of [...steps, ...finish]) assert.ok(holds(path(time), boxAt(id, time)), `${id} at ${time}`);
      if (goal) assert.ok(holds(path(goal.t), boxAround(confettiAt(run.arrivals[0], 1))), "the confetti");
    }
  });

  test(`${name}: the view has the screen's shape, and shows no more beyond the board than the whole board's view does`, () => {
    for (const shape of [0.6, 1.5, 2.4]) {
      const fitted = shaped(WHOLE, shape);
      for (const view of framesOf(run.duration).map(pathOver(boxes, WHOLE, shape))) {
        assert.ok(Math.abs(widthOf(view) - shape * (view.bottom - view.top)) < 1e-6);
        assert.ok(["left", "top"].every((edge) => view[edge] > fitted[edge] - 1e-6));
        assert.ok(["right", "bottom"].every((edge) => view[edge] < fitted[edge] + 1e-6));
      }
    }
  });

  test(`${name}: a run that arrives in pieces is followed as if it had come whole`, () => {
    const whole = pathOver(boxes, WHOLE);
    let known = [];
    for (const share of [0.3, 0.6, 0.9, 1]) {
      const t = run.t.slice(0, Math.ceil(share * run.t.length));
      known = actionIn({ ...run, t }, things, nodes, BOARD, known);
      const path = pathOver(known, WHOLE);
      for (const time of framesOf(t.at(-1) - LOOK_AHEAD_S)) assert.deepEqual(path(time), whole(time));
    }
    assert.deepEqual(known, boxes);
  });

  test(`${name}: the view neither races nor jerks`, () => {
    const views = framesOf(run.duration).map(pathOver(boxes, WHOLE));
    views.forEach((view, frame) => {
      for (const edge of frame > 1 ? EDGES : []) {
        const [first, second, third] = views.slice(frame - 2, frame + 1).map((it) => it[edge] / widthOf(view));
        assert.ok(Math.abs(third - second) / FRAME_S < FASTEST, `speed in frame ${frame}`);
        assert.ok(Math.abs(third - 2 * second + first) / FRAME_S ** 2 < SHARPEST, `acceleration in frame ${frame}`);
      }
    });
  });
}

/** A dot that crosses the board in `seconds`. */
const crossing = (seconds) =>
  Array.from({ length: seconds * RATE + 1 }, (_, step) => {
    const x = (BOARD.WIDTH * step) / (seconds * RATE);
    return { left: x, right: x, top: 300, bottom: 300 };
  });

test("the view of a steady dot is close, with more room ahead than behind", () => {
  const view = pathOver(crossing(5), WHOLE)(2.5);
  assert.ok(widthOf(view) < BOARD.WIDTH / 2);
  assert.ok(view.right - 500 > 500 - view.left + 20);
});

test("a box that has its shape already stays as it is, whatever the rounding", () => {
  for (const left of framesOf(10)) {
    const box = { left, right: left + 0.7, top: left, bottom: left + 0.35 };
    assert.ok(EDGES.every((edge) => Math.abs(shaped(box, 2)[edge] - box[edge]) < 1e-9));
  }
});

test("with less motion, the view is still for two seconds at a time", () => {
  const views = framesOf(10).map(cutsOver(crossing(10), WHOLE));
  const cuts = views.flatMap((view, frame) => (frame && view.left !== views[frame - 1].left ? frame * FRAME_S : []));
  assert.ok(cuts.length > 1);
  cuts.forEach((time, at) => assert.ok(time - (cuts[at - 1] ?? 0) > 1.95));
});

test("a run of no length, and one with no chain, still have a view", () => {
  const { run, things } = starters[0];
  for (const boxes of [actionIn({ ...run, duration: 0 }, things, []), actionIn(run, things, [])]) {
    for (const over of [pathOver, cutsOver]) assert.ok(widthOf(over(boxes, WHOLE)(99)) > 100);
  }
});

test("closing in keeps in sight what both ends show", () => {
  const [wide, close] = [
    { x: 500, y: 300, zoom: 1 },
    { x: 900, y: 500, zoom: 5 },
  ];
  assert.deepEqual([aimBetween(wide, close, 0), aimBetween(wide, close, 3).x], [wide, close.x]);
  for (const share of framesOf(1)) {
    const { x, zoom } = aimBetween(wide, close, share);
    assert.ok(x - 500 / zoom < 800 + 1e-6 && x + 500 / zoom > 1000 - 1e-6);
  }
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { createSoundtrack } from "../../dashboard/builder/sound/soundtrack.js";
import { viewAt } from "../../dashboard/teacher/class_machine/camera.js";
import { playSounds } from "../../dashboard/teacher/class_machine/sounds.js";
import {
  cornersOf,
  momentAt,
  sectionStarts,
  stagesOf,
  timeAmong,
} from "../../dashboard/teacher/class_machine/timeline.js";

const board = { WIDTH: 1000, HEIGHT: 600, FLOOR: 580 };
const section = (reached, stepTimes, pace, start, goal) => ({
  reached,
  stepTimes,
  pace,
  marks: [],
  end: { x: 400, y: 566 },
  start: { x: 30, y: start },
  goal: { x: 950, y: goal },
});
const sections = [
  section(
    true,
    [1, 2],
    [
      [0, 0],
      [4, 4],
    ],
    60,
    440,
  ),
  section(
    false,
    [0.5],
    [
      [0, 0],
      [3.5, 3.5],
      [4.5, 30],
    ],
    200,
    100,
  ),
  section(true, [], [[0, 0]], 500, 300),
];
const [stages, corners] = [stagesOf(sections), cornersOf(sections, board.WIDTH)];
const [starts, end] = [sectionStarts(stages), stages.at(-1).to];
const at = (time) => momentAt(sections, stages, time);
const everyFrame = Array.from({ length: Math.ceil(end * 60) + 1 }, (_, frame) => at(frame / 60));

test("each goal is level with the next start, on the board beside it", () => {
  assert.deepEqual(
    corners.map(({ x }) => x),
    [0, 1000, 2000],
  );
  for (const place of [1, 2]) {
    assert.equal(corners[place].y + sections[place].start.y, corners[place - 1].y + sections[place - 1].goal.y);
  }
});

test("steps are counted as they happen, with one for each goal that needs no hand", () => {
  const counted = [0, starts[0] + 0.9, starts[0] + 1, starts[0] + 3.9, starts[0] + 4, starts[2] - 0.1, end].map(at);
  assert.deepEqual(
    counted.map(({ steps }) => steps),
    [0, 0, 1, 2, 3, 4, 5],
  );
  assert.deepEqual([at(end).name, at(end).hands], ["finish", 1]);
  const firstHelped = everyFrame.find(({ hands }) => hands);
  assert.deepEqual([firstHelped.name, firstHelped.place], ["help", 1]);
  assert.ok(everyFrame.every((it, frame) => !frame || it.steps >= everyFrame[frame - 1].steps));
});

test("a lull is hurried through, and says so", () => {
  const [before, within] = [at(starts[1] + 3), at(starts[1] + 4)];
  assert.ok(Math.abs(before.runTime - 3) < 1e-9 && !before.isFastForward);
  assert.ok(Math.abs(within.runTime - 16.75) < 1e-9 && within.isFastForward);
});

test("the knocks that follow a fast forward are heard as they are seen", () => {
  const late = [
    section(
      true,
      [],
      [
        [0, 0],
        [6, 6],
        [7, 26],
        [10, 29],
      ],
      60,
      440,
    ),
  ];
  const knocks = [1, 26, 26.5, 27.5].map((t) => ({ t, level: 1, pitch: 880 }));
  const [run, own, heard] = [{ knocks, arrivals: [] }, stagesOf(late), []];
  let now = 0;
  const soundtrack = createSoundtrack({ play: (_, delay) => heard.push(now + delay - sectionStarts(own)[0]) });
  for (; now < own.at(-1).from; now += 1 / 60) playSounds(soundtrack, momentAt(late, own, now), run);
  assert.deepEqual(
    heard.map((it) => it.toFixed(1)),
    ["1.0", "7.0", "7.5", "8.5"],
  );
});

test("when a section goes, the playhead keeps its moment or moves on to the next section", () => {
  for (const gone of sections) {
    const kept = sections.filter((it) => it !== gone);
    for (const time of [1, starts[0] + 1, starts[1] + 2, starts[2] + 0.5]) {
      const [was, now] = [at(time), momentAt(kept, stagesOf(kept), timeAmong(sections, kept, time))];
      const stays = sections[was.place] !== gone;
      if (was.name === "opening") assert.deepEqual([now.name, now.share], [was.name, was.share]);
      else if (!stays && was.place === 2) assert.equal(now.name, "finish");
      else {
        assert.equal(kept[now.place], sections[was.place + Number(!stays)]);
        assert.ok(Math.abs(now.watched - (stays ? was.watched : 0)) < 1e-9);
      }
    }
  }
});

test("the view never jumps, and holds the whole machine at both ends", () => {
  const follow = (time) => ({ left: 50 * time, right: 50 * time + 700, top: 0, bottom: 400 });
  const views = everyFrame.map((it) => viewAt(it, { sections, corners, board, isStill: false }, follow));
  views.slice(1).forEach((view, frame) => {
    const leaps = Object.keys(view).map((side) => Math.abs(view[side] - views[frame][side]));
    assert.ok(Math.max(...leaps) < 0.04 * (view.right - view.left), `${everyFrame[frame].name} ${leaps}`);
  });
  for (const { left, right, top, bottom } of [views[0], views.at(-1)]) {
    assert.ok(corners.every(({ x, y }) => left < x && x + 1000 < right && top < y && y + 600 < bottom));
  }
});

test("a machine of one section has room for its team's name", () => {
  const machine = { sections: sections.slice(0, 1), corners: corners.slice(0, 1), board, isStill: true };
  assert.ok(viewAt(everyFrame[0], machine).top < corners[0].y - 100);
});

test("with less motion there is one still view of each board, and one of the whole", () => {
  const views = everyFrame.map((it) => JSON.stringify(viewAt(it, { sections, corners, board, isStill: true })));
  assert.equal(new Set(views).size, sections.length + 1);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { burstDelays, burstPlaces, FINISH_S, SPARK_S, tickIn } from "../../dashboard/builder/sound/finish.js";
import { createSoundtrack } from "../../dashboard/builder/sound/soundtrack.js";
import { BOARD } from "./board.js";

const knock = (t) => ({ t, level: 0.5, pitch: 0, thing: "ball", material: "glass", against: "wood" });
const RUN = { duration: 10, knocks: [0, 0.503, 1, 1.25, 2.007].map(knock), arrivals: [] };

/** Plays frames at some real times, and gives the real time and wave of each sound. */
function listen(run, frames, pace = 1, from = 0) {
  const heard = [];
  let now = 0;
  const soundtrack = createSoundtrack({ play: ({ wave }, delay) => heard.push([now + delay, wave]), hush() {} });
  for (now of frames) soundtrack.follow(run, Math.min(from + now * pace, run.duration), pace);
  return heard.map(([time, wave]) => [Math.round(time * 1000) / 1000, wave]);
}
const frames = (seconds, rate) => Array.from({ length: seconds * rate + 1 }, (_, at) => at / rate);
const times = (heard) => heard.map(([time]) => time);

test("each knock sounds once and on time, at any pace and frame rate", () => {
  for (const pace of [0.25, 1, 2]) {
    for (const rate of [12, 60, 144]) {
      const expected = RUN.knocks.map(({ t }) => t / pace);
      const heard = times(listen(RUN, frames(10, rate), pace));
      assert.equal(heard.length, expected.length);
      heard.forEach((time, at) => assert.ok(Math.abs(time - expected[at]) < 0.001));
    }
  }
});

test("playing from the middle leaves out what came before, and a stall drops what it missed", () => {
  assert.deepEqual(times(listen(RUN, frames(2, 60), 1, 1.1)), [0.15, 0.907]);
  assert.deepEqual(times(listen(RUN, [0, 1.9, 1.95])), [0, 2.007]);
});

test("a pause hushes once, and what it cut off sounds on going on", () => {
  const calls = [];
  const soundtrack = createSoundtrack({ play: ({ t }) => calls.push(t), hush: () => calls.push("hush") });
  soundtrack.follow(RUN, 0.95);
  soundtrack.hush();
  soundtrack.hush();
  soundtrack.follow(RUN, 0.97);
  assert.deepEqual(calls, [1, "hush", 1]);
});

test("a firework is heard as it is seen, whether or not the run goes on", () => {
  const arrivals = [{ t: 1, fireworks: ["a", "b", "c"] }];
  const delays = burstDelays(arrivals[0].fireworks).sort();
  const pops = (duration) =>
    times(listen({ duration, knocks: [], arrivals }, frames(12, 60), 0.25).filter(([, wave]) => wave === "pop")).sort();
  pops(1).forEach((time, at) => assert.ok(Math.abs(time - 4 - delays[at]) < 0.001));
  pops(3).forEach((time, at) => assert.ok(Math.abs(time - 4 * (1 + delays[at])) < 0.001));
  assert.deepEqual([pops(1).length, pops(3).length], [3, 3]);
});

test("any number of shells burst on the board, and are over with the finish", () => {
  const shells = Array.from({ length: 40 }, (_, at) => ({ x: 990 - (at % 7), y: at }));
  assert.ok(burstDelays(shells).every((delay) => delay + SPARK_S <= FINISH_S));
  assert.ok(burstPlaces(shells, BOARD).every(({ x, y }) => x > 0 && x < BOARD.WIDTH && y > 0 && y < BOARD.FLOOR));
});

test("a goal's tick lies within the goal, however small that is drawn", () => {
  for (const scale of [0.2, 1, 4]) {
    for (const [length, width] of [
      [20, 200],
      [80, 80],
      [300, 24],
    ]) {
      const { x, y, radius } = tickIn({ x: 0, y: 0, length, width }, scale);
      assert.ok(radius > 0 && Math.abs(x) + radius <= length / 2 && Math.abs(y) + radius <= width / 2);
    }
  }
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { boxInSight, pictureAround } from "../../dashboard/builder/board/framing.js";
import { cameraFor, framingOrbit, heldOrbit, homeOrbit } from "../../dashboard/builder/view3d/camera.js";
import { assertNear, BOARD } from "./board.js";

const CORNERS = [0, 1000].flatMap((x) => [0, 580].map((y) => ({ x, y })));

test("screen and board map onto each other from the furthest that the camera can orbit", () => {
  for (const [azimuth, elevation] of [
    [0, 0],
    [500, 500],
    [-500, -500],
    [-500, 500],
  ]) {
    const camera = cameraFor(heldOrbit({ ...homeOrbit(BOARD), azimuth, elevation }, BOARD), BOARD, 900, 500);
    for (const corner of CORNERS) assertNear(camera.toBoard(camera.toScreen(corner)), corner, 1e-6);
  }
});

test("from home the whole board is on the screen, and fills most of it one way", () => {
  for (const [width, height] of [
    [1050, 616],
    [376, 340],
    [830, 286],
  ]) {
    const points = CORNERS.map(cameraFor(homeOrbit(BOARD), BOARD, width, height).toScreen);
    assert.ok(points.every(({ x, y }) => x > 0 && x < width && y > 0 && y < height));
    const span = (axis) =>
      Math.max(...points.map((point) => point[axis])) - Math.min(...points.map((point) => point[axis]));
    assert.ok(Math.max(span("x") / width, span("y") / height) > 0.85);
  }
});

const FRAMES = [
  { left: 350, top: 20, right: 650, bottom: 300 },
  { left: 0, top: 450, right: 700, bottom: 600 },
  { left: 900, top: 0, right: 1000, bottom: 400 },
];
const holds = (outer, { left, top, right, bottom }) =>
  outer.left <= left && outer.top <= top && outer.right >= right && outer.bottom >= bottom;

test("a frame is all on the screen, and fills it one way", () => {
  for (const frame of FRAMES) {
    for (const [width, height] of [
      [1050, 500],
      [376, 420],
    ]) {
      const camera = cameraFor(framingOrbit(frame, BOARD, width, height), BOARD, width, height);
      const corners = [frame.left, frame.right].flatMap((x) => [frame.top, frame.bottom].map((y) => ({ x, y })));
      const reach = corners
        .map(camera.toScreen)
        .flatMap(({ x, y }) => [Math.abs((2 * x) / width - 1), Math.abs((2 * y) / height - 1)]);
      assert.ok(Math.abs(Math.max(...reach) - 0.99) < 1e-9);
      assert.ok(holds(boxInSight(camera, width, height), frame));
    }
  }
});

test("a picture holds its frame, lies on the board and has its proportions", () => {
  for (const frame of FRAMES) {
    const box = pictureAround(frame, BOARD);
    assert.ok(holds(box, frame) && holds({ left: 0, top: 0, right: BOARD.WIDTH, bottom: BOARD.HEIGHT }, box));
    assert.ok(Math.abs((box.right - box.left) / (box.bottom - box.top) - BOARD.WIDTH / BOARD.HEIGHT) < 1e-9);
  }
});

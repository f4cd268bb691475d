import assert from "node:assert/strict";
import { test } from "node:test";
import { cameraFor, heldOrbit, homeOrbit } from "../../dashboard/builder/view3d/camera.js";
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

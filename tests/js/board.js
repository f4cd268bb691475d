import assert from "node:assert/strict";

export const BOARD = {
  WIDTH: 1000,
  HEIGHT: 600,
  FLOOR: 580,
  RAMP_THICKNESS: 8,
  PADDLE_ARMS: 6,
  PADDLE_ARM_THICKNESS: 8,
  PADDLE_HUB_SHARE: 0.3,
};

export function assertNear(point, expected, tolerance = 1e-9) {
  const distance = Math.hypot(point.x - expected.x, point.y - expected.y);
  assert.ok(distance <= tolerance, `${JSON.stringify(point)} is not at ${JSON.stringify(expected)}`);
}

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import process from "node:process";
import { kindOf, useKinds } from "../../dashboard/builder/board/blueprints.js";

export const BOARD = { WIDTH: 1000, HEIGHT: 600, FLOOR: 580 };

/** `{kinds, fields, cases, seats, carries}`, which test_modules.py writes. */
export const FROM_PYTHON = JSON.parse(readFileSync(process.env.FROM_PYTHON, "utf8"));
useKinds(FROM_PYTHON.kinds);

/** A thing with its kind's usual values but for these. */
export const thing = (type, values) => ({ ...kindOf({ type }).defaults, id: type, type, ...values });

export function assertNear(point, expected, tolerance = 1e-9) {
  const distance = Math.hypot(point.x - expected.x, point.y - expected.y);
  assert.ok(distance <= tolerance, `${JSON.stringify(point)} is not at ${JSON.stringify(expected)}`);
}

// For test_strokes.py: each line that comes in calls a function of strokes.js, and a line goes back.
import process from "node:process";
import { createInterface } from "node:readline";
import { useKinds } from "../../dashboard/builder/board/blueprints.js";
import * as strokes from "../../dashboard/builder/gestures/strokes.js";

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = JSON.parse(line);
  process.stdout.write(`${JSON.stringify({ useKinds, ...strokes }[name](...given) ?? null)}\n`);
}

// For test_strokes.py: each line that comes in calls a function that shapes a track, and a line goes back.
import process from "node:process";
import { createInterface } from "node:readline";
import { useKinds } from "../../dashboard/builder/board/blueprints.js";
import { pulled } from "../../dashboard/builder/gestures/reshaping.js";
import * as strokes from "../../dashboard/builder/gestures/strokes.js";

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = JSON.parse(line);
  process.stdout.write(`${JSON.stringify({ useKinds, pulled, ...strokes }[name](...given) ?? null)}\n`);
}

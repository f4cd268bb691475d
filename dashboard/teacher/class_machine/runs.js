// The runs of the sections that are about to play. The page holds only a few at a time.
import { unpack } from "#dashboard/builder/board/unpacking.js";
import { connection, onCue } from "#dashboard/ui/connection/components.js";
import { sendAside } from "#dashboard/ui/connection/outbox.js";

/** @type {Map<number, SectionRun | null>} By hand-in; null for one that the server no longer has. */
const runs = new Map();
let wanted = { assignment: 0, handIns: /** @type {number[]} */ ([]), arrived() {} };
let isAsking = false;

/** Undefined while it is on its way. @param {number} handIn */
export const runOf = (handIn) => runs.get(handIn);

/** In place of those wanted before, and in this order. @param {typeof wanted} next */
export function wantRuns(next) {
  wanted = next;
  for (const handIn of runs.keys()) if (!next.handIns.includes(handIn)) runs.delete(handIn);
  ask();
}

async function ask() {
  const handIn = wanted.handIns.find((it) => !runs.has(it));
  if (isAsking || handIn === undefined || connection.status !== "online") return;
  isAsking = true;
  const answer = await sendAside("machine-player", { do: "run", assignment: wanted.assignment, hand_in: handIn });
  isAsking = false;
  if (answer === "refused") runs.set(handIn, null);
  wanted.arrived();
  ask();
}

onCue("section-run", ({ handIn }, frame) => {
  if (wanted.handIns.includes(handIn)) runs.set(handIn, unpack(frame.file));
});
connection.watch(["status"], ask);

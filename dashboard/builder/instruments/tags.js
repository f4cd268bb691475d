// What the masses and the newton meters say, and where on the board. Pure.
import { kindOf, planOf } from "#dashboard/builder/board/blueprints.js";
import { sampleAt, valueAt } from "#dashboard/builder/board/samples.js";
import { middleOf, piecesOf, poseOf } from "#dashboard/builder/board/shapes.js";

/**
 * Each mass that is one of a thing's values, with the piece that has it.
 * @param {Thing[]} things @param {Poses | null} poses
 */
export const massesOf = (things, poses) =>
  things.flatMap((thing) =>
    kindOf(thing).masses.flatMap(({ field, counterweight }) => {
      const piece = piecesOf(thing, poses, things).find((it) => it.solid && it.counterweight === counterweight);
      return piece ? { thing, field, piece } : [];
    }),
  );

/**
 * The tension of each rope, coil and pulley's cord in the last sample at or before a time.
 * @param {Thing[]} things @param {Poses | null} poses @param {Run} run @param {number} time
 */
export function tensionsOf(things, poses, run, time) {
  const [sample, cords] = [sampleAt(run.t, time), new Map(run.cords.map((cord) => [cord.id, cord]))];
  return things.flatMap((thing) => {
    const cord = cords.get(thing.id);
    if (!cord) return [];
    const { x, y } = planOf(thing).route ? middleOf(thing, poses, things) : poseOf(thing, poses, things);
    return { thing, at: { x, y }, tension: valueAt(cord.tension, sample - cord.first) };
  });
}

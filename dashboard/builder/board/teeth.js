// The teeth of gears, as in model/designs/drawing.py. Pure.
import { planOf, sizes } from "#dashboard/builder/board/blueprints.js";
import { between, heading, offset } from "#dashboard/builder/board/points.js";

const TEETH_A_PX = 0.4;
/** Half of it is beyond the radius at which gears meet. */
export const TOOTH_PX = 7;
/** Half of a tooth's width at its root and at its tip, as shares of the way to the next. */
export const [ROOT_SHARE, TIP_SHARE] = [0.31, 0.14];

/** @param {number} radius */
export const teeth = (radius) => Math.round(radius * TEETH_A_PX);

/**
 * By id, the radians at which each gear has a tooth at the start, so that it faces a gap in its neighbour.
 * @param {Thing[]} things
 */
export function toothPhases(things) {
  const gears = things.flatMap((thing) => {
    const [{ look, length }] = planOf(thing).pieces;
    return look.form === "gear" ? { id: thing.id, x: thing.x, y: thing.y, radius: length / 2 } : [];
  });
  /** @type {Map<string, number>} */
  const phases = new Map();
  for (const first of gears) {
    if (phases.has(first.id)) continue;
    phases.set(first.id, 0);
    const reached = [first];
    for (const gear of reached) {
      for (const other of gears) {
        const gap = between(gear, other) - gear.radius - other.radius;
        if (phases.has(other.id) || Math.abs(gap) > sizes().MESH_GAP + 1e-9) continue;
        const way = heading(gear, other);
        const passed = (way - Number(phases.get(gear.id))) * teeth(gear.radius);
        phases.set(other.id, way + Math.PI + (passed - Math.PI) / teeth(other.radius));
        reached.push(other);
      }
    }
  }
  return phases;
}

/**
 * Its number of teeth is rounded, so they turn a little faster or slower than it does, and stay in mesh.
 * @param {Piece} piece @param {number} phase @returns {Piece}
 */
export function meshed(piece, phase) {
  const radius = piece.length / 2;
  return { ...piece, angle: phase + (piece.angle * radius * TEETH_A_PX) / teeth(radius) };
}

/** @param {Piece} piece */
export function toothedOutline(piece) {
  const [radius, half] = [piece.length / 2, TOOTH_PX / 2];
  const count = teeth(radius);
  return Array.from({ length: count }).flatMap((_, tooth) =>
    [-ROOT_SHARE, -TIP_SHARE, TIP_SHARE, ROOT_SHARE].map((share, corner) =>
      offset(piece, piece.angle + (2 * Math.PI * (tooth + share)) / count, radius + (corner % 3 ? half : -half)),
    ),
  );
}

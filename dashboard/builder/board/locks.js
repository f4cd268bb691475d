// What a lesson's step lets a pupil change. The server is the judge; this only keeps the board from offering more.
import { bench } from "#dashboard/builder/board/state.js";

/** @param {string} id @param {string} field */
export const isFree = (id, field) => bench.scene.locks?.free[id]?.includes(field) ?? true;

/** @param {string} id @param {string} field */
export const mayChange = (id, field) => !bench.scene.locks?.enforced || isFree(id, field);

/** @param {string} id */
export const isLocked = (id) => bench.scene.locks?.free[id]?.length === 0;

/** A step's own things stay. @param {string} id */
export const isRemovable = (id) => !bench.scene.locks?.enforced || !(id in bench.scene.locks.free);

/** How many more of a kind may be added. @param {string} kind */
export const leftOf = (kind) => (bench.scene.locks?.enforced ? (bench.scene.locks.kit[kind] ?? 0) : Infinity);

/** The scene has only a stand-in for such a value. @param {string} id @param {string} field */
export const isHidden = (id, field) => bench.scene.hidden.includes(`${id}.${field}`);

/** @param {Thing} thing @returns {number | undefined} */
export const knownMass = (thing) => (isHidden(thing.id, "mass") ? undefined : thing.mass);

/** Path data, about 10 units high, round the origin. */
export const PADLOCK = "M-4-1h8v6h-8zM-2.5-1v-2a2.5 2.5 0 0 1 5 0v2";

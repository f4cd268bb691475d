// The 3D camera, and the mapping between the board and the screen that follows from it. Pure.
// World axes: x to the right, y up (the board's y, negated), z toward the viewer. The physics lies in z = 0.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { centreOf } from "#dashboard/builder/board/framing.js";
import { radians } from "#dashboard/builder/board/shapes.js";

/** @typedef {Point & Record<"azimuth" | "elevation" | "zoom", number>} Orbit */

export const VIEW_ANGLE = 20;
const FRAME = { side: 20, depth: 75, fill: 0.99 };

/** @param {number[]} a @param {number[]} b */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @param {BoardSizes} board */
export const homeOrbit = (board) => ({
  x: board.WIDTH / 2,
  y: board.HEIGHT / 2 + 8,
  azimuth: 9,
  elevation: 13,
  zoom: 1,
});

/**
 * Orbiting stops short of an edge-on view, where a drag could not be placed on the board.
 * @param {Orbit} orbit @param {BoardSizes} board
 */
export const heldOrbit = (orbit, board) => ({
  x: clamp(orbit.x, 0, board.WIDTH),
  y: clamp(orbit.y, 0, board.HEIGHT),
  azimuth: clamp(orbit.azimuth, -65, 65),
  elevation: clamp(orbit.elevation, -5, 60),
  zoom: clamp(orbit.zoom, 1, 8),
});

/** @param {Orbit} orbit */
function axesOf({ azimuth, elevation }) {
  const [a, e] = [radians(azimuth), radians(elevation)];
  return {
    right: [Math.cos(a), 0, -Math.sin(a)],
    up: [-Math.sin(a) * Math.sin(e), Math.cos(e), -Math.cos(a) * Math.sin(e)],
    back: [Math.sin(a) * Math.cos(e), Math.sin(e), Math.cos(a) * Math.cos(e)],
  };
}

/** @param {number} height */
const focalFor = (height) => height / 2 / Math.tan(radians(VIEW_ANGLE / 2));

/** @param {BoardSizes} board */
function benchCorners(board) {
  const [across, down] = [board.WIDTH / 2 + FRAME.side, board.HEIGHT / 2 + FRAME.side];
  return [-across, across].flatMap((x) => [
    [x, down, 0],
    [x, -board.HEIGHT / 2, FRAME.depth],
  ]);
}

/**
 * The distance from which some corners round the camera's target just fit the screen, seen from home.
 * @param {number[][]} corners @param {BoardSizes} board @param {number} width @param {number} height
 */
function distanceFor(corners, board, width, height) {
  const { right, up, back } = axesOf(homeOrbit(board));
  const focal = focalFor(height);
  /** @param {number[]} corner */
  const needed = (corner) => {
    const spread = Math.max(Math.abs(dot(corner, right)) / width, Math.abs(dot(corner, up)) / height);
    return dot(corner, back) + (2 * focal * spread) / FRAME.fill;
  };
  return Math.max(...corners.map(needed));
}

/**
 * A camera that orbits the board point x, y, on a screen of this size.
 * @param {Orbit} orbit @param {BoardSizes} board @param {number} width @param {number} height
 */
export function cameraFor(orbit, board, width, height) {
  const { right, up, back } = axesOf(orbit);
  const focal = focalFor(height);
  const distance = distanceFor(benchCorners(board), board, width, height) / orbit.zoom;
  const target = [orbit.x, -orbit.y, 0];
  const eye = target.map((value, axis) => value + distance * back[axis]);
  return {
    eye,
    target,
    up,
    distance,
    /** @param {Point} point */
    toScreen({ x, y }) {
      const ray = [x - eye[0], -y - eye[1], -eye[2]];
      // What lies behind the camera goes far off the screen instead of folding back onto it.
      const scale = focal / Math.max(-dot(ray, back), 1);
      return { x: width / 2 + scale * dot(ray, right), y: height / 2 - scale * dot(ray, up) };
    },
    /** Where the ray through a screen point meets the plane z = depth. @param {Point} point */
    toBoard({ x, y }, depth = 0) {
      const ray = back.map(
        (value, axis) => (x - width / 2) * right[axis] + (height / 2 - y) * up[axis] - focal * value,
      );
      const reach = (depth - eye[2]) / Math.min(ray[2], -focal / 50);
      return { x: eye[0] + reach * ray[0], y: -(eye[1] + reach * ray[1]) };
    },
  };
}

/**
 * Seen from home, as near as leaves all of a frame on a screen of this size.
 * @param {Box} frame @param {BoardSizes} board @param {number} width @param {number} height @returns {Orbit}
 */
export function framingOrbit(frame, board, width, height) {
  const [across, down] = [(frame.right - frame.left) / 2, (frame.bottom - frame.top) / 2];
  const corners = [-across, across].flatMap((x) => [-down, down].map((y) => [x, y, 0]));
  const zoom = distanceFor(benchCorners(board), board, width, height) / distanceFor(corners, board, width, height);
  return heldOrbit({ ...homeOrbit(board), ...centreOf(frame), zoom }, board);
}

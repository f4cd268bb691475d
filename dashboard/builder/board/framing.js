// Frames: the part of the board that a step is about. Pure.

/** @param {Box} frame */
export const centreOf = ({ left, top, right, bottom }) => ({ x: (left + right) / 2, y: (top + bottom) / 2 });

/**
 * The part of the board that a view shows, across and down through its middle. It may reach beyond the board.
 * @param {Pick<View, "toBoard">} view @param {number} width @param {number} height @returns {Box}
 */
export const boxInSight = (view, width, height) => ({
  left: view.toBoard({ x: 0, y: height / 2 }).x,
  top: view.toBoard({ x: width / 2, y: 0 }).y,
  right: view.toBoard({ x: width, y: height / 2 }).x,
  bottom: view.toBoard({ x: width / 2, y: height }).y,
});

/**
 * The smallest part of the board, in the board's own proportions, that holds a frame.
 * @param {Box} frame @param {BoardSizes} board
 */
export function pictureAround(frame, { WIDTH, HEIGHT }) {
  const share = Math.max((frame.right - frame.left) / WIDTH, (frame.bottom - frame.top) / HEIGHT);
  const [width, height, { x, y }] = [share * WIDTH, share * HEIGHT, centreOf(frame)];
  const left = Math.min(Math.max(x - width / 2, 0), WIDTH - width);
  const top = Math.min(Math.max(y - height / 2, 0), HEIGHT - height);
  return { left, top, right: left + width, bottom: top + height };
}

/**
 * Part of the way from one aim to another, with a gentle start and stop. What both show stays in sight.
 * @param {Aim} from @param {Aim} to @param {number} share From 0, and held at 1. @returns {Aim}
 */
export function aimBetween(from, to, share) {
  const eased = (1 - Math.cos(Math.PI * Math.min(share, 1))) / 2;
  /** @param {number} start @param {number} end */
  const mixed = (start, end) => start + eased * (end - start);
  return { x: mixed(from.x, to.x), y: mixed(from.y, to.y), zoom: 1 / mixed(1 / from.zoom, 1 / to.zoom) };
}

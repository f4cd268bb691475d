// What is in sight of the whole machine at each moment. Pure.
import { centreOf } from "#dashboard/builder/board/framing.js";
import { boxAround } from "#dashboard/builder/board/shapes.js";
import { actionIn } from "#dashboard/builder/show/action.js";
import { pathOver, RATE } from "#dashboard/builder/show/path.js";
import { along, eased, runTimeAt, stopMarks } from "#dashboard/teacher/class_machine/timeline.js";

/** In px of a board. The view stays wide enough for a class to see what is coming. */
const [AROUND_ACTION, AROUND_BOARD] = [
  { x: 280, y: 120 },
  { x: 100, y: 60 },
];
const AROUND_JOIN = { x: 400, y: 210 };
/** The place where a section stopped is shown above the middle, clear of the words about it. */
const [AROUND_STOP, ROOM_FOR_WORDS] = [
  { x: 260, y: 150 },
  { x: 0, y: 45 },
];
const ROOM_FOR_TITLE = 115;
const SETTLE_S = 1.2;

/** @param {Box} box @param {Point} by */
const grown = ({ left, top, right, bottom }, { x, y }) => ({
  left: left - x,
  top: top - y,
  right: right + x,
  bottom: bottom + y,
});

/** @param {Box} box @param {Point} by */
const shifted = ({ left, top, right, bottom }, { x, y }) => ({
  left: left + x,
  top: top + y,
  right: right + x,
  bottom: bottom + y,
});

/** The size changes by the same factor in each moment, as a zoom should. @param {Box} from @param {Box} to @param {number} share */
function mixed(from, to, share) {
  const [before, after] = [from, to].map((box) => ({ x: (box.right - box.left) / 2, y: (box.bottom - box.top) / 2 }));
  const factor = after.x / before.x;
  const part = Math.abs(factor - 1) < 1e-6 ? share : (factor ** share - 1) / (factor - 1);
  return grown(boxAround([along(centreOf(from), centreOf(to), part)]), along(before, after, part));
}

/**
 * For each second of watching one section, the part of its own board to show.
 * @param {SentSection} section @param {Thing[]} things @param {SectionRun} played @param {BoardSizes} board
 * @param {number} shape The screen's width over its height.
 */
export function followAction({ pace }, things, { run, chain }, board, shape) {
  const action = actionIn(run, things, chain.nodes);
  const boxes = Array.from({ length: Math.ceil(pace[pace.length - 1][0] * RATE) + 1 }, (_, step) => {
    const box = action[Math.min(Math.round(runTimeAt(pace, step / RATE) * RATE), action.length - 1)];
    return grown(box, AROUND_ACTION);
  });
  return pathOver(boxes, wholeBoard(board), shape);
}

/** @param {BoardSizes} board */
const wholeBoard = ({ WIDTH, HEIGHT }) => grown({ left: 0, top: 0, right: WIDTH, bottom: HEIGHT }, AROUND_BOARD);

/**
 * @param {MachineMoment} moment
 * @param {{sections: SentSection[], corners: Point[], board: BoardSizes, isStill: boolean}} machine With `isStill`, for someone who wants less motion, it cuts from board to board.
 * @param {((watched: number) => Box) | undefined} follow From `followAction`, once the section's run has come.
 * @returns {Box}
 */
export function viewAt({ name, place, share, watched }, { sections, corners, board, isStill }, follow) {
  const own = shifted(wholeBoard(board), corners[place]);
  const all = boxAround(
    corners.flatMap(({ x, y }) => [
      { x, y },
      { x: x + board.WIDTH, y: y + board.HEIGHT },
    ]),
  );
  const margin = Math.max(all.right - all.left, all.bottom - all.top) * 0.06;
  const whole = grown(all, { x: margin, y: Math.max(margin, ROOM_FOR_TITLE) });
  if (isStill) return name === "opening" || name === "finish" ? whole : own;

  /** @param {number} at */
  const start = (at) =>
    shifted(grown(boxAround([sections[at].start]), AROUND_JOIN), {
      x: corners[at].x + AROUND_JOIN.x / 2,
      y: corners[at].y + AROUND_JOIN.y / 3,
    });
  const { pace, reached } = sections[place];
  const seconds = Math.min(watched, pace[pace.length - 1][0]);
  const running = follow
    ? mixed(start(place), shifted(follow(seconds), corners[place]), eased(seconds, 0, SETTLE_S))
    : start(place);
  const last = reached ? running : own;
  if (name === "opening") return mixed(whole, start(0), eased(share));
  if (name === "run") return running;
  if (name === "stopped" || name === "help") {
    const marked = boxAround(stopMarks(sections[place]).flatMap(({ points }) => points));
    const stop = shifted(shifted(grown(marked, AROUND_STOP), ROOM_FOR_WORDS), corners[place]);
    return name === "help" ? mixed(stop, own, eased(share, 0, 0.5)) : mixed(running, stop, eased(share, 0, 0.2));
  }
  if (name === "pass") return mixed(last, start(place + 1), eased(share));
  return name === "finish" ? mixed(last, whole, eased(share)) : last;
}

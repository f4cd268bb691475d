// The sections' boards, side by side on one canvas, painted as the board paints them.
import { colour } from "#dashboard/ui/frame/theme.js";
import { el } from "#dashboard/ui/utilities/dom.js";
import { floorCoats } from "#dashboard/builder/board/materials.js";
import { paintPieces } from "#dashboard/builder/board/painting.js";
import { poseAt } from "#dashboard/builder/board/samples.js";
import { movingPieces, scenery } from "#dashboard/builder/board/shapes.js";
import { BOARD } from "#dashboard/builder/board/state.js";
import { loadAt } from "#dashboard/teacher/class_machine/hand.js";
import { trailOf } from "#dashboard/teacher/wall/playhead.js";

const CHUTE_PX = 44;
/** In the screen's own pixels. From afar, each board is painted once at this width, or less if they are many. */
const [SMALL, ALL_SMALL] = [480, 15_000];

/** @param {Thing[]} things @param {Poses | null} poses */
const piecesAt = (things, poses) => [...scenery(things, BOARD.FLOOR), ...movingPieces(things, poses)];
/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {SentSection[]} sections @param {Point[]} corners */
export function createPicture(sections, corners) {
  /** @type {{things: Thing[], poses: [string, Pose][]}[]} */
  const shows = sections.map((it) => JSON.parse(it.shows));
  const canvas = el("canvas", { "aria-hidden": "true" });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  const [floor, small] = [floorCoats(BOARD), Math.min(SMALL, ALL_SMALL / sections.length) / BOARD.WIDTH];
  /** @type {Map<string, {pieces: Piece[], image?: HTMLCanvasElement}>} */
  const stills = new Map();

  /** A board at its start, or at its end without what it has passed on. @param {number} place @param {boolean} isOver @param {number} scale */
  function paintStill(place, isOver, scale) {
    const [key, { things, poses }] = [`${place} ${isOver} ${colour("board")}`, shows[place]];
    const left = () => things.filter(({ id }) => id !== sections[place].carried);
    const still = stills.get(key) ?? { pieces: isOver ? piecesAt(left(), new Map(poses)) : piecesAt(things, null) };
    stills.set(key, still);
    if (scale > small) return paintPieces(context, still.pieces, floor);
    if (!still.image) {
      still.image = el("canvas", { width: Math.ceil(BOARD.WIDTH * small), height: Math.ceil(BOARD.HEIGHT * small) });
      contextOf(still.image).scale(small, small);
      paintPieces(contextOf(still.image), still.pieces, floor);
    }
    context.drawImage(still.image, 0, 0, still.image.width / small, still.image.height / small);
  }

  /** @param {number[][]} points @param {string} token @param {number} width @param {number} alpha */
  function paintLine(points, token, width, alpha) {
    Object.assign(context, { strokeStyle: colour(token), lineWidth: width, globalAlpha: alpha, lineCap: "round" });
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
    context.stroke();
  }

  /** @param {MachineMoment} moment @param {Run | undefined} run */
  function posesAt(moment, run) {
    const { name, place, runTime } = moment;
    if (name === "opening" || name === "run") return run && name === "run" ? poseAt(run, runTime) : null;
    const [poses, { carried }, load] = [new Map(shows[place].poses), sections[place], loadAt(sections, moment)];
    const pose = poses.get(carried ?? "");
    return load && carried && pose ? poses.set(carried, { ...pose, ...load }) : poses;
  }

  /**
   * Returns the poses on the board that is playing, and leaves the context counting in the page's pixels.
   * @param {MachineMoment} moment @param {Run | undefined} run @param {Box} sight @param {{width: number, height: number}} size
   */
  function draw(moment, run, sight, size) {
    const [width, height] = [size.width, size.height].map((it) => Math.round(it * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const [scale, poses] = [width / (sight.right - sight.left), posesAt(moment, run)];
    /** @param {number} place @param {() => void} paint */
    function onBoard(place, paint) {
      const { x, y } = corners[place];
      if (x > sight.right || x + 2 * BOARD.WIDTH < sight.left) return; // Its chute reaches into the next.
      context.save();
      context.setTransform(scale, 0, 0, scale, (x - sight.left) * scale, (y - sight.top) * scale);
      paint();
      context.restore();
    }
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.fillStyle = colour("page");
    context.fillRect(0, 0, size.width + 1, size.height + 1);
    Object.assign(context, { fillStyle: colour("board"), strokeStyle: colour("board-edge"), lineWidth: 1 / scale });
    corners.forEach((_, place) =>
      onBoard(place, () => {
        context.fillRect(0, 0, BOARD.WIDTH, BOARD.HEIGHT);
        context.strokeRect(0, 0, BOARD.WIDTH, BOARD.HEIGHT);
      }),
    );
    sections.forEach(({ goal }, place) => {
      const next = sections[place + 1];
      const chute = next && [
        [goal.x, goal.y],
        [BOARD.WIDTH + next.start.x, goal.y],
      ];
      if (chute) onBoard(place, () => paintLine(chute, "goal", CHUTE_PX, 0.2));
      const isSeen = place !== moment.place && corners[place].x + BOARD.WIDTH > sight.left;
      if (isSeen) onBoard(place, () => paintStill(place, place < moment.place, scale));
    });
    if (run) onBoard(moment.place, () => paintLine(trailOf(run, moment.runTime), "ball", 2, 0.5));
    onBoard(moment.place, () => paintPieces(context, piecesAt(shows[moment.place].things, poses), floor));
    return poses ?? new Map();
  }

  /** @param {number} place */
  const piecesAtEnd = (place) => piecesAt(shows[place].things, new Map(shows[place].poses));

  return { canvas, context, draw, piecesAtEnd, things: shows.map((it) => it.things) };
}

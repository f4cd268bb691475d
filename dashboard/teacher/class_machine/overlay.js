// What lies over the boards: the teams' names, the place where a section stopped, and the helping hand.
import { svg } from "#dashboard/ui/utilities/dom.js";
import { centreOf } from "#dashboard/builder/board/framing.js";
import { around, boxesBetween, labelSpace } from "#dashboard/builder/board/label-space.js";
import { sizeOf, textNodes } from "#dashboard/builder/board/labels.js";
import { boxAround } from "#dashboard/builder/board/shapes.js";
import { BOARD } from "#dashboard/builder/board/state.js";
import { handNode, helpAt, loadAt } from "#dashboard/teacher/class_machine/hand.js";
import { stopMarks } from "#dashboard/teacher/class_machine/timeline.js";

const RING_PX = 22;
const LETTER_PX = 17;

/** @param {Point} point */
const moved = ({ x, y }) => `translate(${x} ${y})`;

/** Only the last has its words, which give the reason: there is no room for more at this size. @param {SentSection} section @param {Piece[]} pieces */
function marksNode(section, pieces) {
  const marks = stopMarks(section);
  const shapes = marks.map(({ points }) => [
    points[1] && svg("line", { x1: points[0].x, y1: points[0].y, x2: points[1].x, y2: points[1].y }),
    ...points.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: points[1] ? 2 : RING_PX })),
  ]);
  const [{ text, points }, space] = [marks[marks.length - 1], labelSpace([BOARD.WIDTH, BOARD.HEIGHT], { pieces })];
  space.avoided.push(...marks.flatMap(({ points: [from, to = from] }) => boxesBetween(from, to)));
  const size = sizeOf(text, LETTER_PX);
  const middles = [1, 2, 3].flatMap((rings) =>
    around(centreOf(boxAround(points)), -Math.PI / 2, size, rings * RING_PX + 6),
  );
  const box = space.place(middles, size, { needed: true });
  return svg("g", { class: "stop-mark", "font-size": LETTER_PX }, shapes, box ? textNodes(text, box, null) : []);
}

/** @param {SentSection[]} sections @param {Point[]} corners @param {(place: number) => Piece[]} piecesAtEnd */
export function createOverlay(sections, corners, piecesAtEnd) {
  const titles = corners.map(({ x, y }) => svg("text", { class: "title", x: x + BOARD.WIDTH - 8, y: y - 24 }));
  const [own, hand, spark] = [svg("g"), handNode(), svg("circle", { class: "spark", r: 9 })];
  const node = svg("svg", { "aria-hidden": true }, titles, own);
  /** @type {Element[]} */
  const marks = [];

  /** A spark stands in for what is tied, and so cannot leave its board. @param {MachineMoment} moment @param {Box} sight */
  function draw(moment, { left, top, right, bottom }) {
    const { name, place, share } = moment;
    const [section, load] = [sections[place], loadAt(sections, moment)];
    const shown = name === "stopped" ? [(marks[place] ??= marksNode(section, piecesAtEnd(place)))] : [];
    if (name === "help") {
      const help = helpAt(section, share);
      hand.setAttribute("transform", `${moved(help.hand)} scale(1.25) translate(0 -3)`);
      hand.setAttribute("opacity", String(help.opacity));
      shown.push(hand);
    }
    if (load && !section.carried) {
      spark.setAttribute("transform", moved(load));
      shown.push(spark);
    }
    own.replaceChildren(...shown);
    if (node.toggleAttribute("hidden", !shown.length && name !== "opening" && name !== "finish")) return;
    own.setAttribute("transform", moved(corners[place]));
    node.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
  }

  return { node, titles, draw };
}

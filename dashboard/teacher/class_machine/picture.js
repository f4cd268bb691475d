// The picture of the whole machine: the sections' thumbnails side by side, and what joins them.
import { svg } from "#dashboard/ui/utilities/dom.js";
import { centreOf } from "#dashboard/builder/board/framing.js";
import { boxAround } from "#dashboard/builder/board/shapes.js";
import { poseAt } from "#dashboard/builder/board/samples.js";
import { BOARD } from "#dashboard/builder/board/state.js";
import { thumbnail } from "#dashboard/builder/board/thumbnail.js";
import { handNode, helpAt } from "#dashboard/teacher/class_machine/hand.js";
import { along, eased, stopMarks } from "#dashboard/teacher/class_machine/timeline.js";
import { runPicture } from "#dashboard/teacher/wall/playhead.js";

const RING_PX = 22;

/** @param {Point} point */
const moved = ({ x, y }) => `translate(${x} ${y})`;

/** @param {SVGElement} drawn */
function sized(drawn) {
  drawn.setAttribute("width", String(BOARD.WIDTH));
  drawn.setAttribute("height", String(BOARD.HEIGHT));
  return drawn;
}

/** Only the last has its words, which give the reason: there is no room for more at this size. @param {SentSection} section */
function markNodes(section) {
  const marks = stopMarks(section);
  const box = boxAround(marks.flatMap(({ points }) => points));
  const shapes = marks.map(({ points }) => [
    points[1] && svg("line", { x1: points[0].x, y1: points[0].y, x2: points[1].x, y2: points[1].y }),
    ...points.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: points[1] ? 2 : RING_PX })),
  ]);
  const words = svg("text", { x: centreOf(box).x, y: box.top - RING_PX - 8 }, marks[marks.length - 1].text);
  return svg("g", { class: "stop-mark" }, shapes, words);
}

/** @param {SentSection[]} sections @param {Point[]} corners */
export function createPicture(sections, corners) {
  /** @type {{things: Thing[], poses: [string, Pose][]}[]} */
  const shows = sections.map((it) => JSON.parse(it.shows));
  /** The next section's start, on this one's board. @param {number} place */
  const onward = (place) => ({ x: BOARD.WIDTH + sections[place + 1].start.x, y: sections[place].goal.y });
  const titles = corners.map(() => svg("text", { class: "title", x: BOARD.WIDTH - 8, y: -24 }));
  const sheets = corners.map((corner, place) =>
    svg(
      "g",
      { transform: moved(corner) },
      svg("rect", { class: "sheet", width: BOARD.WIDTH, height: BOARD.HEIGHT }),
      titles[place],
    ),
  );
  const chutes = sections.slice(0, -1).map(({ goal }, place) => {
    const d = `M${goal.x} ${goal.y}H${onward(place).x}`;
    return svg("path", { class: "chute", transform: moved(corners[place]), d });
  });
  const [others, own, over] = [svg("g"), svg("g"), svg("g")];
  const [hand, spark] = [handNode(), svg("circle", { class: "spark", r: 9 })];
  const node = svg("svg", { "aria-hidden": true }, svg("g", {}, sheets, chutes), others, own, over);

  /** @type {Map<string, SVGElement>} Boards at their start or end, each drawn when it first comes into sight. */
  const stills = new Map();
  /** @param {number} place @param {boolean} isOver */
  function still(place, isOver) {
    const [key, { things, poses }] = [`${place} ${isOver}`, shows[place]];
    if (!stills.has(key)) {
      const left = isOver ? things.filter(({ id }) => id !== sections[place].carried) : things;
      const drawn = sized(thumbnail(left, isOver ? new Map(poses) : null));
      stills.set(key, svg("g", { transform: moved(corners[place]) }, drawn));
    }
    return /** @type {SVGElement} */ (stills.get(key));
  }

  /** Where what should reach the goal has got to since the run ended. @param {MachineMoment} moment */
  function loadAt({ name, place, share }) {
    const { end, goal, reached } = sections[place];
    if (name === "help") return helpAt(sections[place], share).load;
    if (name === "pass") return along(goal, onward(place), eased(share));
    if (name === "goal") return reached ? along(end, goal, 1 - (1 - share) ** 4) : goal;
    return name === "finish" ? goal : null;
  }

  /** Returns the poses on the board that is playing. @param {MachineMoment} moment @param {Run | undefined} run @param {Box} sight */
  function draw(moment, run, sight) {
    const { name, place, share, runTime } = moment;
    const [section, { things, poses: lastPoses }, load] = [sections[place], shows[place], loadAt(moment)];
    node.setAttribute("viewBox", `${sight.left} ${sight.top} ${sight.right - sight.left} ${sight.bottom - sight.top}`);
    const seen = corners.flatMap(({ x }, at) =>
      at !== place && x < sight.right && x + BOARD.WIDTH > sight.left ? still(at, at < place) : [],
    );
    for (const child of [...others.children]) if (!seen.includes(/** @type {SVGElement} */ (child))) child.remove();
    others.append(...seen.filter((it) => !it.parentNode));

    const isOver = name !== "opening" && name !== "run";
    /** @type {Poses | null} */
    const poses = isOver ? new Map(lastPoses) : run && name === "run" ? poseAt(run, runTime) : null;
    if (load && section.carried) poses?.set(section.carried, { ...poses.get(section.carried), ...load });
    own.replaceChildren(sized(run ? runPicture(things, run, runTime, poses) : thumbnail(things, poses)));
    for (const group of [own, over]) group.setAttribute("transform", moved(corners[place]));

    const help = name === "help" ? helpAt(section, share) : null;
    if (help) hand.setAttribute("transform", `${moved(help.hand)} scale(1.25) translate(0 -3)`);
    if (help) hand.setAttribute("opacity", String(help.opacity));
    if (load) spark.setAttribute("transform", moved(load));
    over.replaceChildren(
      ...(name === "stopped" ? [markNodes(section)] : []),
      ...(help ? [hand] : []),
      ...(load && !section.carried ? [spark] : []),
    );
    return poses ?? new Map();
  }

  return { node, draw, titles, things: shows.map((it) => it.things) };
}

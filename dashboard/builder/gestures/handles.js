// The selection's handles, in SVG over whichever view is showing, and finding the one under a pointer.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { $, svg } from "#dashboard/ui/utilities/dom.js";
import { oncePerFrame } from "#dashboard/ui/utilities/frames.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { kindOf, planOf } from "#dashboard/builder/board/blueprints.js";
import { isLocked, mayChange, PADLOCK } from "#dashboard/builder/board/locks.js";
import { isAway } from "#dashboard/builder/board/screen.js";
import { between, boxOf, framePoint, offset, outlineOf, piecesOf, radians } from "#dashboard/builder/board/shapes.js";
import { bench, isChanging, shownThings, thingOf, viewNow } from "#dashboard/builder/board/state.js";
import { endsOf, isCord, isFixed, spotOf } from "#dashboard/builder/gestures/carrying.js";
import { distanceToLine, handlesOf } from "#dashboard/builder/gestures/geometry.js";
import { pointsOn } from "#dashboard/builder/gestures/reshaping.js";
import { tools } from "#dashboard/builder/gestures/state.js";
import { lineOf } from "#dashboard/builder/gestures/strokes.js";

/** @typedef {{kind: string, points: Point[], dial?: Dial}} Line */

const EDGE_PX = 14;
const ASIDE_PX = 48;
const AXIS_PX = 70;
const RING_POINTS = 72;
const AROUND_SEVERAL_PX = 8;
const HIDDEN_BY_PADLOCK_PX = 40;
/** How near a joining part is drawn to a landmark: in screen pixels, and at most on the board. */
const SNAPS = { mouse: 12, touch: 20, most: 30 };

/** @param {Point} point */
const onScreen = (point) => viewNow().toScreen(point);
const hasStarted = () => clock.playing || clock.time > 0;
/** @param {string} kind @param {Point[]} points @returns {Line} */
const closed = (kind, points) => ({ kind, points: [...points, points[0]] });
/** @param {Box} box */
const cornersOf = ({ left, top, right, bottom }) => [
  { x: left, y: top },
  { x: right, y: top },
  { x: right, y: bottom },
  { x: left, y: bottom },
];

/** The length on the board of a screen pixel, near a point. @param {Point} point */
export function pixelAt(point) {
  const { toScreen } = viewNow();
  return 1 / between(toScreen(point), toScreen({ x: point.x, y: point.y + 1 }));
}

/** On the board, near a point. @param {Point} point @param {string} pointerType */
export const snapReach = (point, pointerType) =>
  Math.min(SNAPS[pointerType === "mouse" ? "mouse" : "touch"] * pixelAt(point), SNAPS.most);

/** Lines round a thing's solid pieces, or else round those that look like its first. @param {string} kind @param {Thing} thing */
function edges(kind, thing) {
  const pieces = piecesOf(thing, null, shownThings());
  if (kindOf(thing).drawn) {
    // One line round all of it, or each joint would show.
    const line = lineOf(thing, 6);
    const [left, right] = [-0.5, 0.5].map((side) =>
      line.map((at) => offset(at, radians(at.heading), 0, side * pieces[0].width)),
    );
    return [closed(kind, [...left, ...right.reverse()].map(onScreen))];
  }
  const solid = pieces.filter((piece) => piece.solid);
  const chosen = solid.length ? solid : pieces.filter(({ look }) => look === pieces[0].look);
  return chosen.map((piece) => closed(kind, outlineOf(piece).map(onScreen)));
}

const selectedThings = () => shownThings().filter(({ id }) => bench.selection.includes(id));

function boxOfSelected() {
  const { left, top, right, bottom } = boxOf(selectedThings().flatMap((thing) => piecesOf(thing, null, shownThings())));
  const margin = AROUND_SEVERAL_PX * pixelAt({ x: left, y: top });
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

/** @param {Point} point */
export function isAmongSelected(point) {
  const [{ x, y }, { left, top, right, bottom }] = [viewNow().toBoard(point), boxOfSelected()];
  return left <= x && x <= right && top <= y && y <= bottom;
}

const crowded = () => (isChanging() || hasStarted() ? [] : bench.scene.crowding.map(([id]) => thingOf(id)));

/** @param {Thing} thing */
function warningNode(thing) {
  const { box, hold } = planOf(thing).handles;
  const { x, y } = onScreen(framePoint(thing, box.left === box.right ? hold : [box.right, box.top]));
  return svg("g", { class: "warning" }, svg("circle", { cx: x, cy: y, r: 8 }), svg("text", { x, y }, "!"));
}

/** One stands for a whole row of locked tiles, and one on a thing for what is fixed to it. */
function padlocks() {
  if (!bench.scene.locks || hasStarted()) return [];
  const inRows = bench.scene.rows.flatMap(({ ids }) => (ids.every(isLocked) ? ids.slice(1) : []));
  const isCovered = (/** @type {Thing} */ part) => endsOf(part).some(({ on }) => isLocked(part[on]));
  return bench.things
    .filter((thing) => isLocked(thing.id) && !inRows.includes(thing.id) && !isCovered(thing))
    .map((thing) => {
      const [first] = piecesOf(thing, null, bench.things);
      const { x, y } = onScreen(first.sweep ? offset(first, first.angle + first.sweep / 2, first.length / 2) : first);
      const size = Math.max(first.length, first.width) / pixelAt(first);
      const aside = size < HIDDEN_BY_PADLOCK_PX ? size / 2 + 10 : 0;
      const shape = svg("path", { d: PADLOCK });
      return svg(
        "g",
        { class: "padlock", "data-locked": thing.id, transform: `translate(${x + aside} ${y})` },
        svg("circle", { r: 9 }),
        shape,
      );
    });
}

/** The lines for what is not one selected thing: several, the box that is selecting them, and those that overlap. */
function otherLines() {
  const several = bench.selection.length > 1 && !tools.placing;
  return [
    ...crowded().flatMap((thing) => edges("crowded", thing)),
    ...(several && !hasStarted() ? selectedThings().flatMap((thing) => edges("chosen", thing)) : []),
    ...(tools.guide?.things ?? []).flatMap((thing) => edges("chosen", thing)),
    ...(tools.guide?.lines ?? []).map((points) => ({ kind: "guide", points: points.map(onScreen) })),
    ...(tools.guide?.ink ? [{ kind: "ink", points: tools.guide.ink.map(onScreen) }] : []),
    ...(tools.box ? [closed("box", cornersOf(tools.box))] : []),
    ...(several && !tools.box ? [closed("guide", cornersOf(boxOfSelected()).map(onScreen))] : []),
  ];
}

/** A new shape may set off another way, or from another place. @param {Thing} thing */
export const mayReshape = (thing) =>
  kindOf(thing).drawn &&
  !isAway("sizing") &&
  ["sections", "angle", "x", "y"].every((name) => mayChange(thing.id, name));

/** The lines and handles of one selected thing, in screen pixels. Handles belong to the starting design. */
function layOut() {
  const thing = shownThings().find(({ id }) => id === bench.selected);
  if (!thing || !bench.view || tools.placing || (!tools.tool && hasStarted())) return { lines: [], handles: [] };
  const stage = $("#stage");
  /** @param {string} tool */
  const shown = (tool) => (tools.tool === tool || tools.tool === "transform") && !clock.playing;
  if (isCord(thing)) {
    const ends =
      hasStarted() || isAway("moving")
        ? []
        : endsOf(thing).filter(({ x, y }) => mayChange(thing.id, x) || mayChange(thing.id, y));
    /** @type {(Handle & Point)[]} */
    const handles = ends.map((end) => ({ kind: "end", end, ...onScreen(spotOf(thing, end)) }));
    return { lines: edges(hasStarted() ? "guide" : "cord", thing), handles };
  }
  const pixel = pixelAt(thing);
  const { outline, ...all } = handlesOf(thing, pixel);
  const grips = all.grips.filter(({ grip }) => Object.keys(grip.sets).some((name) => mayChange(thing.id, name)));
  const dials = all.dials.filter(({ dial }) => mayChange(thing.id, dial.field));
  // A handle just past the edge comes back into reach. Drags are relative, so it works from anywhere.
  /** @param {Point} point */
  const inReach = (point) => {
    const { x, y } = onScreen(point);
    /** @param {number} value @param {number} size */
    const held = (value, size) =>
      Math.abs(value - size / 2) > size / 2 + 100 ? value : clamp(value, EDGE_PX, size - EDGE_PX);
    const [near, own] = [{ x: held(x, stage.clientWidth), y: held(y, stage.clientHeight) }, onScreen(thing)];
    if (between(near, own) > EDGE_PX || (near.x === x && near.y === y)) return near;
    // On top of a small thing it would leave nothing to drag that by, so it slides along the edge.
    return near.x === x
      ? { x: own.x + (own.x < stage.clientWidth / 2 ? ASIDE_PX : -ASIDE_PX), y: near.y }
      : { x: near.x, y: own.y + (own.y < stage.clientHeight / 2 ? ASIDE_PX : -ASIDE_PX) };
  };
  const lines = kindOf(thing).drawn ? [] : [closed(hasStarted() ? "guide" : "outline", outline.map(onScreen))];
  // A box of no size only marks the point that the thing turns about.
  const { box } = planOf(thing).handles;
  if (box.left === box.right) lines.push(...edges("chosen", thing));
  /** @type {(Handle & Point)[]} */
  const handles = [];
  const spatial = viewNow().name === "3D";
  for (const [number, point] of shown("scale") && mayReshape(thing) ? pointsOn(thing).entries() : [])
    handles.push({ kind: "point", number, ...onScreen(point) });
  for (const { grip, ...point } of shown("scale") ? grips : [])
    handles.push({ kind: "scale", grip, ...inReach(point) });
  for (const [index, { dial, stalk }] of shown("rotate") ? dials.entries() : []) {
    const radius = between(thing, stalk[1]);
    const ring = Array.from({ length: RING_POINTS + 1 }, (_, n) =>
      offset(thing, (2 * Math.PI * n) / RING_POINTS, radius),
    );
    // The ends of a whole ring meet, so the stalks of further dials differ in length.
    const share = 1 - (index % 2) * 0.7;
    const tip = inReach(offset(stalk[0], 0, share * (stalk[1].x - stalk[0].x), share * (stalk[1].y - stalk[0].y)));
    const line = { kind: "outline", points: [onScreen(stalk[0]), tip] };
    lines.push(spatial && index === 0 ? { kind: "ring", dial, points: ring.map(onScreen) } : line);
    handles.push({ kind: "rotate", dial, further: index > 0, ...tip });
  }
  if (!isFixed(thing) && (tools.tool === "move" || spatial) && shown("move")) {
    for (const axis of /** @type {const} */ (["x", "y"])) {
      if (!mayChange(thing.id, axis)) continue;
      // As long as it takes to clear the other handles.
      const tip = (/** @type {number} */ pixels) => inReach({ ...thing, [axis]: thing[axis] + pixels * pixel });
      const tips = [1, 1.45, -1, -1.45, 1.9].map((times) => tip(times * AXIS_PX));
      const end =
        tips.find((point) => [onScreen(thing), ...handles].every((other) => between(point, other) > 28)) ?? tips[0];
      lines.push({ kind: "axis", points: [onScreen(thing), end] });
      handles.push({ kind: "move", axis, ...end });
    }
  }
  return { lines, handles };
}

/**
 * The nearest handle within `reach` of a screen point, with its distance; a ring can be taken anywhere.
 * @param {Point} point @param {number} reach
 */
export function handleAt(point, reach) {
  const { lines, handles } = layOut();
  /** @type {(Handle & {distance: number})[]} */
  const rings = lines.flatMap(({ dial, points }) =>
    dial ? { kind: "rotate", dial, distance: distanceToLine(points, point) + reach / 2 } : [],
  );
  return [...handles.map((handle) => ({ ...handle, distance: between(handle, point) })), ...rings]
    .filter(({ distance }) => distance <= reach)
    .sort((one, other) => one.distance - other.distance)
    .at(0);
}

/** @param {Handle & Point} handle */
function handleNodes(handle) {
  const { x, y } = handle;
  if (handle.kind === "end") {
    const number = endsOf(thingOf(bench.selected)).indexOf(handle.end);
    return [
      svg("circle", {
        "data-handle": `end-${number + 1}`,
        class: number === tools.end ? "end keyed" : "end",
        cx: x,
        cy: y,
        r: 8,
      }),
    ];
  }
  if (handle.kind === "point") {
    const state = handle.number === tools.point ? "end point keyed" : "end point";
    return [svg("circle", { "data-handle": `point-${handle.number + 1}`, class: state, cx: x, cy: y, r: 7 })];
  }
  if (handle.kind === "scale") {
    return [
      svg("rect", {
        "data-handle": "scale",
        "data-grip": handle.grip.outward.map(Math.round),
        x: x - 5.5,
        y: y - 5.5,
        width: 11,
        height: 11,
        rx: 2,
      }),
    ];
  }
  const [name, sign] =
    handle.kind === "move"
      ? [`move-${handle.axis}`, handle.axis?.toUpperCase()]
      : handle.further
        ? [handle.dial.carries || handle.dial.field, "↔"]
        : ["rotate", "↻"];
  return [svg("circle", { "data-handle": name, cx: x, cy: y, r: 11 }), svg("text", { x, y }, sign)];
}

export function startHandles() {
  const draw = oncePerFrame(() => {
    if (!bench.view) return;
    const { lines, handles } = layOut();
    /** @param {Line} line */
    const polyline = ({ kind, points }) =>
      svg("polyline", { class: kind, points: points.map(({ x, y }) => `${x},${y}`).join(" ") });
    const rings = tools.guide?.ring ? [onScreen(tools.guide.ring)] : [];
    $("#handles").replaceChildren(
      ...[...otherLines(), ...lines].map(polyline),
      ...padlocks(),
      ...crowded().map(warningNode),
      ...handles.flatMap(handleNodes),
      ...rings.map(({ x, y }) => svg("circle", { class: "ring", cx: x, cy: y, r: 14 })),
    );
  });
  bench.watch(["scene", "things", "run", "preview", "selection", "view", "camera"], draw);
  tools.watch(["tool", "placing", "box", "guide", "end", "point"], draw);
  clock.watch(["playing"], draw);
  clock.watch(["time"], ({ playing }) => playing || draw());
}

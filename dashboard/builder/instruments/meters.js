// Masses and newton meters, as tags on a canvas that follows the playhead.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { $ } from "#dashboard/ui/utilities/dom.js";
import { oncePerFrame } from "#dashboard/ui/utilities/frames.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { createStore } from "#dashboard/ui/utilities/store.js";
import { colour, onTheme } from "#dashboard/ui/frame/theme.js";
import { kindOf } from "#dashboard/builder/board/blueprints.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { labelBoxes } from "#dashboard/builder/board/labels.js";
import { isHidden } from "#dashboard/builder/board/locks.js";
import { boxAround, colourOf, outlineOf, poseOf } from "#dashboard/builder/board/shapes.js";
import { bench, shownThings, viewNow } from "#dashboard/builder/board/state.js";
import { FORCE, setting, significant, unitOf } from "#dashboard/builder/board/units.js";
import { cleared } from "#dashboard/builder/instruments/drawing.js";
import { instruments, measuredRun, posesNow, showReading } from "#dashboard/builder/instruments/state.js";
import { massesOf, tensionsOf } from "#dashboard/builder/instruments/tags.js";

/** @typedef {{thing: Thing, text: string, around: Box, fills: boolean}} Tag On the screen. One that `fills` may cover what it is about. */

const PADDING_PX = 4;
const GAP_PX = 2;

/** @type {HTMLCanvasElement} */
const canvas = $("#meters");
/** Where the tags are, for other words to keep clear of. */
export const tagged = createStore({ boxes: /** @type {Box[]} */ ([]) });

/** @param {Poses | null} poses @returns {Tag[]} */
const massTags = (poses) =>
  massesOf(shownThings(), poses).map(({ thing, field, piece }) => ({
    thing,
    text: isHidden(thing.id, field) ? `? ${unitOf("balls")}` : setting(thing[field], "balls"),
    around: boxAround(outlineOf(piece).map(viewNow().toScreen)),
    // The middle of a wheel or gear has its pin or motor.
    fills: piece.look.form !== "drum" && piece.look.form !== "gear",
  }));

/** @param {Run} run @param {Poses | null} poses @returns {Tag[]} */
const forceTags = (run, poses) =>
  tensionsOf(shownThings(), poses, run, clock.time).map(({ thing, at, tension }) => ({
    thing,
    text: significant(tension, FORCE),
    around: boxAround([viewNow().toScreen(at)]),
    fills: true,
  }));

/**
 * The middles that a tag could have, the best first. On its thing, it must not hide any of the `fixings`.
 * @param {Tag} tag @param {number} width @param {number} height @param {Point[]} fixings
 */
function placesFor({ around: { left, top, right, bottom }, fills }, width, height, fixings) {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const [across, down] = [Math.max(right - x, width / 2) + width / 2, Math.max(bottom - y, height / 2) + height / 2];
  const isClear = fixings.every((it) => Math.abs(it.x - x) > width / 2 || Math.abs(it.y - y) > height / 2);
  const fits = left === right || (isClear && right - left >= width + GAP_PX && bottom - top >= height + GAP_PX);
  return [
    ...(fills && fits ? [{ x, y }] : []),
    { x, y: y + down + GAP_PX },
    { x, y: y - down - GAP_PX },
    { x: x + across + GAP_PX, y },
    { x: x - across - GAP_PX, y },
  ];
}

/** The selected things' come first, and one that has no room is left out. @param {Tag[]} tags @param {Poses | null} poses */
function drawTags(tags, poses) {
  const fixings = shownThings()
    .filter((thing) => kindOf(thing).hinges)
    .map((thing) => viewNow().toScreen(poseOf(thing, poses, shownThings())));
  const [context, { clientWidth, clientHeight }] = [cleared(canvas), canvas];
  const size = clamp(clientWidth * 0.014, 10, 13);
  const [height, card, ink] = [size + PADDING_PX + 1, colour("card"), colour("text")];
  const font = `700 ${size}px system-ui, sans-serif`;
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle", lineWidth: 1.5 });
  /** @type {(Point & {width: number})[]} */
  const taken = [];
  /** @type {Box[]} */
  const boxes = [];
  const names = labelBoxes();
  /** @param {Tag} tag */
  const isChosen = ({ thing }) => Number(bench.selection.includes(thing.id));
  for (const tag of [...tags].sort((one, other) => isChosen(other) - isChosen(one))) {
    const { left, top, right, bottom } = tag.around;
    if (right < 0 || bottom < 0 || left > clientWidth || top > clientHeight) continue;
    const width = context.measureText(tag.text).width + 2 * PADDING_PX;
    /** @param {Point} place */
    const isFree = ({ x, y }) =>
      taken.every((it) => Math.abs(it.x - x) >= (it.width + width) / 2 || Math.abs(it.y - y) >= height);
    /** @param {Point} place */
    const hidesNoName = ({ x, y }) =>
      names.every(
        (it) =>
          x + width / 2 <= it.left ||
          x - width / 2 >= it.right ||
          y + height / 2 <= it.top ||
          y - height / 2 >= it.bottom,
      );
    const places = placesFor(tag, width, height, fixings)
      .map(({ x, y }) => ({
        x: clamp(x, width / 2, clientWidth - width / 2),
        y: clamp(y, height / 2, clientHeight - height / 2),
      }))
      .filter(isFree);
    const place = places.find(hidesNoName) ?? places[0];
    if (!place) continue;
    taken.push({ ...place, width });
    boxes.push(boxAround([-0.5, 0.5].map((it) => ({ x: place.x + it * width, y: place.y + it * height }))));
    context.beginPath();
    context.roundRect(place.x - width / 2, place.y - height / 2, width, height, 5);
    Object.assign(context, { fillStyle: card, strokeStyle: colour(colourOf(tag.thing)) }).fill();
    context.stroke();
    Object.assign(context, { fillStyle: ink }).fillText(tag.text, place.x, place.y + 1);
  }
  return boxes;
}

/** Those of the selected thing, since a canvas cannot be read aloud. @param {Tag[]} tags */
const inWords = (tags) =>
  tags.flatMap(({ thing, text }) => (thing.id === bench.selected ? `${thing.label}: ${text}` : [])).join(" · ");

/** @param {Tag[]} tags */
function massWords(tags) {
  if (tags.length === 0) return _("Nothing on this board has a mass that can be set.");
  return inWords(tags) || _("Each thing shows its mass where there is room. Zoom in to see more.");
}

/** @param {Tag[]} tags */
function meterWords(tags) {
  if (!measuredRun()) return _("Press Run to read the pull of each rope and coil.");
  if (tags.length === 0) return _("A newton meter needs a rope, a coil or a pulley.");
  if (bench.scene.hidden.length) return _("This step hides a value, so the newton meters show no reading.");
  return (!clock.playing && inWords(tags)) || _("Each rope and coil shows its pull. Below 0, a coil is pushing.");
}

function paint() {
  canvas.hidden = !bench.view || !(instruments.masses || instruments.meters);
  const [run, poses] = canvas.hidden ? [null, null] : [measuredRun(), posesNow()];
  const masses = !canvas.hidden && instruments.masses ? massTags(poses) : [];
  const forces = run && instruments.meters ? forceTags(run, poses) : [];
  showReading("masses", massWords(masses));
  showReading("meters", meterWords(forces));
  tagged.set({ boxes: canvas.hidden ? [] : drawTags([...forces, ...masses], poses) });
}

export function startMeters() {
  const repaint = oncePerFrame(paint);
  const follow = () => (instruments.masses || instruments.meters) && repaint();
  instruments.watch(["masses", "meters"], repaint);
  bench.watch(["scene", "run", "things", "preview", "selection", "units", "view", "camera"], follow);
  clock.watch(["time", "playing"], follow);
  onTheme(follow);
}

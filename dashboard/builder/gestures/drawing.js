// Drawing a track with a pointer, and reshaping one by its points.
import { _ } from "#dashboard/ui/utilities/language.js";
import { notify } from "#dashboard/ui/frame/notices.js";
import { between } from "#dashboard/builder/board/shapes.js";
import { bench, viewNow } from "#dashboard/builder/board/state.js";
import { allBut, joinedTrack } from "#dashboard/builder/gestures/drags.js";
import { trackEndsOf } from "#dashboard/builder/gestures/fitting.js";
import { nearest } from "#dashboard/builder/gestures/fixing.js";
import { pixelAt, snapReach } from "#dashboard/builder/gestures/handles.js";
import { adding, placingGesture, sampleOf, showPlan, withCompanions } from "#dashboard/builder/gestures/placing.js";
import { pointsOn, pulled } from "#dashboard/builder/gestures/reshaping.js";
import { tools } from "#dashboard/builder/gestures/state.js";
import { heldInside, LONGEST_STROKE, traced } from "#dashboard/builder/gestures/strokes.js";
import { edit } from "#dashboard/builder/board/component.js";

/** On the board, between the points of a stroke that are kept. */
const LEAST_STEP_PX = 2;

const FAULTS = {
  short: () => _("That is too short for a track. Draw a longer line."),
  long: () => _("That is as long as a track can be."),
  sharp: () => _("A ball could not follow that line. Draw wider bends."),
  wiggly: () => _("That is too many bends for one track. Draw it in two goes."),
};

/** A stroke is aimed less well than a part that shows where it will go. @param {Point} place @param {string} by The type of the pointer. */
const reachAt = (place, by) => 1.6 * snapReach(place, by);

/** @param {Point} place @param {string} by */
function endNear(place, by) {
  const end = nearest(bench.things.flatMap(trackEndsOf), (it) => between(it, place));
  return end && between(end, place) <= reachAt(place, by) ? end : undefined;
}

/** With the tool in hand, a ring shows the end that a stroke from here would join. @param {Point} point */
export const hoverToDraw = (point) =>
  showPlan({ things: [], message: null, guide: { ring: endNear(viewNow().toBoard(point), "mouse") } });

/** @param {PaletteEntry} entry @param {Point[]} stroke @param {string} by */
async function addTrack(entry, stroke, by) {
  const first = heldInside(stroke[0]);
  const options = { ends: bench.things.flatMap(trackEndsOf), reach: reachAt(first, by), pixel: pixelAt(first) };
  const made = traced(stroke, options);
  showPlan(null);
  if ("fault" in made) return notify(FAULTS[made.fault]());
  const things = withCompanions(entry, { ...sampleOf(entry), ...made.values });
  tools.set({ placing: null });
  if (!(await edit(adding(entry, things, { values: made.values }), things))) return;
  if (made.joined.length) notify(joinedTrack({ values: {}, to: made.joined[0] }).hint);
}

/** A tap places the ready-made track. @param {PaletteEntry} entry @param {Point} start @param {string} by @returns {Gesture} */
export function drawingGesture(entry, start, by) {
  const [{ board }, stroke] = [bench.scene, [viewNow().toBoard(start)]];
  const ink = [heldInside(stroke[0])];
  let length = 0;
  /** Returns whether there was room for it. @param {Point} point */
  function extend(point) {
    const place = viewNow().toBoard(point);
    const step = between(heldInside(place), ink[ink.length - 1]);
    if (!(step >= LEAST_STEP_PX)) return length <= LONGEST_STROKE;
    if ((length += step) > LONGEST_STROKE) return false;
    stroke.push(place);
    ink.push(heldInside(place));
    return true;
  }
  return {
    move(point, event) {
      // A slow frame must not cut a bend short. Over plain HTTP, a browser gives only the last of its moves.
      for (const { clientX, clientY } of event.getCoalescedEvents?.() ?? [])
        extend({ x: point.x + clientX - event.clientX, y: point.y + clientY - event.clientY });
      const hint = extend(point) ? "" : FAULTS.long();
      const ring = endNear(ink[ink.length - 1], by) ?? endNear(ink[0], by);
      showPlan({ things: [], message: null, hint, guide: { ink, ring } });
    },
    finish: () =>
      tools.placing === entry && bench.scene.board === board ? addTrack(entry, stroke, by) : showPlan(null),
    tap: placingGesture(start, by).tap,
    cancel: () => showPlan(null),
  };
}

/** @param {Thing} track */
const endsBeside = (track) => allBut([track.id]).flatMap(trackEndsOf);

/** Where a ball could not follow it, the track keeps the last shape that one could. @param {Thing} track @param {number} number Of the point. @param {Point} from @param {string} by @returns {Drag} */
export function dragOfPoint(track, number, from, by) {
  const [points, options] = [pointsOn(track), { ends: endsBeside(track), reach: snapReach(from, by) }];
  /** @type {DragStep} */
  let step = { preview: [track], hint: "", message: null };
  return (to) => {
    const place = { x: points[number].x + to.x - from.x, y: points[number].y + to.y - from.y };
    const made = pulled(track, number / (points.length - 1), place, options);
    if (!made) return { ...step, hint: _("It cannot bend any further that way") };
    const { values, joined } = made;
    const { hint = "", guide = undefined } = joined ? joinedTrack({ values, to: joined }) : {};
    return (step = {
      preview: [{ ...track, ...values }],
      hint,
      guide,
      message: { do: "adjust", target: track.id, values },
    });
  };
}

/** The values that the arrow keys give a track, by the point that is chosen. @param {Thing} track @param {number} dx @param {number} dy */
export function nudgedPoint(track, dx, dy) {
  const points = pointsOn(track);
  const number = Math.min(tools.point ?? 0, points.length - 1);
  const place = { x: points[number].x + dx, y: points[number].y + dy };
  const made = pulled(track, number / (points.length - 1), place, { ends: endsBeside(track) });
  if (!made) notify(_("It cannot bend any further that way"));
  return made?.values ?? {};
}

/** After its last point comes the whole track again. @param {Thing} track */
export function nextPoint(track) {
  const [total, number] = [pointsOn(track).length, (tools.point ?? -1) + 2];
  tools.set({ point: number > total ? null : number - 1 });
  if (number > total) notify(_("The arrow keys move the whole track."));
  else notify(_("The arrow keys move point {number} of {total}.", { number, total }));
}

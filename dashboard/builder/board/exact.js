// "At this moment": a row of the CSV or, between two of them, what the log has.
import { $, el, setText } from "#dashboard/ui/utilities/dom.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { followedQuantities, QUANTITIES } from "#dashboard/builder/board/quantities.js";
import { followPlayhead } from "#dashboard/builder/board/readouts.js";
import { INSTANT, positionAt, sampleAt, seriesOf, valueAt } from "#dashboard/builder/board/samples.js";
import { bench, BOARD } from "#dashboard/builder/board/state.js";
import { FORCE, placesOf, reading, significant } from "#dashboard/builder/board/units.js";

/** These cannot leap at a touch, as a velocity can, so they can be estimated between two samples. */
const PLACES = ["x", "y", "height", "angle", "travel", "extension"];

/** @param {number} time */
const isNow = (time) => Math.abs(time - clock.time) <= INSTANT;

/** @param {Run} run */
const isBetweenRows = (run) =>
  !clock.playing && clock.time < run.duration - INSTANT && !isNow(Math.round(clock.time * BOARD.RATE) / BOARD.RATE);

/** The row of the log whose speeds are to be shown. @param {Run} run */
function loggedNow(run) {
  const entries = clock.entry ? [clock.entry] : isBetweenRows(run) ? run.events : [];
  const timed = entries.filter(({ t, speed_after }) => isNow(t) && speed_after !== null);
  return timed.find(({ by }) => by === bench.followed) ?? timed[0];
}

/** Whose they are, and a `[name, label, text]` for each value. */
function readings() {
  const { run } = bench;
  const logged = run && loggedNow(run);
  const id = logged?.by ?? bench.followed;
  const [{ label: whose, exact }, series] = [followedQuantities(id), run && seriesOf(run, id)];
  const sample = run ? sampleAt(run.t, clock.time) : 0;
  const estimated = run !== null && (Boolean(clock.entry) || isBetweenRows(run)) && !isNow(run.t[sample]);
  const rows = exact.map((name) => {
    // In metres, to the millimetre.
    const [{ label, unit, decimals = placesOf(unit) ? 1 : 2 }, column] = [QUANTITIES[name], series?.[name]];
    if (!estimated && unit === FORCE) return [name, label, significant(column?.[sample], unit)];
    if (!estimated || !column) return [name, label, reading(column?.[sample], unit, decimals)];
    if (name === "t") return [name, label, reading(clock.time, unit, decimals)];
    const value = valueAt(column, positionAt(run.t, clock.time));
    return [name, label, PLACES.includes(name) ? `≈ ${reading(value, unit, 0)}` : "–"];
  });
  if (!logged) return { whose, rows };
  const speeds = [
    ["speedBefore", _("Speed before"), reading(logged.speed_before, "px/s", 1)],
    ["speedAfter", _("Speed after"), reading(logged.speed_after, "px/s", 1)],
  ];
  return { whose, rows: [...rows.filter(([name, , text]) => name !== "speed" && text !== "–"), ...speeds] };
}

export function startExact() {
  const body = $("#exact tbody");
  let listed = "";
  function show() {
    const { whose, rows } = readings();
    const names = rows.map(([name]) => name).join();
    if (names !== listed) {
      body.replaceChildren(
        ...rows.map(([name, label]) =>
          el("tr", {}, el("th", { scope: "row" }, label), el("td", { "data-quantity": name })),
        ),
      );
    }
    listed = names;
    rows.forEach(([, , text], row) => setText(body.children[row].children[1], text));
    setText($("#exact-whose"), whose);
  }
  bench.watch(["things", "followed"], show);
  followPlayhead(show);
}

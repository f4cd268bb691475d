// The numbers that follow the playhead, and why a run ended.
import { $, setText } from "#dashboard/ui/utilities/dom.js";
import { fixed, withUnit } from "#dashboard/ui/utilities/format.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { eventsUpTo, INSTANT } from "#dashboard/builder/board/samples.js";
import { bench, findThing, OWN_BALL } from "#dashboard/builder/board/state.js";
import { isWithheld, reading } from "#dashboard/builder/board/units.js";

/** Digits that change faster cannot be read, and each change costs a layout. */
const PLAYING_REFRESH_MS = 80;
const ON_ITS_WAY = _("The rest of the run is on its way…");

/** @param {Run} run */
function ending(run) {
  if (run.outcome === "timeout")
    return _("The time limit of {time} ended the run.", { time: withUnit(bench.scene.seconds, "s") });
  if (run.outcome === "settled") return _("The run ended because nothing can change any more.");
  if (run.outcome === "limit") return _("The run stops here, because the machine is too busy to work out any further.");
  const { by, speed_after: speed } = run.events.find(({ kind }) => kind === "goal") ?? {};
  if (!by || !speed || isWithheld("px/s")) return _("The run ends at the goal.");
  const slots = { thing: findThing(by)?.label ?? "", speed: reading(speed, "px/s", speed < 1 ? 2 : 0) };
  return by === OWN_BALL && !bench.scene.named.includes(by)
    ? _("The run ends at the goal. The ball was still moving at {speed}.", slots)
    : _("The run ends at the goal. {thing} was still moving at {speed}.", slots);
}

/**
 * Call `show` as the playhead or the run changes: at a readable rate while playing, and always when paused.
 * @param {() => void} show
 */
export function followPlayhead(show) {
  let shownAt = 0;
  clock.watch(["time", "playing", "entry"], ({ playing }) => {
    if (playing && clock.time < bench.arrived && performance.now() - shownAt < PLAYING_REFRESH_MS) return;
    shownAt = performance.now();
    show();
  });
  bench.watch(["scene", "run", "arrived", "units"], show);
}

export function startReadouts() {
  followPlayhead(() => {
    const { run, scene } = bench;
    const events = eventsUpTo(run, clock.time);
    /** @param {string} kind */
    const count = (kind) => String(events.filter((event) => event.kind === kind).length);
    const arrival = events.find((event) => event.kind === "goal");
    const ended = run !== null && clock.time >= run.duration - INSTANT;
    const waiting = !scene.goals.length
      ? _("None", { context: "goal" })
      : ended
        ? _("Not reached", { context: "goal" })
        : _("Not yet", { context: "goal" });
    setText($("#readout-time"), `${fixed(clock.time, 2)} s`);
    setText($("#readout-contacts"), count("contact"));
    setText($("#readout-fallen"), count("fallen"));
    setText(
      $("#readout-goal"),
      arrival ? _("at {time}", { context: "goal", time: `${fixed(arrival.t, 2)} s` }) : waiting,
    );
    $("#readout-goal").classList.toggle("reached", Boolean(arrival));
    setText($("#ending"), ended ? ending(run) : run && clock.time >= bench.arrived ? ON_ITS_WAY : "");
  });
}

// A wheel's readout in the editor: what is set, apart from what was measured.
import { clock } from "#dashboard/board/clock.js";
import { followPlayhead } from "#dashboard/board/readouts.js";
import { motorAt } from "#dashboard/board/samples.js";
import { bench, findThing } from "#dashboard/board/state.js";
import { $, el } from "#dashboard/shell/dom.js";
import { fixed, signed } from "#dashboard/shell/format.js";

/** @param {string} list @param {Record<string, string | undefined>} rows */
const fill = (list, rows) =>
  $(list).replaceChildren(
    ...Object.entries(rows).map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value))),
  );

/** @param {HTMLElement} form */
export function startMotor(form) {
  function show() {
    const wheel = bench.editor && form.querySelector("#motor") ? findThing(form.dataset.subject ?? "") : undefined;
    if (!wheel) return;
    const { episodes, by, entry, exit, change } = motorAt(bench.run, wheel.id, clock.time);
    fill("#motor-set", {
      RPM: signed((wheel.speed * 60) / (2 * Math.PI), 2),
      Rim: `${fixed(Math.abs(wheel.speed) * wheel.radius, 1)} px/s`,
    });
    fill("#motor-measured", {
      Touches: String(episodes),
      ...(by && { "Last by": findThing(by)?.label }),
      "Speed in": fixed(entry, 1),
      "Speed out": fixed(exit, 1),
      Change: signed(change, 1),
    });
  }
  followPlayhead(show);
  form.addEventListener("painted", show);
}

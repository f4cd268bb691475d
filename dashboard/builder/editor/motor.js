// A wheel's readout in the editor: what is set, apart from what was measured.
import { planOf } from "#dashboard/builder/board/blueprints.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { followPlayhead } from "#dashboard/builder/board/readouts.js";
import { motorAt } from "#dashboard/builder/board/samples.js";
import { bench, findThing } from "#dashboard/builder/board/state.js";
import { digits, isWithheld, placesOf, reading, scaled } from "#dashboard/builder/board/units.js";
import { $, el } from "#dashboard/ui/utilities/dom.js";
import { signed } from "#dashboard/ui/utilities/format.js";
import { _ } from "#dashboard/ui/utilities/language.js";

/** @param {string} list @param {Record<string, string | undefined>} rows */
const fill = (list, rows) =>
  $(list).replaceChildren(
    ...Object.entries(rows).map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value))),
  );

/** @param {HTMLElement} form */
export function startMotor(form) {
  function show() {
    const wheel = bench.editor && form.querySelector("#motor") ? findThing(form.dataset.subject ?? "") : undefined;
    const drive = wheel && planOf(wheel).drive;
    if (!drive) return;
    const { episodes, by, entry, exit, change } = motorAt(bench.run, wheel.id, clock.time);
    fill("#motor-set", {
      [_("RPM")]: signed((drive.speed * 60) / (2 * Math.PI), 2),
      [_("Rim")]: reading(Math.abs(drive.speed) * drive.radius, "px/s", 1),
    });
    fill("#motor-measured", {
      [_("Touches")]: String(episodes),
      ...(by && { [_("Last by")]: findThing(by)?.label }),
      [_("Speed in")]: digits(entry, "px/s", 1),
      [_("Speed out")]: digits(exit, "px/s", 1),
      [_("Change", { context: "noun" })]: isWithheld("px/s")
        ? digits(change, "px/s", 1)
        : signed(scaled(change, "px/s"), 1 + placesOf("px/s")),
    });
  }
  followPlayhead(show);
  form.addEventListener("painted", show);
}

// A wheel's buttons in the editor, and its readout: what is set, apart from what was measured.
import { $, el } from "#dashboard/shell/dom.js";
import { fixed, signed } from "#dashboard/shell/format.js";
import { clock } from "#dashboard/board/clock.js";
import { followPlayhead } from "#dashboard/board/readouts.js";
import { motorAt } from "#dashboard/board/samples.js";
import { bench, findThing } from "#dashboard/board/state.js";
import { edit, tools } from "#dashboard/gestures/state.js";

const fill = (list, rows) =>
  list.replaceChildren(
    ...Object.entries(rows).map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value))),
  );

function show() {
  const wheel = findThing(bench.selected);
  if (wheel?.type !== "wheel" || !tools.editor) return;
  const { episodes, by, entry, exit, change } = motorAt(bench.run, wheel.id, clock.time);
  $("#motor-reverse").disabled = wheel.speed === 0;
  $("#motor-switch").textContent = wheel.speed === 0 ? "Turn on" : "Turn off";
  fill($("#motor-set"), {
    RPM: signed((wheel.speed * 60) / (2 * Math.PI), 2),
    Rim: `${fixed(Math.abs(wheel.speed) * wheel.radius, 1)} px/s`,
  });
  fill($("#motor-measured"), {
    Touches: String(episodes),
    ...(by && { "Last by": findThing(by).label }),
    "Speed in": fixed(entry, 1),
    "Speed out": fixed(exit, 1),
    Change: signed(change, 1),
  });
}

/** `forget(path)` drops what was typed for a value that a button has just set. */
export function startMotor(forget) {
  const press = (reverse) => async () => {
    const target = bench.selected;
    await edit("editing.motor", { target, reverse });
    forget(`${target}.speed`);
  };
  $("#motor-reverse").addEventListener("click", press(true));
  $("#motor-switch").addEventListener("click", press(false));
  $("#motor-ball").addEventListener("click", () => edit("editing.ball_above", { target: bench.selected }));
  followPlayhead(show);
  bench.watch(["selected"], show);
  tools.watch(["editor"], show);
}

// The followed thing's forces, as lines for the charts.
import { setLayer } from "#dashboard/builder/board/layers.js";
import { colourOf, remembered } from "#dashboard/builder/board/shapes.js";
import { bench, thingOf } from "#dashboard/builder/board/state.js";
import { summed } from "#dashboard/builder/forces/acting.js";
import { forces } from "#dashboard/builder/forces/state.js";
import { titleOf } from "#dashboard/builder/forces/words.js";

export function startCharted() {
  /** @type {(loads: Loads) => (body: LoadedBody) => Trail} */
  const trailOf = remembered((loads) =>
    remembered((body) => ({
      t: loads.t,
      forces: { kinds: body.forces.map(({ kind }) => kind), of: (kind) => summed(loads, body, kind) },
      colour: colourOf(thingOf(body.id)),
      dash: body.counterweight ? [6, 4] : [],
      label: titleOf(body, loads.bodies.filter(({ id }) => id === body.id).length > 1),
    })),
  );
  /** @type {Trail[]} */
  let shown = [];
  function show() {
    const { loads } = forces;
    const trails = loads?.attempt ? loads.bodies.filter(({ id }) => id === bench.followed).map(trailOf(loads)) : [];
    if (trails.length !== shown.length || trails[0] !== shown[0]) setLayer("forces", { trails: (shown = trails) });
  }
  forces.watch(["loads"], show);
  bench.watch(["followed"], show);
}

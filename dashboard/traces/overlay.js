// Other runs on the board and the charts: the compared traces, and the ghost of the run before.
import { $ } from "#dashboard/shell/dom.js";
import { setDuration } from "#dashboard/board/clock.js";
import { setLayer } from "#dashboard/board/layers.js";
import { seriesOf } from "#dashboard/board/samples.js";
import { piecesOf } from "#dashboard/board/shapes.js";
import { bench, findThing } from "#dashboard/board/state.js";
import { comparison, FEW, titleOf } from "#dashboard/traces/comparison.js";
import { showGhostParts } from "#dashboard/traces/ghost-parts.js";
import { showLegend } from "#dashboard/traces/legend.js";
import { runs } from "#dashboard/traces/runs.js";

const GHOST = { token: "muted", style: { dash: [4, 4] } };

/**
 * The trail of the thing that the board follows. A run that lacks it shows its own chief mover, but not on the charts,
 * which are named after the followed thing.
 */
function trailOf({ run, things, followed, token, style }) {
  const same = things.find(({ id, type }) => id === bench.followed && type === findThing(id)?.type);
  const thing = same ?? things.find(({ id }) => id === followed);
  const series = thing && seriesOf(run, thing.id);
  if (!series) return null;
  const sphere = piecesOf(thing).find(({ look }) => look.form === "sphere");
  return { ...series, colour: token, dash: style.dash, radius: sphere?.rounding, whole: true, charted: Boolean(same) };
}

/** The run before, unless it is hidden or is on the board already as a trace. */
function ghost() {
  const { before } = runs;
  if (!before || !$("#show-ghost").checked) return null;
  if (comparison.entries.some(({ build }) => build === before.scene.build)) return null;
  return { ...GHOST, run: before.run, things: before.scene.things };
}

function partingMarks({ contrast, number }, named) {
  const mark = (parting, text) => parting && { x: parting.x, y: parting.y, time: parting.t, text, kind: "parting" };
  const which = named ? ` (${number})` : "";
  return [
    mark(contrast?.parting, contrast?.ballParting ? "" : `They part${which}`),
    mark(contrast?.ballParting, `Balls part${which}`),
  ].filter(Boolean);
}

function draw() {
  const { entries, picked } = comparison;
  const few = entries.length <= FEW;
  const detailed = entries.filter(({ id }) => few || id === picked);
  const marked = detailed.filter(({ id }) => !picked || id === picked);
  const trails = entries.flatMap((entry) => {
    const trail = trailOf(entry);
    if (!trail) return [];
    const look =
      entry.id === picked ? { width: 3.5 } : picked ? { colour: "board-edge", width: 1.5 } : { width: few ? 2.5 : 1.5 };
    if (entry.live) Object.assign(look, { alpha: 0.3, charted: false });
    // A run that is drawn whole has its ball already.
    if (entry.live || marked.includes(entry)) look.radius = 0;
    return { ...trail, label: titleOf(entry), ...look, front: entry.id === picked };
  });
  trails.sort((one, other) => one.front - other.front);
  const before = ghost();
  const trailBefore = before && trailOf(before);
  // Until there is a run, the charts go on asking for one.
  const charted = runs.present !== null;
  if (trailBefore) trails.unshift({ ...trailBefore, label: "Run before", width: 1.5, alpha: 0.6, radius: 0, charted });
  setLayer("traces", { trails, marks: marked.flatMap((entry) => partingMarks(entry, entries.length > 2)) });
  showGhostParts([...(before ? [{ ...before, alpha: 0.55 }] : []), ...marked.filter(({ live }) => !live)]);
  showLegend(detailed, before);
}

export function startOverlay() {
  comparison.watch(["entries"], ({ entries }) =>
    setDuration("traces", Math.max(0, ...entries.map(({ run }) => run.duration))),
  );
  comparison.watch(["entries", "picked"], draw);
  runs.watch(["present", "before", "changes"], draw);
  bench.watch(["followed"], draw);
  $("#show-ghost").addEventListener("change", draw);
}

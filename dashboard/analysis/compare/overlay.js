// Other runs on the board and the charts: the compared traces, and the ghost of the run before.
import { setDuration } from "#dashboard/builder/board/clock.js";
import { setLayer } from "#dashboard/builder/board/layers.js";
import { knownMass } from "#dashboard/builder/board/locks.js";
import { seriesOf } from "#dashboard/builder/board/samples.js";
import { colourOf, piecesOf } from "#dashboard/builder/board/shapes.js";
import { bench, findThing } from "#dashboard/builder/board/state.js";
import { $ } from "#dashboard/ui/utilities/dom.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { showGhostParts } from "#dashboard/analysis/compare/ghost-parts.js";

const legend = $("#legend");

/** @type {(Overlay & {machine: string})[]} The latest runs of the last two machines, as in `Workbench.attempts`. */
let played = [];

function remember() {
  const { run, scene } = bench;
  if (!run) return;
  const others = played.filter(({ machine }) => machine !== scene.machine);
  played = [{ id: run.id, run, things: scene.things, followed: null, machine: scene.machine }, ...others.slice(0, 1)];
}

/**
 * The trail of the thing that the board follows. A run that lacks it shows its own chief mover, but not on the charts,
 * which are named after the followed thing.
 * @param {Overlay} overlay
 */
function trailOf({ run, things, followed }) {
  const same = things.find(({ id, type }) => id === bench.followed && type === findThing(id)?.type);
  const thing = same ?? things.find(({ id }) => id === followed);
  const series = thing && seriesOf(run, thing.id);
  if (!series) return null;
  const sphere = piecesOf(thing).find(({ look }) => look.form === "sphere");
  return { ...series, mass: knownMass(thing), radius: sphere?.rounding, whole: true, charted: Boolean(same) };
}

/** @returns {(Overlay & TraceLook)[]} */
function compared() {
  const [overlays, followed] = [/** @type {Overlay[] | null} */ (bench.overlays), findThing(bench.followed)];
  const live = { colour: followed ? colourOf(followed) : "text", dash: [] };
  $("#builder").style.setProperty("--live-trail", `var(--${live.colour})`);
  return JSON.parse(legend.dataset.looks ?? "[]").flatMap((/** @type {TraceLook} */ look) => {
    const overlay = overlays?.find(({ id }) => id === look.id);
    return overlay ? { ...overlay, ...look, ...(look.live && live) } : [];
  });
}

function draw() {
  const [entries, { picked }] = [compared(), bench];
  const few = entries.every(({ detailed }) => detailed);
  const marked = entries.filter(({ id, detailed }) => detailed && (!picked || id === picked));
  /** @type {Trail[]} */
  const trails = [...entries]
    .sort((one, other) => Number(one.id === picked) - Number(other.id === picked))
    .flatMap((entry) => {
      const [trail, { id, colour, dash, label, live }] = [trailOf(entry), entry];
      const weight = id === picked ? { width: 3.5 } : picked ? { colour: "board-edge" } : few && { width: 2.5 };
      // A run that is drawn whole has its ball already.
      const ball = (live || marked.includes(entry)) && { radius: 0 };
      const faint = live && { alpha: 0.3, charted: false };
      return trail ? { ...trail, colour, dash, label, width: 1.5, ...weight, ...ball, ...faint } : [];
    });
  const ghost = [...played, /** @type {Overlay | null} */ (bench.replay)].find((it) => it?.id === bench.ghost);
  const before = ghost && trailOf(ghost);
  const look = { colour: "muted", dash: [4, 4], label: _("Run before"), width: 1.5, alpha: 0.6, radius: 0 };
  // Until there is a run, the charts go on asking for one.
  if (before) trails.unshift({ ...before, ...look, charted: bench.run !== null });
  legend.toggleAttribute("data-has-ghost", Boolean(ghost));
  legend.hidden = !ghost && entries.length === 0;
  setDuration("traces", Math.max(0, ...entries.map(({ run }) => run.duration)));
  setLayer("traces", { trails, marks: marked.flatMap(({ marks }) => marks) });
  const outlined = marked.filter(({ live }) => !live);
  showGhostParts(ghost ? [{ ...ghost, colour: "muted", alpha: 0.55 }, ...outlined] : outlined);
}

export function startOverlay() {
  bench.watch(["run"], remember);
  bench.watch(["overlays", "ghost", "replay", "picked", "followed", "run"], draw);
  new MutationObserver(draw).observe(legend, { attributeFilter: ["data-looks"] });
}

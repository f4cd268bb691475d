import { $, $$, whenShown } from "#dashboard/ui/utilities/dom.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { onCue } from "#dashboard/ui/connection/components.js";
import { reveal } from "#dashboard/ui/frame/tabs.js";
import { startAnnotations } from "#dashboard/builder/board/annotations.js";
import { createBoard2d } from "#dashboard/builder/board/board2d.js";
import { startCharts } from "#dashboard/builder/board/charts.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { startComponent } from "#dashboard/builder/board/component.js";
import { startExact } from "#dashboard/builder/board/exact.js";
import "#dashboard/builder/board/picture.js";
import { startLog } from "#dashboard/builder/board/log.js";
import { startReadouts } from "#dashboard/builder/board/readouts.js";
import { poseAt } from "#dashboard/builder/board/samples.js";
import { movingPieces, scenery } from "#dashboard/builder/board/shapes.js";
import { bench, BOARD, CONSTANTS, isChanging, shownThings } from "#dashboard/builder/board/state.js";
import { startTrails } from "#dashboard/builder/board/trails.js";
import { startTransport } from "#dashboard/builder/board/transport.js";

let [things, fixed] = /** @type {[Thing[], Piece[]]} */ ([[], []]);

function drawBoard() {
  const poses = bench.run && !isChanging() ? poseAt(bench.run, clock.time) : null;
  bench.view?.draw({ fixed, moving: movingPieces(things, poses) });
}

startComponent();
startTransport();
startReadouts();
startExact();
startTrails();
startAnnotations();
bench.watch(["things", "preview"], () => {
  things = shownThings();
  fixed = scenery(things, BOARD.FLOOR);
});
bench.watch(["things", "run", "preview", "view"], drawBoard);
clock.watch(["time"], drawBoard);
bench.watch(["scene"], ({ scene }) => ($("#machine-name").textContent = scene.name || _("Unnamed machine")));
onCue("opened", () => {
  for (const dialog of $$("dialog[open]:not([data-stays])")) /** @type {HTMLDialogElement} */ (dialog).close();
  reveal($("#viewer"));
  $("#viewer").scrollIntoView({ block: "nearest" });
  $("#stage").focus({ preventScroll: true });
  bench.view?.fit();
});

whenShown($("#stage"), async () => {
  const figures = CONSTANTS.figures;
  bench.set({ view: await createBoard2d(figures.board, $("#board-2d")) });
  await startCharts(figures.chart);
});
whenShown($("#log"), startLog);

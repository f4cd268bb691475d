import { $, whenShown } from "../shell/dom.js";
import { askOnce } from "../shell/server.js";
import { startAnnotations } from "./annotations.js";
import { createBoard2d } from "./board2d.js";
import { startCharts } from "./charts.js";
import { clock } from "./clock.js";
import { downloadCsvOn } from "./export.js";
import { startLog } from "./log.js";
import { startReadouts } from "./readouts.js";
import { poseAt } from "./samples.js";
import { movingPieces, scenery } from "./shapes.js";
import { bench, BOARD, shownThings } from "./state.js";
import { startTrails } from "./trails.js";
import { startTransport } from "./transport.js";

let [things, fixed] = [[], []];

function drawBoard() {
  const poses = bench.run && !bench.preview ? poseAt(bench.run, clock.time) : null;
  bench.view?.draw({ fixed, moving: movingPieces(things, poses) });
}

startTransport();
startReadouts();
startTrails();
startAnnotations();
bench.watch(["scene", "preview"], () => {
  things = shownThings();
  fixed = scenery(things, BOARD.FLOOR);
});
bench.watch(["scene", "run", "preview", "view"], drawBoard);
clock.watch(["time"], drawBoard);
bench.watch(["scene"], ({ scene }) => scene && ($("#machine-name").textContent = scene.name || "Unnamed machine"));
downloadCsvOn($("#download-csv"));

whenShown($("#stage"), async () => {
  const figures = await askOnce("workbench.figures");
  bench.set({ view: await createBoard2d(figures.board, $("#board-2d")) });
  await startCharts(figures.chart);
});
whenShown($("#log"), startLog);

import { $, whenShown } from "#dashboard/shell/dom.js";
import { startDerivation } from "#dashboard/carts/derivation.js";
import { startInputs } from "#dashboard/carts/inputs.js";
import { startLinks } from "#dashboard/carts/links.js";
import { startPlots } from "#dashboard/carts/plots.js";
import { startReal } from "#dashboard/carts/real.js";
import { startResults } from "#dashboard/carts/results.js";
import { startSchematic } from "#dashboard/carts/schematic.js";
import { openLab } from "#dashboard/carts/state.js";
import { startTrials } from "#dashboard/carts/trials.js";

startInputs();
startLinks();
startResults();
startSchematic();
startReal();
whenShown($("#carts"), () => {
  openLab();
  startTrials();
  startDerivation();
  startPlots();
});

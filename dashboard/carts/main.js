import { $, whenShown } from "../shell/dom.js";
import { startDerivation } from "./derivation.js";
import { startInputs } from "./inputs.js";
import { startLinks } from "./links.js";
import { startPlots } from "./plots.js";
import { startReal } from "./real.js";
import { startResults } from "./results.js";
import { startSchematic } from "./schematic.js";
import { openLab } from "./state.js";
import { startTrials } from "./trials.js";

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

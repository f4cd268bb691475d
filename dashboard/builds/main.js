import { $, el } from "../shell/dom.js";
import { onConnect } from "../shell/server.js";
import { thumbnail } from "../workbench/thumbnail.js";
import { resume, startAutosave } from "./autosave.js";
import { startLibrary } from "./library.js";
import { followLink, openDesign } from "./opening.js";

function starterCard({ starter, name, things }) {
  return el("button", { onclick: () => openDesign("builds.open_starter", { starter }) }, thumbnail(things), name);
}

const starters = JSON.parse($("#starter-designs").textContent);
$(".starter-cards").append(...[{ starter: null, name: "Blank board", things: [] }, ...starters].map(starterCard));
$("#open-starters").addEventListener("click", () => $("#starters").showModal());

startAutosave();
startLibrary();
onConnect(() => resume().then(followLink));
addEventListener("hashchange", followLink);

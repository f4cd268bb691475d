import { $, el } from "#dashboard/shell/dom.js";
import { onConnect } from "#dashboard/shell/server.js";
import { thumbnail } from "#dashboard/board/thumbnail.js";
import { resume, startAutosave } from "#dashboard/builds/autosave.js";
import { startLibrary } from "#dashboard/builds/library.js";
import { followLink, openDesign } from "#dashboard/builds/opening.js";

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

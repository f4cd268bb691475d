import { onCue } from "#dashboard/shell/components.js";
import { $ } from "#dashboard/shell/dom.js";
import { polyline } from "#dashboard/board/thumbnail.js";
import { startMap } from "#dashboard/whatif/map.js";

startMap();
onCue("copies", ({ first, trails }) => {
  if (first === 0) $("#test-fan").replaceChildren();
  for (const [worked, points] of trails)
    $("#test-fan").append(polyline(points, { class: worked ? "worked" : "failed" }));
});

import { onCue } from "#dashboard/ui/connection/components.js";
import { $ } from "#dashboard/ui/utilities/dom.js";
import { polyline } from "#dashboard/builder/board/thumbnail.js";
import { startMap } from "#dashboard/analysis/what_if/map/map.js";

startMap();
onCue("copies", ({ first, trails }) => {
  if (first === 0) $("#test-fan").replaceChildren();
  for (const [worked, points] of trails)
    $("#test-fan").append(polyline(points, { class: worked ? "worked" : "failed" }));
});

import { onCue } from "#dashboard/ui/connection/components.js";
import { $, $$ } from "#dashboard/ui/utilities/dom.js";
import { typeset } from "#dashboard/ui/maths.js";
import { reveal } from "#dashboard/ui/frame/tabs.js";

$("#writing-state").addEventListener("painted", () => {
  if ($("#writing-state").dataset.open === "false" && !$("#writing").hidden) reveal($("#measurements"));
});
onCue("writing", () => reveal($("#writing")));

onCue("print-worksheet", async () => {
  const root = document.documentElement;
  const { theme } = root.dataset;
  await Promise.allSettled($$("#worksheet tex-maths").map(typeset));
  Object.assign(root.dataset, { printing: "worksheet", theme: "light" });
  const restore = () => {
    delete root.dataset.printing;
    root.dataset.theme = theme;
  };
  addEventListener("afterprint", restore, { once: true });
  print();
});

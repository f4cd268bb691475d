import { onCue } from "#dashboard/shell/components.js";
import { $, $$ } from "#dashboard/shell/dom.js";
import { typeset } from "#dashboard/shell/maths.js";
import { reveal } from "#dashboard/shell/tabs.js";

$("#open-lessons").addEventListener("click", () => /** @type {HTMLDialogElement} */ ($("#starters")).close());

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

import { onCue } from "#dashboard/ui/connection/components.js";
import { $, $$, reached } from "#dashboard/ui/utilities/dom.js";
import { typeset } from "#dashboard/ui/maths.js";
import { reveal } from "#dashboard/ui/frame/tabs.js";
import { boxInSight } from "#dashboard/builder/board/framing.js";
import { viewNow } from "#dashboard/builder/board/state.js";

$("#writing-state").addEventListener("painted", () => {
  if ($("#writing-state").dataset.open === "false" && !$("#writing").hidden) reveal($("#measurements"));
});

// The form is drawn only once its tab is open. In the middle of the screen, it leaves some of the board in sight.
let isOpening = false;
function showForm() {
  const title = document.getElementById("lesson-title");
  if (!isOpening || !title) return;
  isOpening = false;
  $("#writing-tab").focus({ preventScroll: true });
  title.scrollIntoView({ block: "center" });
}
$("#writing-form").addEventListener("painted", () => requestAnimationFrame(showForm));
onCue("writing", () => {
  isOpening = true;
  reveal($("#writing"));
  requestAnimationFrame(showForm);
});

$("#writing-form").addEventListener("click", (event) => {
  if (!reached(event, "#keep-view")) return;
  const [field, stage] = [/** @type {HTMLInputElement} */ ($("#view-in-sight")), $("#stage")];
  const { left, top, right, bottom } = boxInSight(viewNow(), stage.clientWidth, stage.clientHeight);
  field.value = [left, top, right, bottom].map(Math.round).join(" ");
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
});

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

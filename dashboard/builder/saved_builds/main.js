import { onCue } from "#dashboard/ui/connection/components.js";
import { $ } from "#dashboard/ui/utilities/dom.js";

onCue("select-name", () => {
  const name = /** @type {HTMLInputElement} */ ($("#save-name"));
  name.focus();
  name.select();
});

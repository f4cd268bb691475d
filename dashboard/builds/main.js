import { onCue } from "#dashboard/shell/components.js";
import { $ } from "#dashboard/shell/dom.js";

onCue("select-name", () => {
  const name = /** @type {HTMLInputElement} */ ($("#save-name"));
  name.focus();
  name.select();
});

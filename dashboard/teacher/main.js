import { greetWith } from "#dashboard/ui/connection/connection.js";
import { $, randomId, reached } from "#dashboard/ui/utilities/dom.js";
import { recall, remember } from "#dashboard/ui/utilities/preferences.js";

const SIGNED_OUT = "chainlab.signed-out";
const KEYBOARD_AT_HAND = "(min-width: 801px) and (pointer: fine)";

/** It holds for every tab of this browser, since one may be on the projector. */
function followSigningOut() {
  const last = recall(SIGNED_OUT);
  const leave = () => {
    if (recall(SIGNED_OUT) === last) return;
    document.body.hidden = true;
    location.replace("./");
  };
  $("#sign-out").addEventListener("submit", () => remember(SIGNED_OUT, randomId()));
  for (const type of ["storage", "pageshow"]) addEventListener(type, leave);
}

/** Enter goes on to the next hand-in, where the same box has the focus. Shift+Enter starts a new line. */
function markByKey() {
  const dialog = $("#viewing");
  let [box, byKey] = ["comment", false];
  /** @type {Element | null} */
  let answer = null;
  dialog.addEventListener("keydown", (event) => {
    const field = /** @type {HTMLInputElement | undefined} */ (reached(event, ".answer [name]"));
    if (!field || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    [box, byKey] = [field.name, true];
    if (!event.repeat) field.form?.requestSubmit();
  });
  dialog.addEventListener("close", () => (answer = null));
  dialog.addEventListener("painted", () => {
    if (!dialog.matches("[open]")) return;
    if (answer !== $(".answer", dialog) && (byKey || matchMedia(KEYBOARD_AT_HAND).matches)) {
      $(`.answer [name=${box}]`, dialog)?.focus();
      byKey = false;
    }
    answer = $(".answer", dialog);
  });
}

followSigningOut();
markByKey();
greetWith("hide_names", () => recall("chainlab.hide-names") === "true"); // where released pages kept it

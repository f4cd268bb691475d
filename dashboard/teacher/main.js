import { markByKey } from "#dashboard/teacher/marking/keys.js";
import { greetWith } from "#dashboard/ui/connection/connection.js";
import { $, randomId } from "#dashboard/ui/utilities/dom.js";
import { recall, remember } from "#dashboard/ui/utilities/preferences.js";

const SIGNED_OUT = "chainlab.signed-out";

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

followSigningOut();
markByKey();
greetWith("hide_names", () => recall("chainlab.hide-names") === "true"); // where released pages kept it

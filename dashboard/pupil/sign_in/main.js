import { releasedKeys, startReleased } from "#dashboard/pupil/sign_in/released.js";
import { canRemember, keys, startSitting } from "#dashboard/pupil/sign_in/sitting.js";
import { onCue } from "#dashboard/ui/connection/components.js";
import { greetWith } from "#dashboard/ui/connection/connection.js";
import { $ } from "#dashboard/ui/utilities/dom.js";
import { notify } from "#dashboard/ui/frame/notices.js";

/** The QR code's link carries the class code. It is taken out of the address, so that a bookmark holds no old code. */
const linkedCode = new URLSearchParams(location.search).get("code")?.slice(0, 20) ?? "";
if (linkedCode) history.replaceState(null, "", location.pathname + location.hash);

/** What has been typed outlasts a lost connection. @param {string} name */
const typed = (name) => /** @type {HTMLInputElement | null} */ ($(`#join [name=${name}]`))?.value;

startSitting();
onCue("identified", ({ isPupil }) => {
  if (isPupil && !canRemember()) notify("This browser cannot remember you. After a reload you will need your pass.");
});
startReleased();
greetWith("pupil", () => ({
  ...keys(),
  released: releasedKeys,
  code: typed("code") ?? linkedCode,
  name: typed("name") ?? "",
}));
$("#join").addEventListener("cancel", (event) => $("#join").hasAttribute("data-needed") && event.preventDefault());

import { releasedKeys, startReleased } from "#dashboard/pupil/sign_in/released.js";
import { canRemember, keys, recallData, startSitting } from "#dashboard/pupil/sign_in/sitting.js";
import { onCue } from "#dashboard/ui/connection/components.js";
import { greetWith } from "#dashboard/ui/connection/connection.js";
import { $, reached } from "#dashboard/ui/utilities/dom.js";
import { notify } from "#dashboard/ui/frame/notices.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { remember } from "#dashboard/ui/utilities/preferences.js";

/** In a tab: what the form held, while the page loads in another language. */
const TYPED = "chainlab.joining";

/** The QR code's link carries the class code. It is taken out of the address, so that a bookmark holds no old code. */
const address = new URL(location.href);
const linkedCode = address.searchParams.get("code")?.slice(0, 20);
address.searchParams.delete("code");
if (linkedCode) history.replaceState(null, "", address);

const typedBefore = recallData(TYPED, "sessionStorage");
remember(TYPED, "null", "sessionStorage");

/** What has been typed outlasts a lost connection. @param {string} name */
const typed = (name) => /** @type {HTMLInputElement | null} */ ($(`#join [name=${name}]`))?.value;
const form = () => ({
  code: typed("code") ?? linkedCode ?? typedBefore?.code ?? "",
  name: typed("name") ?? typedBefore?.name ?? "",
});

startSitting();
onCue("identified", ({ isPupil }) => {
  if (isPupil && !canRemember()) notify(_("This browser cannot remember you. After a reload you will need your pass."));
});
startReleased();
greetWith("pupil", () => ({ ...keys(), released: releasedKeys, ...form() }));
$("#join").addEventListener("change", (event) => {
  if (reached(event, "[data-languages]")) remember(TYPED, JSON.stringify(form()), "sessionStorage");
});
$("#join").addEventListener("cancel", (event) => $("#join").hasAttribute("data-needed") && event.preventDefault());

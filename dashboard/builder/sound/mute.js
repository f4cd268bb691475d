import { icon } from "#dashboard/ui/utilities/dom.js";
import { remember } from "#dashboard/ui/utilities/preferences.js";
import { MUTED_KEY, sound, wake } from "#dashboard/builder/sound/speaker.js";

/** It is there only while sound is allowed. @param {HTMLElement} button */
export function startMuteButton(button) {
  button.addEventListener("click", () => {
    sound.set({ muted: !sound.muted });
    remember(MUTED_KEY, String(sound.muted));
    wake();
  });
  sound.watch(["allowed", "muted"], ({ allowed, muted }) => {
    button.hidden = !allowed;
    button.setAttribute("aria-pressed", String(muted));
    button.replaceChildren(icon(muted ? "muted" : "speaker"));
  });
}

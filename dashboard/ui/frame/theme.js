import { $ } from "#dashboard/ui/utilities/dom.js";
import { remember } from "#dashboard/ui/utilities/preferences.js";

const root = document.documentElement;
const systemDark = matchMedia("(prefers-color-scheme: dark)");
/** @type {(() => void)[]} */
const listeners = [];
/** @type {Map<string, string>} */
const known = new Map();

const isDark = () => root.dataset.theme === "dark";

/** A token's value in the current theme, or a "#rrggbb" itself, as "rgb(…)" for a canvas. @param {string} token */
export function colour(token) {
  const probe = document.head;
  if (!known.has(token)) {
    probe.style.outlineColor = token.startsWith("#") ? token : `var(--${token})`;
    known.set(token, getComputedStyle(probe).outlineColor);
  }
  return /** @type {string} */ (known.get(token));
}

/** Call `paint` now, and whenever the theme changes. @param {() => void} paint */
export function onTheme(paint) {
  listeners.push(paint);
  paint();
}

/** @param {boolean} dark */
function show(dark) {
  root.dataset.theme = dark ? "dark" : "light";
  known.clear();
  listeners.forEach((paint) => paint());
}

export function startTheme() {
  onTheme(() => $("#theme").setAttribute("aria-pressed", String(isDark())));
  systemDark.addEventListener("change", () => root.dataset.themeChosen || show(systemDark.matches));
  $("#theme").addEventListener("click", () => {
    root.dataset.themeChosen = "true";
    show(!isDark());
    remember("chainlab.theme", isDark() ? "dark" : "light");
  });
}

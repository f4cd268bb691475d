import { $ } from "#dashboard/shell/dom.js";
import { remember } from "#dashboard/shell/preferences.js";

const root = document.documentElement;
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const listeners = [];

const isDark = () => root.dataset.theme === "dark";

/** A colour token's value in the current theme, as "rgb(…)", for canvases that cannot read CSS. */
export function colour(token) {
  const probe = $("#notices");
  probe.style.outlineColor = `var(--${token})`;
  return getComputedStyle(probe).outlineColor;
}

/** Call `paint` now, and whenever the theme changes. */
export function onTheme(paint) {
  listeners.push(paint);
  paint();
}

function show(dark) {
  root.dataset.theme = dark ? "dark" : "light";
  listeners.forEach((paint) => paint());
}

export function startTheme() {
  onTheme(() => $("#theme").setAttribute("aria-pressed", isDark()));
  systemDark.addEventListener("change", () => root.dataset.themeChosen || show(systemDark.matches));
  $("#theme").addEventListener("click", () => {
    root.dataset.themeChosen = true;
    show(!isDark());
    remember("chainlab.theme", root.dataset.theme);
  });
}

// A blocking script, so that the page never flashes in the wrong theme.
document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
try {
  const chosen = localStorage.getItem("chainlab.theme");
  if (chosen) Object.assign(document.documentElement.dataset, { theme: chosen, themeChosen: true });
} catch {
  // Storage is blocked, so nothing was chosen.
}

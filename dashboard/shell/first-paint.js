// A blocking script, so that the page never flashes in the wrong theme. Without a choice, CSS follows the system.
try {
  const chosen = localStorage.getItem("chainlab.theme");
  if (chosen) document.documentElement.dataset.theme = chosen;
} catch {
  // Storage is blocked, so nothing was chosen.
}

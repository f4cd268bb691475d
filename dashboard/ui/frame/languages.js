// The page's address names its language, unless that is the browser's own. Another language is another page.
import { onCue } from "#dashboard/ui/connection/components.js";
import { settled } from "#dashboard/ui/connection/outbox.js";
import { decimalMark } from "#dashboard/ui/utilities/language.js";

/** @param {string} language Empty for the browser's. */
function loadIn(language) {
  const address = new URL(location.href);
  if (language ? language === document.documentElement.lang : !address.searchParams.has("lang")) return;
  address.search = language && `lang=${language}`;
  history.replaceState(null, "", address);
  location.reload(); // which keeps the open tabs
}

export function startLanguages() {
  document.documentElement.dataset.decimalMark = decimalMark; // for the figures' axes and tooltips
  onCue("language", ({ language }) => settled().then(() => loadIn(language)));
  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && "languages" in target.dataset) loadIn(target.value);
  });
}

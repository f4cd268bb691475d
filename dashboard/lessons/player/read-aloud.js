// A `button[data-reads=SELECTOR]` speaks what that selects in its card, if the device has a voice of its own for the
// page's language. Any other voice would send the words to a server.
import { $$, reached } from "#dashboard/ui/utilities/dom.js";
import { locale } from "#dashboard/ui/utilities/language.js";

/** @type {HTMLElement | null} */
let speaking = null;
/** Speech stops when the words that it is reading leave the page. */
let onChange = () => {};
const changes = new MutationObserver(() => onChange());

function localVoice() {
  const tagOf = (/** @type {SpeechSynthesisVoice} */ voice) => voice.lang.replace("_", "-");
  const own = speechSynthesis
    .getVoices()
    .filter((it) => it.localService && tagOf(it).split("-")[0] === document.documentElement.lang);
  return own.find((it) => tagOf(it) === locale) ?? own.find((it) => it.default) ?? own[0];
}

/** Formulas are read from KaTeX's MathML, with the signs that voices know. @param {Node} node @returns {string} */
function wordsIn(node) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  if (node.matches("annotation, [aria-hidden=true]")) return "";
  const parts = [...node.childNodes].map(wordsIn);
  if (node.localName === "msup") return parts[0] + ({ 2: "²", 3: "³" }[parts[1]] ?? ` ^ ${parts[1]}`);
  if (node.localName === "msqrt") return `√ ${parts.join(" ")}`;
  if (node.localName === "br") return " ";
  return parts.join({ mfrac: " ÷ ", mrow: " " }[node.localName] ?? "");
}

function stop() {
  speaking?.setAttribute("aria-pressed", "false");
  speaking = null;
  changes.disconnect();
  speechSynthesis.cancel();
}

/** @param {HTMLElement} button */
function read(button) {
  const card = /** @type {HTMLElement} */ (button.closest(".card"));
  const texts = () =>
    $$(button.dataset.reads ?? "", card)
      .filter((it) => it.offsetParent)
      .map((it) => wordsIn(it).replace(/\s+/g, " ").trim())
      .filter(Boolean);
  const [said, voice] = [texts(), localVoice()];
  if (!voice || !said.length) return;
  speaking = button;
  button.setAttribute("aria-pressed", "true");
  onChange = () => texts()[0] === said[0] || stop();
  const watching = onChange;
  changes.observe(card, { subtree: true, childList: true, characterData: true });
  // One for each, so that the voice pauses after a heading or a choice.
  said.forEach((text, index) => {
    const finish = () => onChange === watching && stop();
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, onerror: finish });
    if (index === said.length - 1) utterance.onend = finish;
    speechSynthesis.speak(utterance);
  });
}

export function startReadingAloud() {
  if (!("speechSynthesis" in window)) return;
  const offer = () => document.documentElement.toggleAttribute("data-voice", Boolean(localVoice()));
  speechSynthesis.onvoiceschanged = offer;
  offer();
  addEventListener("pagehide", stop);
  addEventListener("click", (event) => {
    const button = reached(event, "[data-reads]");
    if (!button) return;
    const wasSpeaking = button === speaking;
    stop();
    if (!wasSpeaking) read(button);
  });
}

// `<tex-maths tex="…">`. A teacher's formula has passed learning/lessons/formulas.py before it gets here.
import { connection } from "#dashboard/ui/connection/components.js";
import { $$ } from "#dashboard/ui/utilities/dom.js";
import { loadLibraries } from "#dashboard/ui/utilities/libraries.js";

const OPTIONS = { throwOnError: false, strict: false, maxSize: 10, maxExpand: 1000 };

/** Inline rather than display maths, as only that wraps on a phone. @param {HTMLElement} node */
export async function typeset(node) {
  await loadLibraries("katex", "katexStyle");
  katex.render(node.getAttribute("tex") ?? "", node, OPTIONS);
}

class TexMaths extends HTMLElement {
  static observedAttributes = ["tex"];

  attributeChangedCallback() {
    typeset(this);
  }
}

customElements.define("tex-maths", TexMaths);
// The connection may have been lost before KaTeX came.
connection.watch(["status"], ({ status }) => status === "online" && $$("tex-maths:empty").forEach(typeset));

// The element of the `when` and `day` macros.
import { setText } from "#dashboard/ui/utilities/dom.js";
import { locale } from "#dashboard/ui/utilities/language.js";

class LocalTime extends HTMLElement {
  static observedAttributes = ["at"];

  attributeChangedCallback() {
    const time = new Date(1000 * Number(this.getAttribute("at")));
    const isToday = time.toDateString() === new Date().toDateString();
    /** @type {Record<string, Intl.DateTimeFormatOptions>} */
    const forms = {
      day: { weekday: "short", day: "numeric", month: "short", timeZone: "UTC" },
      brief: isToday ? { hour: "numeric", minute: "2-digit" } : { day: "numeric", month: "short" },
      at: { dateStyle: "medium", timeStyle: "short" },
    };
    setText(this, time.toLocaleString(locale, forms[Object.keys(forms).find((it) => this.hasAttribute(it)) ?? "at"]));
  }
}

customElements.define("local-time", LocalTime);

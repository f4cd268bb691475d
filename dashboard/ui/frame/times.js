// The `when` macro's element.
import { setText } from "#dashboard/ui/utilities/dom.js";

class LocalTime extends HTMLElement {
  static observedAttributes = ["at"];

  attributeChangedCallback() {
    const time = new Date(1000 * Number(this.getAttribute("at")));
    const isToday = time.toDateString() === new Date().toDateString();
    /** @type {Intl.DateTimeFormatOptions} */
    const brief = isToday ? { hour: "numeric", minute: "2-digit" } : { day: "numeric", month: "short" };
    setText(
      this,
      time.toLocaleString([], this.hasAttribute("brief") ? brief : { dateStyle: "medium", timeStyle: "short" }),
    );
  }
}

customElements.define("local-time", LocalTime);

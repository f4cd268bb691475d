import { svg } from "#dashboard/shell/dom.js";

/** A sample of a trace's line. */
export const lineKey = ({ token, style }) =>
  svg(
    "svg",
    { class: "line-key", viewBox: "0 0 38 6", "aria-hidden": true },
    svg("path", { d: "M0 3H38", stroke: `var(--${token})`, "stroke-dasharray": style.dash.join(" ") }),
  );

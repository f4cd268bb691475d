"""`chainlab`, whose page notes its own errors from the start, since WebDriver has no way to read a console."""

from dashboard.cli.main import main
from dashboard.server import features
from dashboard.ui import assets

NOTING = b"""{
    const note = (...parts) => {
        sessionStorage.errors = JSON.stringify([...JSON.parse(sessionStorage.errors ?? "[]"), parts.join(" ")]);
    };
    let leaving = false;
    addEventListener("beforeunload", () => (leaving = true));
    // Firefox closes a page's sockets before it tells the page that it is hidden.
    console.error = (...parts) => (leaving && parts.includes("not connected so cannot send")) || note(...parts);
    addEventListener("error", (event) => note(event.message ?? event.target.outerHTML, event.error?.stack), true);
    addEventListener("unhandledrejection", ({ reason }) => note(reason, reason?.stack));
}
"""

features.ASSETS["page.js"] = lambda: NOTING + assets.scripts()
main()

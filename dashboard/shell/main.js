import { $ } from "./dom.js";
import { showUncaughtRefusals } from "./notices.js";
import { connect, connection } from "./server.js";
import { startTabs } from "./tabs.js";
import { startTheme } from "./theme.js";

showUncaughtRefusals();
startTheme();
startTabs();
connection.watch(["status"], ({ status }) => {
  document.documentElement.dataset.connection = status;
  $("#offline").hidden = status !== "offline";
});
const away = $("#offline").textContent;
connection.watch(["turnedAway"], ({ turnedAway }) => ($("#offline").textContent = turnedAway || away));
connect();

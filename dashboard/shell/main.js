import { startCsvStyle } from "./csv-style.js";
import { $ } from "./dom.js";
import { showUncaughtRefusals } from "./notices.js";
import { connect, connection } from "./server.js";
import { startTabs } from "./tabs.js";
import { startTheme } from "./theme.js";
import { startWorkingSign } from "./working.js";

showUncaughtRefusals();
startTheme();
startTabs();
startCsvStyle();
startWorkingSign();
const away = $("#offline").textContent;
connection.watch(["status", "trouble"], ({ status, trouble }) => {
  document.documentElement.dataset.connection = status;
  $("#offline").textContent = trouble || away;
  $("#offline").hidden = status !== "offline" && !trouble;
});
connect();

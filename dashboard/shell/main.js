import { startCsvStyle } from "#dashboard/shell/csv-style.js";
import { $ } from "#dashboard/shell/dom.js";
import { showUncaughtRefusals } from "#dashboard/shell/notices.js";
import { connect, connection } from "#dashboard/shell/server.js";
import { startTabs } from "#dashboard/shell/tabs.js";
import { startTheme } from "#dashboard/shell/theme.js";
import { startWorkingSign } from "#dashboard/shell/working.js";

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

import { connection } from "#dashboard/shell/components.js";
import { startControls } from "#dashboard/shell/controls.js";
import { $ } from "#dashboard/shell/dom.js";
import { startLinks } from "#dashboard/shell/links.js";
import { startNotices } from "#dashboard/shell/notices.js";
import { startSheets } from "#dashboard/shell/sheets.js";
import { startTabs } from "#dashboard/shell/tabs.js";
import { startTheme } from "#dashboard/shell/theme.js";
import "#dashboard/shell/flicks.js";
import "#dashboard/shell/times.js";
import { startUploads } from "#dashboard/shell/uploads.js";

startTheme();
startTabs();
startNotices();
startControls();
startSheets();
startUploads();
startLinks();
const away = $("#offline").textContent;
connection.watch(["status", "trouble"], ({ status, trouble }) => {
  document.documentElement.dataset.connection = status;
  $("#offline").textContent = trouble || away;
  $("#offline").hidden = status !== "offline" && !trouble;
});

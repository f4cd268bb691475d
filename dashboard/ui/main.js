import { connection } from "#dashboard/ui/connection/components.js";
import { startControls } from "#dashboard/ui/controls.js";
import { $ } from "#dashboard/ui/utilities/dom.js";
import { startLanguages } from "#dashboard/ui/frame/languages.js";
import { startLinks } from "#dashboard/ui/frame/links.js";
import { startNotices } from "#dashboard/ui/frame/notices.js";
import { startViews } from "#dashboard/ui/connection/views.js";
import { startTabs } from "#dashboard/ui/frame/tabs.js";
import { startTheme } from "#dashboard/ui/frame/theme.js";
import { startTopDialog } from "#dashboard/ui/frame/top-dialog.js";
import "#dashboard/ui/frame/flicks.js";
import "#dashboard/ui/frame/times.js";
import { startFiles } from "#dashboard/ui/files.js";

startTopDialog();
startTheme();
startLanguages();
startTabs();
startNotices();
startControls();
startViews();
startFiles();
startLinks();
const away = $("#offline").textContent;
connection.watch(["status", "trouble"], ({ status, trouble }) => {
  document.documentElement.dataset.connection = status;
  $("#offline").textContent = trouble || away;
  $("#offline").hidden = status !== "offline" && !trouble;
});

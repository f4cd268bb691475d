import { $$ } from "#dashboard/shell/dom.js";
import { ask, onConnect, onTold } from "#dashboard/shell/server.js";
import { startForm } from "#dashboard/whatif/form.js";
import { forgetMap, startMap } from "#dashboard/whatif/map.js";
import { forgetTest, startTableTest } from "#dashboard/whatif/table-test.js";

function allow(allowed) {
  $$(".whatif-on").forEach((node) => (node.hidden = !allowed));
  $$(".whatif-off").forEach((node) => (node.hidden = allowed));
  if (allowed) return;
  forgetMap();
  forgetTest();
}

startForm();
startMap();
startTableTest();
onTold("whatif.allowed", allow);
onConnect(async () => {
  forgetMap(); // its cells went with the last session
  allow(await ask("whatif.is_allowed"));
});

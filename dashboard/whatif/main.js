import { $$ } from "../shell/dom.js";
import { ask, onConnect, onTold } from "../shell/server.js";
import { startForm } from "./form.js";
import { forgetMap, startMap } from "./map.js";
import { forgetTest, startTableTest } from "./table-test.js";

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

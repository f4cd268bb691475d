// The teacher's question and starting design, offered above the labs. Nothing opens unless the pupil asks.
import { openDesign } from "#dashboard/builds/opening.js";
import { setQuestion } from "#dashboard/lesson/card.js";
import { $ } from "#dashboard/shell/dom.js";
import { membership } from "#dashboard/pupil/membership.js";

const strip = $("#class-task");
let offered = null;

function offer({ taught }) {
  const task = taught?.question || taught?.start ? JSON.stringify([taught.question, taught.start]) : "";
  $("#show-task").hidden = !task;
  if (task === offered) return;
  offered = task;
  strip.hidden = !task;
  setQuestion(taught?.question || null);
  $("#class-question").textContent = taught?.question || "Here is a design to start from.";
  $("#open-start").hidden = !taught?.start;
}

async function openStart() {
  await openDesign("pupil.open_start", { key: membership.me.key });
  strip.hidden = true; // the question stays beside the board
  $("#run").focus({ preventScroll: true });
}

export function startTask() {
  $("#labs").prepend(strip);
  membership.watch(["taught"], offer);
  $("#open-start").addEventListener("click", openStart);
  $("#hide-task").addEventListener("click", () => {
    strip.hidden = true;
    $("#pupil-badge").focus();
  });
  $("#show-task").addEventListener("click", () => {
    strip.hidden = false;
    $("#member").close();
    strip.scrollIntoView({ block: "nearest" });
  });
}

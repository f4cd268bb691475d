// The address, code and QR code for joining, and the class's task.
import { $, $$, el, setText, svg } from "#dashboard/shell/dom.js";
import { onSubmit } from "#dashboard/shell/forms.js";
import { notify } from "#dashboard/shell/notices.js";
import { ask, connection, onConnect, onTold } from "#dashboard/shell/server.js";
import { linkTo } from "#dashboard/shell/sharing.js";
import { thumbnail } from "#dashboard/board/thumbnail.js";
import { counted, refresh, room, taught } from "#dashboard/teacher/state.js";

const QR_MARGIN = 4;
const LOOK_AGAIN_MS = 10_000;
let invitation = null;

function drawQr(node, rows) {
  const side = rows.length + 2 * QR_MARGIN;
  const squares = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  node.setAttribute("viewBox", `${-QR_MARGIN} ${-QR_MARGIN} ${side} ${side}`);
  node.replaceChildren(svg("path", { d: squares.join("") }));
}

function showWay() {
  const way = invitation.ways[$("#network").selectedIndex];
  linkTo(way?.url);
  if (!way) return;
  const url = way.url.replace(/\/$/, "");
  for (const node of $$(".join-url")) {
    node.textContent = url;
    node.style.setProperty("--letters", url.length);
  }
  for (const node of $$(".join-code")) node.textContent = invitation.code;
  for (const node of $$(".qr")) drawQr(node, way.qr);
}

async function fetchInvitation() {
  const found = await ask("teacher.invitation");
  if (JSON.stringify(found) === JSON.stringify(invitation)) return;
  invitation = found;
  const { classroom, ways, start } = found;
  const chosen = $("#network").value;
  $("#network").replaceChildren(
    ...ways.map(({ url }) => el("option", { value: url, selected: url === chosen }, new URL(url).hostname)),
  );
  $("#network").hidden = ways.length < 2;
  $("#invitation .ways").hidden = ways.length === 0;
  $("#not-hosting").hidden = classroom;
  $("#task").hidden = !classroom;
  $("#no-network").hidden = !classroom || ways.length > 0;
  showWay();
  const none = el("p", { class: "muted" }, "None. Make one under Chain reactions, then offer it.");
  $("#start-picture").replaceChildren(
    start ? el("div", { role: "img", "aria-label": start.name || "A design" }, thumbnail(start.things)) : none,
  );
  $("#withdraw-start").hidden = !start;
}

function startTask() {
  const box = $("#question-form").elements.question;
  const change = (name, values) => ask(`teacher.${name}`, { class_id: taught().id, ...values }).finally(refresh);
  let shown = null;
  room.watch(["classes"], () => {
    if (!taught()) return;
    // What the teacher is typing stays while hand-ins arrive.
    if (shown?.id !== taught().id || box.value.trim() === shown.question) box.value = taught().question;
    shown = taught();
    $("#allow-what-if").checked = shown.what_if;
  });
  onSubmit($("#question-form"), async () => {
    await change("set_question", { question: box.value });
    notify(box.value.trim() ? "Your pupils have the question." : "There is no question now.");
  });
  $("#allow-what-if").addEventListener("change", async ({ target }) => {
    await change("allow_what_if", { allowed: target.checked }).finally(() => (target.checked = taught().what_if));
  });
  $("#offer-start").addEventListener("click", async () => {
    await change("set_start", { offered: true });
    notify("Your pupils are offered this design. Their own work stays as it is.");
  });
  $("#withdraw-start").addEventListener("click", async () => {
    await change("set_start", { offered: false });
    $("#offer-start").focus();
  });
}

export function startInvitation() {
  startTask();
  onConnect(fetchInvitation);
  onTold("teacher.changed", (topic) => ["classes", "deletion"].includes(topic) && fetchInvitation());
  // A laptop may join the Wi-Fi, or change network, after chainlab has started.
  setInterval(() => {
    if (connection.status !== "online" || $("#class").hidden) return;
    Promise.all([fetchInvitation(), room.warning && refresh()]).catch(() => {});
  }, LOOK_AGAIN_MS);
  room.watch(["warning"], ({ warning }) =>
    Object.assign($("#class-warning"), { textContent: warning, hidden: !warning }),
  );
  $("#network").addEventListener("change", showWay);
  $("#project").addEventListener("click", () => $("#projected").showModal());
  room.watch(["joined", "classes"], ({ joined }) => {
    const text = joined
      ? `${counted(joined, "pupil")} ${joined === 1 ? "has" : "have"} joined`
      : "Nobody has joined yet";
    for (const node of $$(".joined")) setText(node, text);
    setText($("#projected-title"), `Join ${taught()?.name}`);
  });
}

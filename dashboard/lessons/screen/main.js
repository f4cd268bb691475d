// Where things stand in a lesson's step: the tabs that are left, and a practical's table and graph.
import { onCue } from "#dashboard/ui/connection/components.js";
import { chooseTab } from "#dashboard/ui/frame/tabs.js";
import { $, $$ } from "#dashboard/ui/utilities/dom.js";
import { isAway, onScreen } from "#dashboard/builder/board/screen.js";

const [builder, beside, inDrawer] = [$("#builder"), $("#practical"), $("#results")];

/** The tab that was open until a step put it away. @type {HTMLElement | undefined} */
let own;

function showTabsLeft() {
  const panels = $$("#drawer > [data-needs]");
  const isLeft = (/** @type {HTMLElement} */ panel) => !isAway(panel.dataset.needs ?? "");
  const [open, first] = [panels.find(({ hidden }) => !hidden), panels.find(isLeft)];
  $(".drawer").classList.toggle("empty", !first);
  if (own && isLeft(own)) {
    if (open) chooseTab(own);
    own = undefined;
  } else if (open && !isLeft(open)) {
    own ??= open;
    if (first) chooseTab(first);
  }
}

/** The room that is left under whatever stands above the lab, such as the teacher's strip. */
function measureRoom() {
  if (!builder.hidden) builder.style.setProperty("--top", `${builder.getBoundingClientRect().top + scrollY}px`);
}

onScreen(({ practical, on }) => {
  builder.classList.toggle("practical", practical);
  builder.classList.toggle("measuring", on.length > 0);
  builder.classList.toggle("table-only", isAway("board"));
  if (practical === beside.hidden) {
    beside.hidden = !practical;
    (practical ? beside : inDrawer).append(...(practical ? inDrawer : beside).children);
  }
  measureRoom();
  showTabsLeft();
});
// On a phone a step begins with its text, which stands above the board.
onCue("opened", () => requestAnimationFrame(() => builder.querySelector(".steps") && scrollTo(0, 0)));
new ResizeObserver(() => requestAnimationFrame(measureRoom)).observe($("#labs"));

// The list of sections: their pictures, which `SectionList` sends once each, and setting them off.
import { onCue } from "#dashboard/ui/connection/components.js";
import { $, $$, reached } from "#dashboard/ui/utilities/dom.js";
import { dragSection } from "#dashboard/teacher/class_machine/dragging.js";
import { project, startProjector } from "#dashboard/teacher/class_machine/projector.js";

/** @type {Map<number, SentSection>} By hand-in. */
const sections = new Map();

/** @param {HTMLElement} card */
const sectionOf = (card) => sections.get(Number(card.dataset.handInId));

function fillPictures() {
  for (const card of $$("#sections > li")) {
    const [picture, section] = [$("design-picture:not([shows])", card), sectionOf(card)];
    if (section) picture?.setAttribute("shows", section.shows);
  }
}

onCue("sections", ({ fresh, kept }) => {
  for (const handIn of sections.keys()) if (!kept.includes(handIn)) sections.delete(handIn);
  for (const section of fresh) sections.set(section.handIn, section);
  fillPictures();
});

const panel = $("#class-machine");
panel.addEventListener("painted", fillPictures);
panel.addEventListener("pointerdown", dragSection);
panel.addEventListener("click", (event) => {
  const cards = reached(event, "#project-machine") ? $$("#sections > li:not(.left-out)") : [];
  const teams = cards.flatMap((card) => {
    const section = sectionOf(card);
    return section ? { section, pupil: card.dataset.key ?? "" } : [];
  });
  if (teams.length) project(Number($("#section-list").dataset.assignment), teams);
});
startProjector();

import { startCard } from "#dashboard/lesson/card.js";
import { startGuidance } from "#dashboard/lesson/guidance.js";

startCard();
startGuidance();

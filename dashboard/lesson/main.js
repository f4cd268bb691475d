import { startCard } from "./card.js";
import { startGuidance } from "./guidance.js";

startCard();
startGuidance();

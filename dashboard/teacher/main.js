import { startClasses } from "./classes.js";
import { startComparing } from "./comparing.js";
import { startHandIns } from "./hand-ins.js";
import { startInvitation } from "./invitation.js";
import { followRoom } from "./state.js";
import { startTransfer } from "./transfer.js";
import { startViewing } from "./viewing.js";

startClasses();
startInvitation();
startHandIns();
startViewing();
startComparing();
startTransfer();
followRoom();

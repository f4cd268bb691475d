import { startClasses } from "./classes.js";
import { startComparing } from "./comparing.js";
import { startDeleting } from "./deleting.js";
import { startHandIns } from "./hand-ins.js";
import { startInvitation } from "./invitation.js";
import { startPrivacy } from "./privacy.js";
import { followRoom } from "./state.js";
import { startTransfer } from "./transfer.js";
import { startViewing } from "./viewing.js";

startPrivacy();
startClasses();
startDeleting();
startInvitation();
startHandIns();
startViewing();
startComparing();
startTransfer();
followRoom();

import { startClasses } from "#dashboard/teacher/classes.js";
import { startComparing } from "#dashboard/teacher/comparing.js";
import { startDeleting } from "#dashboard/teacher/deleting.js";
import { startHandIns } from "#dashboard/teacher/hand-ins.js";
import { startInvitation } from "#dashboard/teacher/invitation.js";
import { startPrivacy } from "#dashboard/teacher/privacy.js";
import { followRoom } from "#dashboard/teacher/state.js";
import { startTransfer } from "#dashboard/teacher/transfer.js";
import { startViewing } from "#dashboard/teacher/viewing.js";

startPrivacy();
startClasses();
startDeleting();
startInvitation();
startHandIns();
startViewing();
startComparing();
startTransfer();
followRoom();

import { startHandingIn } from "#dashboard/pupil/handing-in.js";
import { startJoining } from "#dashboard/pupil/joining.js";
import { followMembership } from "#dashboard/pupil/membership.js";
import { startTask } from "#dashboard/pupil/task.js";

startJoining();
startTask();
startHandingIn();
followMembership();

import { startHandingIn } from "./handing-in.js";
import { startJoining } from "./joining.js";
import { followMembership } from "./membership.js";
import { startTask } from "./task.js";

startJoining();
startTask();
startHandingIn();
followMembership();

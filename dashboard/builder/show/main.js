import { startFollowing } from "#dashboard/builder/show/follow.js";
import { startFullscreen } from "#dashboard/builder/show/fullscreen.js";
import { startVideo } from "#dashboard/builder/show/video.js";

startFollowing();
startVideo();
startFullscreen();

import { startHandles } from "#dashboard/builder/gestures/handles.js";
import { startKeyboard } from "#dashboard/builder/gestures/keyboard.js";
import { startMenus } from "#dashboard/builder/gestures/menus.js";
import { startPlacing } from "#dashboard/builder/gestures/placing.js";
import { startPointer } from "#dashboard/builder/gestures/pointer.js";
import { startSelection } from "#dashboard/builder/gestures/selection.js";
import { startToolbar } from "#dashboard/builder/gestures/toolbar.js";
import { startTray } from "#dashboard/builder/gestures/tray.js";

startMenus();
startToolbar();
startTray();
startPlacing();
startHandles();
startPointer();
startSelection();
startKeyboard();

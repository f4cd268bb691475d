import { startHandles } from "#dashboard/gestures/handles.js";
import { startKeyboard } from "#dashboard/gestures/keyboard.js";
import { startPalette } from "#dashboard/gestures/placing.js";
import { startPointer } from "#dashboard/gestures/pointer.js";
import { startSelection } from "#dashboard/gestures/selection.js";
import { startToolbar } from "#dashboard/gestures/toolbar.js";

startToolbar();
startPalette();
startHandles();
startPointer();
startSelection();
startKeyboard();

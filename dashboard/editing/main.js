import { startEditor } from "#dashboard/editing/editor.js";
import { startHandles } from "#dashboard/editing/handles.js";
import { startKeyboard } from "#dashboard/editing/keyboard.js";
import { startPartsList } from "#dashboard/editing/parts-list.js";
import { startPalette } from "#dashboard/editing/placing.js";
import { startPointer } from "#dashboard/editing/pointer.js";
import { startSelection } from "#dashboard/editing/selection.js";
import { startToolbar } from "#dashboard/editing/toolbar.js";

startToolbar();
startPalette();
startHandles();
startPointer();
startSelection();
startEditor();
startKeyboard();
startPartsList();

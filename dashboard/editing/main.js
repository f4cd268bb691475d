import { startEditor } from "./editor.js";
import { startHandles } from "./handles.js";
import { startKeyboard } from "./keyboard.js";
import { startPartsList } from "./parts-list.js";
import { startPalette } from "./placing.js";
import { startPointer } from "./pointer.js";
import { startSelection } from "./selection.js";
import { startToolbar } from "./toolbar.js";

startToolbar();
startPalette();
startHandles();
startPointer();
startSelection();
startEditor();
startKeyboard();
startPartsList();

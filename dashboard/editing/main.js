import { startEditor } from "./editor.js";
import { startHandles } from "./handles.js";
import { startKeyboard } from "./keyboard.js";
import { startPartsList } from "./parts-list.js";
import { startPalette } from "./placing.js";
import { startPointer } from "./pointer.js";
import { startToolbar } from "./toolbar.js";

startToolbar();
startPalette();
startHandles();
startPointer();
startEditor();
startKeyboard();
startPartsList();

// All painting shares one animation frame, so that every layer of a picture shows the same moment.

/** @type {Set<() => void>} */
const wanted = new Set();
/** @type {Set<() => void>} */
const afterwards = new Set();
let waiting = false;

/** @param {() => void} paint */
function attempt(paint) {
  try {
    paint();
  } catch (error) {
    reportError(error);
  }
}

function frame() {
  waiting = wanted.size + afterwards.size > 0;
  if (!waiting) return;
  // Stay in line for the next frame. A request made during it would otherwise wait for the one after: half the rate.
  requestAnimationFrame(frame);
  const painted = new Set();
  for (const paint of wanted) {
    if (painted.has(paint)) continue;
    painted.add(paint);
    wanted.delete(paint);
    attempt(paint);
  }
  afterwards.forEach(attempt);
}

function askForFrame() {
  if (!waiting) requestAnimationFrame(frame);
  waiting = true;
}

/** Returns a function that asks for `paint`, which then happens once in a frame however often it was asked for. @param {() => void} paint */
export const oncePerFrame = (paint) => () => {
  wanted.add(paint);
  askForFrame();
};

/** Call `react` in every frame, once all is painted. Returns what stops that. @param {() => void} react */
export function afterEachFrame(react) {
  afterwards.add(react);
  askForFrame();
  return () => void afterwards.delete(react);
}

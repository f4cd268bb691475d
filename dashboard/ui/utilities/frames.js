/** Returns a function that asks for `paint`, which then happens once in a frame however often it was asked for. @param {() => void} paint */
export function oncePerFrame(paint) {
  let [wanted, waiting] = [false, false];
  function frame() {
    waiting = wanted;
    if (!wanted) return;
    wanted = false;
    // Stay in line for the next frame. A request made during it would otherwise wait for the one after: half the rate.
    requestAnimationFrame(frame);
    paint();
  }
  return () => {
    wanted = true;
    if (!waiting) requestAnimationFrame(frame);
    waiting = true;
  };
}

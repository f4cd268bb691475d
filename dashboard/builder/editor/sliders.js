// The sliders in Values. Like a handle, one previews in the browser and makes its edit when it is let go.
import { planOf } from "#dashboard/builder/board/blueprints.js";
import { seek } from "#dashboard/builder/board/clock.js";
import { edit, interrupt } from "#dashboard/builder/board/component.js";
import { mayChange } from "#dashboard/builder/board/locks.js";
import { bench, findThing } from "#dashboard/builder/board/state.js";
import { scaled, setting } from "#dashboard/builder/board/units.js";
import { stopsOf } from "#dashboard/builder/editor/stops.js";
import { carried } from "#dashboard/builder/gestures/carrying.js";
import { refitting } from "#dashboard/builder/gestures/drags.js";
import { mainDial } from "#dashboard/builder/gestures/geometry.js";
import { seatedAt, slopeUnder } from "#dashboard/builder/gestures/sliding.js";
import { withinBounds } from "#dashboard/builder/gestures/state.js";
import { $, $$ } from "#dashboard/ui/utilities/dom.js";
import { localDigits } from "#dashboard/ui/utilities/language.js";

/**
 * @typedef {import("#dashboard/builder/editor/stops.js").Range & {
 *   target: string, field: string, unit: string, value: number, sign: number
 * }} Slider From rows.py.
 */

/** Keys that follow each other more closely than this make one undo step. */
const BURST_MS = 1000;
const SLIDING_KEYS = /^(Arrow|Page|Home$|End$)/;

/** @type {WeakMap<HTMLInputElement, number[]>} */
const stops = new WeakMap();
/** @type {HTMLInputElement | null} The one that has been moved and not yet let go. */
let moving = null;
/** @type {{input: HTMLInputElement, endsAt: number, from?: string} | null} With the design that the keys began on. */
let burst = null;
let [isKeyDown, unanswered] = [false, 0];

/** @param {HTMLInputElement} input @returns {Slider} */
const sliderOf = (input) => JSON.parse(input.dataset.slider ?? "");
/** @param {HTMLInputElement} input */
const valueOf = (input) => stops.get(input)?.[input.valueAsNumber] ?? sliderOf(input).value;
/** @param {HTMLInputElement} input */
const boxOf = (input) => /** @type {HTMLInputElement} */ ($("[name]", input.parentElement ?? input));

/** @param {Thing} thing */
const shapeOf = (thing) => JSON.stringify([planOf(thing).pose, planOf(thing).pieces]);

/** With those that keep it standing or joined, as far as a lesson allows. @param {Thing} thing @param {Slider} slider @param {number} value */
function valuesFor(thing, { field, sign }, value) {
  if (field === "release_height") {
    const seat = slopeUnder(thing, bench.things);
    return seat ? seatedAt(thing, { ...seat, height: value }, 0.001).values : {};
  }
  // Turning the whole of a track is how it is taken out of line.
  const unjoins = field === mainDial(thing)?.field && planOf(thing).track_ends.length > 0;
  const own = { [field]: sign * value };
  const keepsShape = shapeOf(thing) === shapeOf({ ...thing, ...own });
  const values = unjoins || keepsShape ? own : refitting(thing)(own);
  return Object.fromEntries(Object.entries(values).filter(([name]) => mayChange(thing.id, name)));
}

/** @param {HTMLInputElement} input */
function changeOf(input) {
  const [slider, value] = [sliderOf(input), valueOf(input)];
  const thing = findThing(slider.target);
  if (!thing) return { message: { do: "condition", name: slider.field, value }, preview: [] };
  const values = valuesFor(thing, slider, value);
  const preview = carried(bench.things, [withinBounds({ ...thing, ...values })]);
  return { message: { do: "adjust", target: thing.id, values }, preview };
}

/** @param {HTMLInputElement} input */
const announce = (input) => input.setAttribute("aria-valuetext", setting(valueOf(input), sliderOf(input).unit));

/** Put each where the design has it, unless it is ahead of that. @param {HTMLElement} form */
function follow(form) {
  for (const input of /** @type {HTMLInputElement[]} */ ($$("[data-slider]", form))) {
    if (stops.has(input) && (moving || unanswered)) continue;
    const slider = sliderOf(input);
    const own = stopsOf(slider, slider.value);
    stops.set(input, own);
    Object.assign(input, { max: own.length - 1, value: own.indexOf(slider.value) });
    announce(input);
  }
}

/** @param {HTMLInputElement} input */
function move(input) {
  if (!moving) seek(0); // It edits the starting design, so that is what shows.
  interrupt();
  moving = input;
  announce(input);
  boxOf(input).value = localDigits(String(Number(scaled(valueOf(input), sliderOf(input).unit).toPrecision(12))));
  bench.set({ preview: changeOf(input).preview });
}

/** @param {HTMLElement} form @param {boolean} keeps Whether the edit is made, or given up. */
async function letGo(form, keeps) {
  const input = moving;
  if (!input) return;
  const { message, preview } = changeOf(input);
  const keys = burst?.input === input ? burst : null;
  function inItsStep() {
    if (keys) keys.from ??= bench.scene.setup;
    return { ...message, same_step: keys !== null && keys.from !== bench.scene.setup };
  }
  const isChanged = keeps && (unanswered > 0 || valueOf(input) !== sliderOf(input).value);
  moving = null;
  unanswered++;
  const answered = isChanged && edit(inItsStep, preview);
  bench.set({ preview: null });
  await answered;
  unanswered--;
  if (moving !== input && !unanswered && input.isConnected) boxOf(input).value = boxOf(input).dataset.value ?? "";
  follow(form);
}

/** @param {HTMLElement} form */
export function startSliders(form) {
  /** @param {string} type @param {(input: HTMLInputElement, event: KeyboardEvent) => unknown} react */
  const on = (type, react) =>
    form.addEventListener(type, (event) => {
      const input = /** @type {HTMLInputElement} */ (event.target);
      if (input.dataset.slider) react(input, /** @type {KeyboardEvent} */ (event));
    });
  on("input", move);
  on("keydown", (input, { key, timeStamp }) => {
    isKeyDown = SLIDING_KEYS.test(key);
    const goesOn = burst?.input === input && timeStamp < burst.endsAt;
    if (!isKeyDown || !goesOn) burst = isKeyDown ? { input, endsAt: Infinity } : null;
  });
  on("keyup", (_, { key, timeStamp }) => {
    if (!SLIDING_KEYS.test(key)) return;
    if (burst) burst.endsAt = timeStamp + BURST_MS;
    isKeyDown = false;
    return letGo(form, true);
  });
  on("focusout", () => {
    letGo(form, true);
    [burst, isKeyDown] = [null, false];
  });
  on("pointerdown", () => (burst = null));
  // A drag that ends where it began is no `change`, and a key that is held down makes many.
  for (const type of ["change", "pointerup"]) on(type, () => isKeyDown || letGo(form, true));
  on("pointercancel", () => letGo(form, false));
  bench.watch(["editor", "selected"], () => letGo(form, false));
  form.addEventListener("painted", () => follow(form));
}

// Choosing what a map varies.
import { $, el } from "#dashboard/shell/dom.js";
import { whileOpen } from "#dashboard/shell/tabs.js";
import { bench } from "#dashboard/board/state.js";
import { fieldsOf, rangeAround } from "#dashboard/whatif/fields.js";

const SUGGESTED = JSON.parse($("#suggested-maps").textContent);
const NAMES = ["path", "low", "high", "count"];
const axes = [$("#map-across"), $("#map-up")];

/** Show an axis `{path, low, high, count}`, or none. */
function fill(fieldset, axis) {
  for (const name of NAMES) {
    fieldset.elements[name].value = axis?.[name] ?? "";
    fieldset.elements[name].disabled = !axis && name !== "path";
  }
}

export const suggestedMeasure = () => SUGGESTED[bench.scene.starter]?.measure;

export const typedAxes = () =>
  axes
    .map((fieldset) => Object.fromEntries(NAMES.map((name) => [name, fieldset.elements[name].value])))
    .filter(({ path }) => path);

export function startForm() {
  let [lineage, listed] = [null, ""];
  const update = whileOpen($("#whatif"), () => {
    const { scene } = bench;
    if (!scene) return;
    const fields = fieldsOf(scene);
    const exists = (axis) => fields.some(({ path }) => path === axis.path);
    const paths = JSON.stringify(fields.map(({ path }) => path));
    if (paths === listed && lineage === scene.lineage) return;
    const chosen = (lineage === scene.lineage ? typedAxes() : (SUGGESTED[scene.starter]?.axes ?? [])).filter(exists);
    [lineage, listed] = [scene.lineage, paths];
    axes.forEach((fieldset, index) => {
      const options = fields.map(({ path, title }) => el("option", { value: path }, title));
      fieldset.elements.path.replaceChildren(
        ...(index ? [el("option", { value: "" }, "Nothing else")] : []),
        ...options,
      );
      fill(fieldset, chosen[index] ?? (index ? null : rangeAround(fields[0])));
    });
  });
  bench.watch(["scene"], update);
  for (const fieldset of axes) {
    fieldset.elements.path.addEventListener("change", ({ target }) => {
      const field = fieldsOf(bench.scene).find(({ path }) => path === target.value);
      fill(fieldset, field && rangeAround(field));
    });
  }
}

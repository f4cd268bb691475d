// The numeric fields of a design by path, such as "gravity" or "ramp-1.angle".
import { FIELDS } from "#dashboard/gestures/state.js";

const numeric = (type) => Object.entries(FIELDS[type]).filter(([, field]) => "unit" in field);

/** `{path, title, group, value, unit, bounds, step, …}` for each numeric field of a scene. */
export function fieldsOf(scene) {
  const entry = (path, group, field, value) => {
    const name = group ? `${group} ${field.label.length > 1 ? field.label.toLowerCase() : field.label}` : field.label;
    return { ...field, path, group, value, name, title: field.unit ? `${name} (${field.unit})` : name };
  };
  return [
    ...numeric("design").map(([name, field]) => entry(name, "", field, scene[name])),
    ...scene.things.flatMap((thing) =>
      numeric(thing.type).map(([name, field]) => entry(`${thing.id}.${name}`, thing.label, field, thing[name])),
    ),
  ];
}

/** Twenty of the field's own steps to either side of its value. */
export function rangeAround({ path, value, step, bounds }) {
  const [least, most] = bounds ?? [-Infinity, Infinity];
  const steps = (room) => Math.min(20, Math.floor(room / step + 1e-9));
  const [below, above] = [steps(value - least), steps(most - value)];
  const tidy = (number) => Number(number.toFixed(6));
  return { path, low: tidy(value - below * step), high: tidy(value + above * step), count: below + above + 1 };
}

/** Whether two scenes are the same machine, run in the same way, but for the values at these paths. */
export function sameApartFrom(one, other, paths) {
  const text = (scene) =>
    JSON.stringify([
      ["gravity", "seconds", "through_goal"].map((name) => paths.includes(name) || scene[name]),
      scene.things.map((thing) => Object.entries(thing).filter(([name]) => !paths.includes(`${thing.id}.${name}`))),
    ]);
  return text(one) === text(other);
}

// A thing's geometry, worked out from the formulas of model/blueprints.py. Pure.

export const radians = (degrees) => (degrees * Math.PI) / 180;

const OPERATIONS = {
  "+": (one, other) => one + other,
  "-": (one, other) => one - other,
  "*": (one, other) => one * other,
  "/": (one, other) => one / other,
  abs: Math.abs,
  min: Math.min,
  cos: (degrees) => Math.cos(radians(degrees)),
  sin: (degrees) => Math.sin(radians(degrees)),
};

const plans = new WeakMap();
let [kinds, leftOut] = [{}, {}];

/** Take what kinds.py sends. */
export const useKinds = (sent) => ({ kinds, leftOut } = sent);

/** `{defaults, motion}`, where `motion` names the table of a run that says most about it, and is null if it is fixed. */
export const kindOf = (thing) => kinds[thing.type];

function calculate(formula, values) {
  if (typeof formula === "string") return values[formula];
  if (!Array.isArray(formula)) return formula;
  return OPERATIONS[formula[0]](...formula.slice(1).map((argument) => calculate(argument, values)));
}

function filledIn(data, values) {
  if (data === null || typeof data !== "object") return data;
  if (Array.isArray(data)) return data.map((entry) => filledIn(entry, values));
  if ("=" in data) return calculate(data["="], values);
  return Object.fromEntries(Object.entries(data).map(([name, entry]) => [name, filledIn(entry, values)]));
}

function workOut(thing) {
  const { defaults, blueprints } = kindOf(thing);
  // The picture of a build that an earlier release saved lacks the newer fields.
  const values = { ...defaults, ...thing };
  const chosen = blueprints.find(({ when }) => Object.entries(when).every(([name, word]) => values[name] === word));
  const { pose, pieces, handles, ...rest } = filledIn(chosen, values);
  const dials = (handles.dials ?? []).map((dial) => ({ ...leftOut.Dial, ...dial }));
  return {
    ...rest,
    pose: { ...leftOut.Pose, ...pose },
    pieces: pieces.map((piece) => ({ ...leftOut.Piece, ...piece, look: { ...leftOut.Look, ...piece.look } })),
    handles: { ...leftOut.Handles, ...handles, dials },
  };
}

/** `{pose, pieces, handles, base, joints, limits}`, as the part's methods of these names give them in Python. */
export function planOf(thing) {
  if (!plans.has(thing)) plans.set(thing, workOut(thing));
  return plans.get(thing);
}

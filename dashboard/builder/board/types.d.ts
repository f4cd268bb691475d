// What the board's modules pass each other. Lengths are px, and times are seconds.

type Point = { x: number; y: number };
/** Along and across a thing's frame. */
type Pair = [number, number];
type Box = { left: number; top: number; right: number; bottom: number };
type BoardSizes = { WIDTH: number; HEIGHT: number; FLOOR: number; RATE: number };
/** Numeric fields of a thing, by name. */
type Values = Record<string, number>;

/** The ball or a part, as in a build file. Its other fields depend on its `type`. */
interface Thing extends Point {
  id: string;
  type: string;
  /** What the page calls it, which need not be a name that it was given. */
  label: string;
  colour?: string | null;
  waits_for?: string | null;
  [field: string]: any;
}

/** From scene.py. */
interface Scene {
  name: string;
  /** The name, made safe for a file. */
  fileStem: string;
  gravity: number;
  air: number;
  seconds: number;
  through_goal: boolean;
  things: Thing[];
  /** The same through all the edits of one piece of work. */
  board: string;
  /** The same for designs that differ only in their names and in how their runs end. */
  machine: string;
  /** The same for designs that give the same run. */
  setup: string;
  rows: { ids: string[]; spacing: number }[];
  captions: [id: string, caption: string][];
  /** The things with a name that no other shares, or a note to show. */
  named: string[];
  tiles: string[];
  goals: string[];
  crowding: [id: string, sentence: string][];
  /** `free` has the free fields of each of the step's own things, and `kit` what is left. A writer's do not hold. */
  locks: { enforced: boolean; free: Record<string, string[]>; kit: Record<string, number> } | null;
  /** Paths. */
  hidden: string[];
  /** No reading in one of these is shown: it could be a hidden value. */
  withheldUnits: string[];
  /** What a lesson's step has put away and switched on, by the names in learning/lessons/screen.py. */
  screen: { away: string[]; on: string[]; frame: Box | null; practical: boolean };
  canUndo: boolean;
  canRedo: boolean;
}

// From model/geometry/pieces.py and model/geometry/handles.py.

interface Look {
  colour: string;
  form:
    | "slab"
    | "drum"
    | "sphere"
    | "arc"
    | "coil"
    | "zone"
    | "stream"
    | "gear"
    | "point"
    | "blades"
    | "bell"
    | "rim"
    | "decal";
  depth: number;
  mounted: boolean;
  faint: boolean;
  edged: boolean;
  material: "wood" | "metal" | "rubber" | "plastic" | "glass" | "cord";
  marks: "" | "crate" | "pips" | "rails" | "screws" | "ticks";
  layer: number;
}

type Pose = Point & { angle: number; travel: number; rocker: number; slack: number; idle: boolean };
/** By id, the values of a pose that differ from the starting one. */
type Poses = Map<string, Partial<Pose>>;

/** Once it is placed, its `angle` and `sweep` are in radians. */
interface Piece extends Point {
  look: Look;
  length: number;
  width: number;
  angle: number;
  rounding: number;
  sweep: number;
  solid: boolean;
  turns: boolean;
  slide: Pair;
  stretch: number;
  spin: number;
  prop: boolean;
  counterweight: boolean;
  only_if: number;
  acts: boolean;
  backdrop: boolean;
  sags: boolean;
  end: number | null;
}

/** From model/geometry/joints.py. The backboard is null or "". */
type Anchor = { on: string | null; at: Pair };

type Grip = { at: Pair; outward: Pair; sets: Record<string, Pair> };
type Dial = {
  field: string;
  at: Pair;
  direction: number;
  sign: number;
  wraps: number | null;
  carries: string;
  aims: boolean;
};

interface Handles {
  box: Box;
  grips: Grip[];
  dials: Dial[];
  angle: number;
  label: Pair;
  label_below: boolean;
  hold: Pair;
  launch: { direction: number; speed: number; clear: number } | null;
  filled: boolean;
}

type Slope = { length: number; angle: number; thickness: number };

/** A thing's geometry, as its methods of these names give it in Python. */
interface Plan {
  pose: Pose;
  pieces: Piece[];
  handles: Handles;
  base: number | null;
  track_ends: { at: Pair; outward: number; give: number }[];
  slope: Slope | null;
  seat: number | null;
  drive: { speed: number; radius: number } | null;
  anchors: Anchor[];
  route: string[] | null;
  winch: { speed: number; radius: number } | null;
  /** The values that it has once it is pinned or glued, if they differ. */
  able_to_turn: Record<string, string> | null;
  limits: Record<string, [low: number, high: number, because: string]>;
}

// From kinds.py.

interface Kind {
  defaults: Record<string, unknown>;
  /** The table of a run that says most about it, or null if it is fixed. */
  motion: "tracks" | "angles" | "travel" | null;
  /** Forces move it. */
  loaded: boolean;
  /** It has a tension. */
  pulls: boolean;
  labelled: boolean;
  masses: { field: string; counterweight: boolean }[];
  /** It is drawn by hand, and has `sections`, `scale`, `flipped` and `angle`. */
  drawn: boolean;
  /** It pins or glues what it is anchored on. */
  hinges: boolean;
  blueprints: (Plan & { when: Record<string, string> })[];
  /** Where it is fixed to other things. */
  ends: End[];
  /** The field that lists what it runs over, with their kinds. */
  over: { field: string; kinds: string[]; most: number } | null;
}
/** The fields that say what an end is on and where, and what it may be on. */
type End = { on: string; x: string; y: string; kinds: string[]; backboard: boolean };
type Kinds = { kinds: Record<string, Kind>; leftOut: Record<string, object>; sizes: Values };

/** Only a number's field has `unit`, `bounds` and `step`. */
type Field = {
  label: string;
  default: unknown;
  rare: boolean;
  refers: boolean;
  unit: string;
  bounds: Pair;
  step: number;
  /** What the page calls each word of a choice. */
  shown?: Record<string, string>;
};
type Fields = Record<string, Field>;
/** An entry of the Add palette. */
interface PaletteEntry {
  type: string;
  number: number;
  label: string;
  group: string;
  values: Record<string, unknown>;
  row: boolean;
  comes_with: { kind: string; at: Pair; values: Record<string, unknown>; on: Record<string, number> }[];
}

// From builder/workbench/playback.py.

interface RunEvent extends Point {
  t: number;
  kind: "contact" | "fallen" | "goal" | "gate" | "jam";
  target: string;
  by: string | null;
  speed_before: number | null;
  speed_after: number | null;
  /** It has slots for the names of `by` and `target`. */
  text: string;
}

/** From noises.py. `level` is from 0 to 1, and `pitch` is in Hz if the `thing` rings, or else 0. */
type Knock = Record<"t" | "level" | "pitch", number> &
  Record<"material" | "against", Look["material"]> & { thing: string };
/** The first at a goal, with the ids of the balls that then burst. */
type Arrival = Point & { t: number; goal: string; by: string; fireworks: string[] };

/** Its columns begin at the sample `first`, and end when it last moves. */
type Sampled<Column extends string> = { id: string; first: number } & Record<Column, Float64Array>;

interface Run {
  /** Of its attempt. */
  id: string;
  t: Float64Array;
  tracks: (Sampled<"x" | "y" | "vx" | "vy"> & { datum: number; free: boolean })[];
  angles: (Sampled<"values" | "speeds"> & { sign: number })[];
  travel: Sampled<"values" | "speeds">[];
  /** Ropes, coils and the cords of bucket pulleys. Slack is a negative extension. */
  cords: Sampled<"tension" | "extension">[];
  /** When each push and fan acts. */
  acting: { id: string; start: number; end: number }[];
  outcome: "goal" | "settled" | "timeout" | "limit";
  duration: number;
  events: RunEvent[];
  knocks: Knock[];
  arrivals: Arrival[];
  episodes: { wheel: string; by: string; start: number; end: number; entry_speed: number; exit_speed: number }[];
}

type Quantity =
  | "t"
  | "x"
  | "y"
  | "vx"
  | "vy"
  | "speed"
  | "height"
  | "angle"
  | "angularSpeed"
  | "travel"
  | "travelSpeed"
  | "tension"
  | "extension";
/** One thing's columns, each as long as `t`. Which it has depends on whether it is tracked, turns, slides or pulls. */
type Series = Partial<Record<Quantity, Float64Array>> & { t: Float64Array };

// From lessons/player/question.py and builder/chain/diagram.py.

type Sentence = { t: number; topic: string; text: string; tone: string };

interface ChainNode {
  parts: string[];
  times: number[];
  kind: string | null;
  /** Its parts are pinned or glued together, and all start at its one time. */
  isAssembly: boolean;
  depth: number;
  parent: number | null;
  through: string | null;
  speed: number | null;
  text: string | null;
}

interface Story {
  attempt: string;
  sentences: Sentence[];
  marks: { t: number; text: string; points: Pair[] }[];
  chain: { nodes: ChainNode[]; rises: number[]; others: number[] };
  periods: [id: string, seconds: number | null][];
  challengeMet?: boolean;
  verdicts?: [holds: boolean, reason: string][];
  /** Whether anything was changed. */
  isAttempt?: boolean;
}

// What is drawn. Colours are tokens of tokens.css.

/** With x and y it is on the board, up to the playhead. It is on each chart whose quantity it has. */
interface Trail extends Partial<Series> {
  colour: string;
  dash?: number[];
  width?: number;
  alpha?: number;
  mass?: number;
  /** The kinds of force that act on its thing, and the sum of those of one kind, or of all. */
  forces?: { kinds: string[]; of(kind?: string): Record<"x" | "y" | "size", Float64Array> };
  /** Of a ghost ball at the playhead. */
  radius?: number;
  /** Drawn all at once. */
  whole?: boolean;
  /** False keeps it off the charts. */
  charted?: boolean;
  /** Shown by hovering over a chart. */
  label?: string;
}

/** A ring at x, y, or a measuring line from there `to` another point. */
interface Mark extends Point {
  text?: string;
  to?: Point;
  /** It shows once the playhead reaches this. */
  from?: number;
  /** It marks the charts here too. */
  time?: number;
  /** A CSS class. */
  kind?: string;
  colour?: string;
}

interface ChartLine {
  t: Float64Array;
  values: Float64Array;
  colour: string;
  dash?: number[];
  width?: number;
  label?: string;
}

type Drawn = { fixed: Piece[]; moving: Piece[] };

/** The point of the board in the middle of a view, and how many times nearer it is than for the whole board. */
type Aim = Point & { zoom: number };

/** It maps between the board and the stage's pixels, and draws pieces. */
interface View {
  name: "2D" | "3D";
  node: HTMLElement;
  /** Of the planes in which a pointer can meet a part. */
  depths: number[];
  toScreen(point: Point): Point;
  toBoard(point: Point, depth?: number): Point;
  fit(): void;
  /** Whether it is as `fit` left it, and so fits itself again when its size changes. */
  isFitted(): boolean;
  aimNow(): Aim;
  /** The aim that just shows a frame, or the whole board. */
  aimFor(frame: Box | null): Aim;
  aim(wanted: Aim): void;
  /** What it is painted on, from back to front. They can be copied until the end of this animation frame. */
  canvases(): HTMLCanvasElement[];
  pan(dx: number, dy: number): void;
  /** What dragging the background does. */
  drag(dx: number, dy: number): void;
  /** Whether it changed anything. */
  zoom(factor: number, at: Point): boolean;
  draw(pieces: Drawn): void;
}

interface Bench {
  /** The starting design as the server has it. */
  scene: Scene;
  /** The scene's run, or null if it has not been run. */
  run: Run | null;
  /** The time up to which the run has come, while its columns are still growing. Otherwise Infinity. */
  arrived: number;
  /** False while the scene is only a backdrop, because it is not yet known who is here. */
  live: boolean;
  /** These eight are the Params of the same names in views.py. Whoever packs the unknown ones knows their form. */
  story: Story | null;
  overlays: unknown;
  ghost: string;
  replay: unknown;
  forces: unknown;
  picked: string;
  editor: "" | "selection" | "design";
  units: "pixels" | "metres";
  /** The scene's things as the edits that are still on their way will leave them. The same array if there are none. */
  things: Thing[];
  /** Things that a gesture in progress draws in place of those with the same id, or beside them. */
  preview: Thing[] | null;
  /** The ids of all that is selected, and the id if that is one thing. `select` sets both. */
  selection: string[];
  selected: string | null;
  /** The id of the thing under the mouse. */
  hovered: string | null;
  /** The id of the thing that the charts, the trail and the exact readouts are about. */
  followed: string | null;
  /** The view that is showing. `camera` counts the changes of its mapping to the screen. */
  view: View | null;
  camera: number;
  /** How many times their usual size words are, for a projector. CSS has it as `--magnified`. */
  magnified: number;
  /** The share of the stage's height that the 2D view leaves free under what it aims at. */
  roomBelow: number;
}

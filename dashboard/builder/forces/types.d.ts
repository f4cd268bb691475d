// From playback.py. Forces are in the model's units, y is down, and a moment is clockwise.

type ForceKind =
  "weight" | "normal" | "friction" | "tension" | "spring" | "drag" | "upthrust" | "push" | "pin" | "motor";

/** Each row holds from its sample until the next row's. */
type Stepped<Column extends string> = { samples: Uint32Array } & Record<Column, Float32Array>;

interface ForceSource {
  kind: ForceKind;
  by: string | null;
  /** What exerts it, unless that is a part. */
  source: string;
  /** Whether that is something to slide or roll along. */
  track: boolean;
}

interface LoadedBody {
  id: string;
  /** It is a pulley's left bucket. */
  counterweight: boolean;
  mass: number;
  /** The size of force that sets its scale. */
  usual: number;
  /** Whether it has a pivot, which is its `pin` or else its origin. */
  turns: boolean;
  pin: Pair | null;
  /** What `atX` and `atY` count from. */
  origin: Stepped<"x" | "y">;
  forces: (ForceSource & Stepped<"x" | "y" | "moment" | "atX" | "atY">)[];
  knocks: { t: number; by: string; x: number; y: number; at_x: number; at_y: number }[];
}

interface Loads {
  /** Empty if they are of the start, before any run. */
  attempt: string;
  setup: string;
  /** Whether all that moves is among its bodies. */
  everything: boolean;
  /** The time at which they stop, if the run goes on. */
  until: number | null;
  t: Float64Array;
  usual: number;
  bodies: LoadedBody[];
}

/** A force at one moment. `at` is on the board, and `moment` is about the pivot. */
type Acting = ForceSource & Point & { size: number; moment: number; at: Point };

/** All about one body at one moment. */
interface FreeBody {
  body: LoadedBody;
  /** The ids of the things that it is made of. */
  members: string[];
  origin: Point;
  pivot: Point | null;
  forces: Acting[];
  resultant: Point & { size: number };
  /** The unit vectors down its slope and away from it, if it is on one. */
  slope: { down: Point; away: Point; degrees: number } | null;
  /** The strongest of the last moments. `age` runs from 0 to 1 while it is shown. */
  knock: (Point & { t: number; by: string; size: number; at: Point; age: number }) | null;
}

/** What a press on the board begins. Its points are in the stage's pixels. */
interface Gesture {
  move(point: Point, event: PointerEvent): void;
  finish?(point: Point): unknown;
  tap?(point: Point): unknown;
  cancel?(): void;
}

/** Something to drag. One that moves with no `axis` is the thing's body. */
type Handle =
  | { kind: "move"; axis?: "x" | "y" }
  | { kind: "end"; end: End }
  | { kind: "point"; number: number }
  | { kind: "scale"; grip: Grip }
  | { kind: "rotate"; dial: Dial; further?: boolean };

type Target = { thing: Thing; handle: Handle };

/** An end of a track, on the board. */
type TrackEnd = Point & { outward: number; give: number; thing: Thing };

/** What a drag asks for when the pointer is at a place on the board, with proportions kept or not. */
type Drag = (to: Point, keep: boolean) => DragStep;
/** Without a message, letting go changes nothing. */
type DragStep = { preview: Thing[]; hint: string; message: Record<string, unknown> | null; guide?: Guide };

/** Fields of a thing by name: numbers, ids and lists of ids. */
type Changes = Record<string, any>;
/** What shows where something will go, on the board: a ring, outlines of things, dotted lines, and a stroke. */
type Guide = { ring?: Point; things?: Thing[]; lines?: Point[][]; ink?: Point[] };
/** A place that a thing is drawn to. */
type Snapped = { values: Values; hint: string; guide: Guide };
/** For a part that is fixed to others. It has no `values` where it cannot go. `others` are by id. */
type Proposal = { values: Changes | null; others?: Record<string, Changes>; hint: string; guide?: Guide };

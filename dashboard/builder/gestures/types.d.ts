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
  | { kind: "scale"; grip: Grip }
  | { kind: "rotate"; dial: Dial; further?: boolean };

type Target = { thing: Thing; handle: Handle };

/** An end of a track, on the board. */
type TrackEnd = Point & { outward: number; give: number; thing: Thing };

/** What a drag asks for when the pointer is at a place on the board, with proportions kept or not. */
type Drag = (to: Point, keep: boolean) => DragStep;
type DragStep = { preview: Thing[]; hint: string; message: Record<string, unknown>; joint?: TrackEnd };

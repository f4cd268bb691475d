/** A compared run's samples, from findings.py. */
type Overlay = { id: string; things: Thing[]; run: Run; followed: string | null };

/** How it is drawn, from `Keeping.looks` in views.py. A `live` one is the trace of the run on the board. */
type TraceLook = {
  id: string;
  label: string;
  live: boolean;
  colour: string;
  dash: number[];
  marks: Mark[];
  detailed: boolean;
};

type GhostParts = { things: Thing[]; run: Run; colour: string; alpha?: number };

/** From `_for_player` in views.py. Its places are on its own board. */
interface SentSection {
  handIn: number;
  /** JSON, for a `<design-picture>`. */
  shows: string;
  stepTimes: number[];
  reached: boolean;
  start: Point;
  goal: Point;
  end: Point;
  carried: string | null;
  /** Seconds of watching against seconds of the run. */
  pace: Pair[];
  marks: { text: string; points: Pair[] }[];
}

/** A stretch of the whole machine's time. `place` is that of its section. */
interface MachineStage {
  name: "opening" | "run" | "stopped" | "help" | "goal" | "pass" | "finish";
  place: number;
  from: number;
  to: number;
}

interface MachineMoment extends MachineStage {
  /** How much of the stage has gone, from 0 to 1. */
  share: number;
  /** Seconds since its section began. */
  watched: number;
  runTime: number;
  isFastForward: boolean;
  steps: number;
  hands: number;
}

/** From `_played` in state.py. */
interface SectionRun {
  run: Run;
  chain: Story["chain"];
}

/** Each list is in the order of playing. */
interface ProjectedMachine {
  sections: SentSection[];
  things: Thing[][];
  corners: Point[];
  stages: MachineStage[];
}

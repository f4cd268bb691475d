// Sound that follows a playhead.
import { cuesDuring } from "#dashboard/builder/sound/score.js";
import { speaker } from "#dashboard/builder/sound/speaker.js";

/** @typedef {{play(sound: import("#dashboard/builder/sound/mixer.js").Sound, delay: number): void, hush(): void}} Speaker */

/** In real seconds. Sounds are handed over this early, so that a tune keeps time however the frames fall. */
const AHEAD_S = 0.1;
/** In real seconds. What a stalled page has missed by more than this is dropped. */
const LATE_S = 0.1;
/** Playing begins a frame on from where the playhead stood. */
const FIRST_FRAME_S = 1 / 60 + 1e-6;

/** @param {Speaker} output */
export function createSoundtrack(output = speaker) {
  /** @type {{run: Run, time: number, until: number} | null} */
  let last = null;
  return {
    /** Call it in each frame that is played. @param {Run} run @param {number} time @param {number} pace */
    follow(run, time, pace = 1) {
      const heard = last?.run === run && time >= last.time ? last.until : time - FIRST_FRAME_S * pace;
      const until = Math.max(time + AHEAD_S * pace, heard);
      for (const cue of cuesDuring(run, Math.max(heard, time - LATE_S * pace), until)) {
        output.play(cue, Math.max(cue.t - time, 0) / pace + cue.after);
      }
      last = { run, time, until };
    },
    /** For a pause or a jump. */
    hush() {
      if (last) output.hush();
      last = null;
    },
  };
}

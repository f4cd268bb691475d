// Saving a run as a video: it is played from the start, and recorded as it is seen.
import { $, el, isShowing } from "#dashboard/ui/utilities/dom.js";
import { withUnit } from "#dashboard/ui/utilities/format.js";
import { afterEachFrame } from "#dashboard/ui/utilities/frames.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { save } from "#dashboard/ui/files.js";
import { notify } from "#dashboard/ui/frame/notices.js";
import { colour } from "#dashboard/ui/frame/theme.js";
import { atEnd, clock, play, seek } from "#dashboard/builder/board/clock.js";
import { ensureRun } from "#dashboard/builder/board/component.js";
import { bench } from "#dashboard/builder/board/state.js";
import { canRecord, FRAMES_A_SECOND, startRecording } from "#dashboard/builder/show/recorder.js";
import { paintStage } from "#dashboard/builder/show/snapshot.js";
import { FINISH_S } from "#dashboard/builder/sound/finish.js";
import { soundStream } from "#dashboard/builder/sound/speaker.js";

const LONGEST_S = 60;
/** The machine is seen at rest before it starts. */
const OPENING_S = 0.7;
const LARGEST = { width: 1280, height: 960 };
const CAPTION_PX = 44;
/** With fewer frames a second, Chromium leaves its recorder too little time, above all if there is sound. */
const FEWEST_FRAMES = 10;

/** @typedef {{stopWatching: () => void, frames: number, recording?: ReturnType<typeof startRecording>}} Making */

/** @type {Making | null} */
let making = null;

/** The stage's shape, over a caption. Encoders want even sizes. */
function blankPicture() {
  const { clientWidth, clientHeight } = $("#stage");
  const scale = Math.min(LARGEST.width / clientWidth, (LARGEST.height - CAPTION_PX) / clientHeight, 2);
  const [width, height] = [clientWidth * scale, clientHeight * scale + CAPTION_PX].map((px) => 2 * Math.round(px / 2));
  return /** @type {CanvasRenderingContext2D} */ (el("canvas", { width, height }).getContext("2d", { alpha: false }));
}

/** The caption has only what the page itself shows. @param {CanvasRenderingContext2D} context */
function paintPicture(context) {
  const [{ width, height }, time] = [context.canvas, $("#readout-time")];
  paintStage(context, [width, height - CAPTION_PX]);
  Object.assign(context, { fillStyle: colour("card") }).fillRect(0, height - CAPTION_PX, width, CAPTION_PX);
  Object.assign(context, { fillStyle: colour("text"), font: "600 22px system-ui, sans-serif", textBaseline: "middle" });
  const y = height - CAPTION_PX / 2;
  Object.assign(context, { textAlign: "left" }).fillText($("#machine-name").textContent, 16, y, width - 150);
  if (isShowing(time)) Object.assign(context, { textAlign: "right" }).fillText(time.textContent, width - 16, y);
}

/** Returns the recording, if it had begun. */
function stopMaking() {
  const recording = making?.recording;
  making?.stopWatching();
  making = null;
  if ($("#recording").contains(document.activeElement)) $("#stage").focus({ preventScroll: true });
  $("#recording").hidden = true;
  return recording;
}

/** Returns whether there was a video to give up. */
export function cancelVideo(why = _("The video was not saved."), problem = false) {
  if (!making) return false;
  stopMaking()?.stop();
  notify(why, { problem });
  return true;
}

const NO_VIDEO = _("This browser could not make the video.");

async function finish(isCut = false) {
  const [stem, frames] = [bench.scene.fileStem, making?.frames ?? 0];
  const recording = stopMaking();
  if (!recording) return;
  const wasBusy = frames < FEWEST_FRAMES * recording.seconds();
  const [video, file] = [await recording.stop(), stem + recording.suffix];
  if (!video) return notify(NO_VIDEO, { problem: true });
  const run = () => save(file, [video]);
  run();
  const time = withUnit(LONGEST_S, "s");
  const said = wasBusy
    ? _("Downloaded {file}. This device was busy, so the video may skip.", {
        file,
      })
    : isCut
      ? _("Downloaded {file}. It stops after {time}.", { file, time })
      : _("Downloaded {file}.", { file });
  // Some browsers hold back a download that does not follow a press.
  notify(said, { problem: wasBusy, action: { label: _("Download again"), run } });
}

/** @param {MediaStream | null} sound @returns {() => unknown} What to do in each frame. */
function recordRun(sound) {
  const [{ run, scene }, context] = [bench, blankPicture()];
  let [hasPlayed, endedAt, paintedAt] = [false, Infinity, -Infinity];
  return () => {
    if (!making) return;
    if (bench.run?.id !== run?.id || bench.scene.board !== scene.board)
      return cancelVideo(_("The machine was changed or reset, so the video was not saved."), true);
    if (!isShowing($("#stage")))
      return cancelVideo(_("The board went out of sight, so the video was not saved."), true);
    // Waiting for the rest of the run, or for the chain that the view follows, would be seen in the video.
    if (!making.recording && (bench.arrived < Infinity || !bench.story)) return;
    const now = Number(document.timeline.currentTime) / 1000;
    if (now - paintedAt < 0.9 / FRAMES_A_SECOND) return;
    paintedAt = now;
    paintPicture(context);
    making.frames++;
    try {
      making.recording ??= startRecording(context.canvas, sound, () => cancelVideo(NO_VIDEO, true));
    } catch {
      return cancelVideo(NO_VIDEO, true);
    }
    $("#finish-video").removeAttribute("disabled");
    const seconds = making.recording.seconds();
    if (!hasPlayed && seconds > OPENING_S && !clock.playing) play();
    hasPlayed ||= clock.playing || seconds > OPENING_S;
    endedAt = hasPlayed && atEnd() ? Math.min(endedAt, seconds) : Infinity;
    if (seconds > Math.min(endedAt + FINISH_S, LONGEST_S)) finish(endedAt === Infinity);
  };
}

async function makeVideo() {
  if (making) return;
  if (!canRecord()) return notify(NO_VIDEO, { problem: true });
  /** @type {Making} */
  const own = (making = { stopWatching() {}, frames: 0 });
  const sound = soundStream();
  $("#recording").hidden = false;
  $("#finish-video").setAttribute("disabled", "");
  const hasRun = await ensureRun(false);
  if (making !== own) return;
  if (!hasRun) return stopMaking();
  seek(0);
  $("#viewer").scrollIntoView({ block: "nearest" });
  own.stopWatching = afterEachFrame(recordRun(sound));
  if (OPENING_S + clock.duration / clock.pace > LONGEST_S)
    notify(
      _("A video lasts at most {time}, so it will not reach the end of this run.", { time: withUnit(LONGEST_S, "s") }),
    );
}

export function startVideo() {
  $("#save-video").addEventListener("click", makeVideo);
  $("#finish-video").addEventListener("click", () => finish());
  $("#cancel-video").addEventListener("click", () => cancelVideo());
}

// A canvas and its sound, through the browser's own recorder.
import { HEAD_BYTES, withDuration } from "#dashboard/builder/show/webm.js";

export const FRAMES_A_SECOND = 30;
const BITS_A_SECOND = 5e6;
/** Chromium drops what it has yet to encode when it is stopped. */
const CATCHING_UP_MS = 600;
/** The best first. An MP4 with these codecs plays in slide shows and on every tablet. VP8 stalls on a busy computer. */
const TYPES = {
  silent: ["video/mp4;codecs=avc1", "video/webm;codecs=vp9", "video/webm", "video/mp4"],
  heard: ["video/mp4;codecs=avc1,mp4a.40.2", "video/webm;codecs=vp9,opus", "video/webm", "video/mp4"],
};

/** @param {keyof typeof TYPES} kind */
const typeFor = (kind) => TYPES[kind].find((type) => window.MediaRecorder?.isTypeSupported(type));

export const canRecord = () => Boolean(typeFor("silent")) && "captureStream" in HTMLCanvasElement.prototype;

/**
 * It pauses while the page is hidden, when nothing is painted. `onFail` is called if the browser gives up.
 * @param {HTMLCanvasElement} canvas @param {MediaStream | null} sound @param {() => void} onFail
 */
export function startRecording(canvas, sound, onFail) {
  const [picture] = canvas.captureStream().getVideoTracks();
  const mimeType = typeFor(sound ? "heard" : "silent") ?? "";
  const isMp4 = mimeType.startsWith("video/mp4");
  const stream = new MediaStream([picture, ...(sound?.getAudioTracks() ?? [])]);
  const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: BITS_A_SECOND });
  /** @type {Blob[]} */
  const pieces = [];
  const stopped = new Promise((resolve) => (recorder.onstop = resolve));
  let [earlier, since] = [0, performance.now()];
  const seconds = () => earlier + (recorder.state === "recording" ? (performance.now() - since) / 1000 : 0);
  function followPage() {
    [earlier, since] = [seconds(), performance.now()];
    if (recorder.state !== "inactive") document.hidden ? recorder.pause() : recorder.resume();
  }
  recorder.ondataavailable = ({ data }) => pieces.push(data);
  recorder.onerror = onFail;
  // Asked for in one piece, the file can be given its length and its index.
  recorder.start();
  document.addEventListener("visibilitychange", followPage);
  return {
    seconds,
    suffix: isMp4 ? ".mp4" : ".webm",
    /** Resolves to the file, or to null if no picture got into it. */
    async stop() {
      document.removeEventListener("visibilitychange", followPage);
      const length = seconds();
      if (recorder.state === "recording") recorder.pause();
      await new Promise((resume) => setTimeout(resume, CATCHING_UP_MS));
      recorder.stop();
      picture.stop();
      await stopped;
      const whole = new Blob(pieces);
      if (whole.size < HEAD_BYTES) return null;
      if (isMp4) return whole;
      const head = new Uint8Array(await whole.slice(0, HEAD_BYTES).arrayBuffer());
      return new Blob([withDuration(head, length), whole.slice(HEAD_BYTES)]);
    },
  };
}

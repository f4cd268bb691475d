// The page's one audio context, and whether it may be heard.
import { recall } from "#dashboard/ui/utilities/preferences.js";
import { createStore } from "#dashboard/ui/utilities/store.js";
import { createMixer } from "#dashboard/builder/sound/mixer.js";

export const MUTED_KEY = "chainlab.muted";
/** Nothing is `allowed` until the server has said so. */
export const sound = createStore({ allowed: false, muted: recall(MUTED_KEY) === "true" });

/** @type {{context: AudioContext, mixer: ReturnType<typeof createMixer>, tap?: MediaStreamAudioDestinationNode} | null} */
let audio = null;

const isOn = () => sound.allowed && !sound.muted;

/** Browsers let sound begin only in a press, and Run's press is over before its run arrives. */
export function wake() {
  if (!isOn() || !window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  if (!audio) {
    const context = new AudioContext();
    audio = { context, mixer: createMixer(context) };
  }
  if (audio.context.state !== "running") audio.context.resume().catch(() => {}); // With no device, it stays silent.
}

/** @type {import("#dashboard/builder/sound/soundtrack.js").Speaker} */
export const speaker = {
  play(heard, delay) {
    // What was given to a context that is not running would all come out together later.
    if (!isOn() || document.hidden || audio?.context.state !== "running") return;
    audio.mixer.play(heard, audio.context.currentTime + delay);
  },
  hush: () => audio?.mixer.hush(),
};

/** All that is heard, for a recording; or null while sound is off. Call it in a press, and do not stop its track. */
export function soundStream() {
  wake();
  if (!audio || !isOn()) return null;
  if (!audio.tap) {
    audio.tap = audio.context.createMediaStreamDestination();
    audio.mixer.output.connect(audio.tap);
    // A recorder waits for its audio, which a browser may not send while nothing plays.
    const silence = new ConstantSourceNode(audio.context, { offset: 0 });
    silence.connect(audio.tap);
    silence.start();
  }
  return audio.tap.stream;
}

sound.watch(["allowed", "muted"], () => isOn() || speaker.hush());

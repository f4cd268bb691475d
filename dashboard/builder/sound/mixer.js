// Plays sounds in any audio context: only so many at once, and never above a ceiling.
import { SAMPLE_RATE, waveOf } from "#dashboard/builder/sound/waves.js";

/** @typedef {{wave: string, level: number, rate: number}} Sound `wave` is a name for waves.js, played at `rate`. */

export const MOST_VOICES = 16;
/** Of full scale, whatever is played. */
export const CEILING = 0.6;
const FULL_VOICE = 0.35;
/** The limiter's curve takes a sum of up to this much. */
const HEADROOM = 4;
const RELEASE_S = 0.01;

/** @param {BaseAudioContext} context */
export function createMixer(context) {
  const curve = Float32Array.from({ length: 2049 }, (_, at) => {
    return CEILING * Math.tanh((HEADROOM * (at / 1024 - 1)) / CEILING);
  });
  const output = new WaveShaperNode(context, { curve });
  output.connect(context.destination);
  /** @type {Map<string, AudioBuffer>} */
  const buffers = new Map();
  /** @type {{source: AudioBufferSourceNode, gain: GainNode, start: number, end: number, level: number}[]} */
  let voices = [];

  /** @param {string} name */
  function bufferOf(name) {
    let buffer = buffers.get(name);
    if (!buffer) {
      const wave = waveOf(name);
      buffer = new AudioBuffer({ length: wave.length, sampleRate: SAMPLE_RATE });
      buffer.copyToChannel(wave, 0);
      buffers.set(name, buffer);
    }
    return buffer;
  }

  /** Without a click. One that has not begun never does. @param {(typeof voices)[number]} voice @param {number} when */
  function release({ source, gain, start }, when) {
    gain.gain.setTargetAtTime(0, when, RELEASE_S);
    source.stop(start >= when ? when : when + 8 * RELEASE_S);
  }

  return {
    output,
    /** @param {Sound} sound @param {number} start By the context's clock. */
    play({ wave, level, rate }, start) {
      voices = voices.filter(({ end }) => end > context.currentTime);
      const sounding = voices.filter(({ end }) => end > start);
      if (sounding.length >= MOST_VOICES) {
        /** @param {(typeof voices)[number]} it */
        const left = (it) => it.level * Math.min((it.end - start) / (it.end - it.start), 1) ** 4;
        const faintest = sounding.reduce((one, other) => (left(other) < left(one) ? other : one));
        if (left(faintest) >= level) return;
        release(faintest, start);
        faintest.end = start;
      }
      const buffer = bufferOf(wave);
      const source = new AudioBufferSourceNode(context, { buffer, playbackRate: rate });
      const gain = new GainNode(context, { gain: (level * FULL_VOICE) / HEADROOM });
      source.connect(gain).connect(output);
      source.addEventListener("ended", () => gain.disconnect());
      source.start(start);
      voices.push({ source, gain, start, end: start + buffer.duration / rate, level });
    },
    hush() {
      for (const voice of voices.splice(0)) release(voice, context.currentTime);
    },
  };
}

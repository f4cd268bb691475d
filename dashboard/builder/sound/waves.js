// Each sound's samples, as decaying tones and a little noise. Pure.
import { scatter } from "#dashboard/builder/sound/scatter.js";

/** @typedef {[hertz: number, share: number, fadeSeconds: number]} Tone */
/** @typedef {{tones: Tone[], click: number}} Timbre */

export const SAMPLE_RATE = 32_000;
/** The pitch of `bell` and `chime`. Other notes are these, played faster or slower. */
export const PITCH = 880;
/** In this many of its fading times a tone is no longer heard. */
const FADES = 6;
const ATTACK_S = 0.0008;

// prettier-ignore
/** @type {Record<Look["material"], Timbre>} */
const MATERIALS = {
  wood: { tones: [[410, 1, 0.022], [930, 0.6, 0.013], [1750, 0.3, 0.007]], click: 0.5 },
  plastic: { tones: [[1150, 1, 0.01], [2300, 0.6, 0.006]], click: 0.8 },
  glass: { tones: [[2650, 0.6, 0.016], [4300, 0.3, 0.009]], click: 0.6 },
  metal: { tones: [[1370, 0.6, 0.05], [2210, 0.5, 0.04], [3540, 0.3, 0.025]], click: 0.7 },
  rubber: { tones: [[190, 1, 0.04], [370, 0.6, 0.02]], click: 0 },
  cord: { tones: [[230, 1, 0.05], [465, 0.5, 0.03]], click: 0 },
};

// prettier-ignore
/** @type {Record<string, Timbre & {noiseSeconds?: number}>} */
const OTHERS = {
  bell: { tones: [[PITCH, 1, 0.42], [2 * PITCH, 0.3, 0.2], [3.01 * PITCH, 0.16, 0.1], [4.2 * PITCH, 0.12, 0.045]], click: 0.1 },
  chime: { tones: [[PITCH, 1, 0.22], [2 * PITCH, 0.15, 0.12], [4 * PITCH, 0.2, 0.02]], click: 0 },
  pop: { tones: [[130, 1, 0.06], [210, 0.5, 0.035]], click: 2.5, noiseSeconds: 0.07 },
};

/** Two things sound together, unless one is soft and deadens the other. @param {Timbre[]} both @returns {Timbre} */
function knockOf(both) {
  const soft = both.find(({ click }) => !click);
  return soft ?? { tones: both.flatMap(({ tones }) => tones), click: both[0].click + both[1].click };
}

/**
 * Its peak is 1.
 * @param {string} name "bell", "chime", "pop", or two materials such as "glass wood".
 */
export function waveOf(name) {
  const materials = /** @type {Look["material"][]} */ (name.split(" "));
  /** @type {(typeof OTHERS)[string]} */
  const { tones, click, noiseSeconds = 0.003 } = OTHERS[name] ?? knockOf(materials.map((it) => MATERIALS[it]));
  const seconds = FADES * Math.max(noiseSeconds, ...tones.map(([, , fade]) => fade));
  const wave = new Float32Array(Math.ceil(seconds * SAMPLE_RATE));
  for (const [hertz, share, fade] of tones) {
    const [turn, kept] = [(2 * Math.PI * hertz) / SAMPLE_RATE, Math.exp(-1 / (fade * SAMPLE_RATE))];
    for (let at = 0, size = share; at < FADES * fade * SAMPLE_RATE; at++, size *= kept) {
      wave[at] += size * Math.sin(turn * at);
    }
  }
  for (let at = 0, noise = 0; at < FADES * noiseSeconds * SAMPLE_RATE; at++) {
    noise += 0.4 * (2 * scatter(at) - 1 - noise); // Smoothed, or it would hiss.
    wave[at] += click * noise * Math.exp(-at / (noiseSeconds * SAMPLE_RATE));
  }
  for (let at = 0; at < ATTACK_S * SAMPLE_RATE; at++) wave[at] *= at / (ATTACK_S * SAMPLE_RATE);
  const peak = wave.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return wave.map((value) => value / peak);
}

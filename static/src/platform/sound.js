// Quiet sounds, synthesised: there is no audio file to load.

import { prefers } from "./storage.js";

/**
 * @typedef {[start: number, hertz: number, seconds: number, volume: number, noise?: boolean]} Note
 */

/** @param {number[]} pitches @param {number} gap @returns {Note[]} */
const tune = (pitches, gap) => pitches.map((hertz, index) => [index * gap, hertz, 0.4, 0.07]);

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  step: [
    [0, 900, 0.04, 0.25, true],
    [0, 240, 0.05, 0.06],
  ],
  roll: [0, 0.07, 0.16, 0.28, 0.42].map(
    (start, i) => /** @type {Note} */ ([start, 2200 - i * 250, 0.04, 0.3, true]),
  ),
  card: [[0, 3200, 0.12, 0.14, true]],
  capture: [
    [0, 700, 0.08, 0.5, true],
    [0, 196, 0.2, 0.12],
    [0.1, 131, 0.3, 0.12],
  ],
  blast: [
    [0, 140, 0.9, 1.6, true],
    [0, 600, 0.3, 0.5, true],
    [0, 55, 0.6, 0.3],
  ],
  flourish: tune([294, 349, 440, 523, 440, 587], 0.08),
  arrive: tune([659, 988], 0.09),
  turn: tune([587, 784], 0.12),
  chat: tune([880], 0),
  alliance: tune([392, 494, 587], 0.05),
  betrayal: tune([311, 294, 208], 0.18),
  win: tune([392, 523, 659, 784, 659, 1047], 0.13),
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!prefers("sound") || !("AudioContext" in window)) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

/** A quarter of a second of it, played in a loop. @type {AudioBuffer | undefined} */
let whiteNoise;

/** @param {AudioContext} context @param {number} hertz */
function hiss(context, hertz) {
  if (!whiteNoise) {
    whiteNoise = context.createBuffer(1, context.sampleRate / 4, context.sampleRate);
    const samples = whiteNoise.getChannelData(0);
    for (let at = 0; at < samples.length; at++) samples[at] = Math.random() * 2 - 1;
  }
  const source = new AudioBufferSourceNode(context, { buffer: whiteNoise, loop: true });
  return {
    source,
    output: source.connect(
      new BiquadFilterNode(context, { type: "bandpass", frequency: hertz, Q: 2 }),
    ),
  };
}

/** @param {keyof typeof SOUNDS} name @param {number} [delay] in milliseconds */
export function sound(name, delay = 0) {
  // In a task of its own, so that the next frame need not wait for it.
  if (audio?.state === "running" && prefers("sound")) setTimeout(play, delay, audio, name);
}

/** @param {AudioContext} audio @param {keyof typeof SOUNDS} name */
function play(audio, name) {
  for (const [start, hertz, seconds, volume, noise] of /** @type {Note[]} */ (SOUNDS[name])) {
    const at = audio.currentTime + start;
    const noisy = noise ? hiss(audio, hertz) : undefined;
    const source =
      noisy?.source ?? new OscillatorNode(audio, { type: "triangle", frequency: hertz });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(volume, at);
    envelope.gain.exponentialRampToValueAtTime(0.001, at + seconds);
    (noisy?.output ?? source).connect(envelope).connect(audio.destination);
    source.start(at);
    source.stop(at + seconds);
  }
}

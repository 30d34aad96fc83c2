// Which step of the game is shown, and playing them one after the other.

/** @import { Dealing, Frame, Mistake } from "./types.js" */

/** The milliseconds that a step stays on show, and that each of its events adds. */
const [BEAT, PER_EVENT] = [550, 350];

export class Timeline {
  at = 0;
  /** The mistake whose better action is on the board. @type {Mistake | undefined} */
  mistake;
  /** The steps of the alliances, once the record has come. @type {Dealing[]} */
  dealings = [];
  /** What was said, once that has come. @type {import("#wire.js").ChatMessage[]} */
  talk = [];
  /** @type {number | undefined} */
  #timer;
  #changed;

  /** @param {Frame[]} frames @param {(animate: boolean) => void} changed */
  constructor(frames, changed) {
    this.frames = frames;
    this.last = frames.length - 1;
    this.#changed = changed;
  }

  get playing() {
    return this.#timer !== undefined;
  }

  /** Stop at a step. @param {number} step @param {Mistake} [mistake] */
  go(step, mistake) {
    this.#stop();
    this.#show(step, step === this.at + 1 && !mistake, mistake);
  }

  /** Stop at a step, and show how the game got there. @param {number} step */
  perform(step) {
    this.#stop();
    this.#show(step, true);
  }

  /** Play, from the start if this is the end; or pause. */
  toggle() {
    if (this.playing) this.go(this.at);
    else this.#play(this.at < this.last ? this.at + 1 : 0);
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** @param {number} step */
  #play(step) {
    const pause = BEAT + PER_EVENT * this.frames[step].events.length;
    this.#timer = step < this.last ? setTimeout(() => this.#play(step + 1), pause) : undefined;
    this.#show(step, step > 0);
  }

  /** @param {number} step @param {boolean} animate @param {Mistake} [mistake] */
  #show(step, animate, mistake) {
    this.at = Math.max(0, Math.min(this.last, step));
    this.mistake = mistake;
    this.#changed(animate && step === this.at);
  }
}

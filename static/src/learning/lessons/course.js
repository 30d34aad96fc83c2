// Where the learner is in the course. The server judges each action, and keeps nothing.

import { api, recallList } from "#platform";
import { learn } from "../progress.js";

/** @import { Wire } from "#games/types.js" */

/** @typedef {import("#wire.js").Practice & {offers?: Wire[], received?: Wire}} Standing */

export class Course {
  lesson = "";
  /** @type {Standing | undefined} */
  standing;
  /** Counts requests, so that a late answer is dropped. */
  #asked = 0;
  #waiting = false;
  /** The lesson was opened after the whole course had been learnt. */
  #revising = false;

  /** @param {string} game @param {string[]} lessons */
  constructor(game, lessons) {
    this.game = game;
    this.lessons = lessons;
  }

  /** The lessons that this profile has finished. */
  get learnt() {
    const kept = recallList(`learnt.${this.game}`);
    return this.lessons.filter((lesson) => kept.includes(lesson));
  }

  /** The first lesson still to learn, from this one on and then from the start. */
  get next() {
    const [from, { learnt }] = [this.lessons.indexOf(this.lesson) + 1, this];
    const later = this.lessons.slice(from);
    if (this.#revising) return later.at(0);
    return [...later, ...this.lessons].find((lesson) => !learnt.includes(lesson));
  }

  /** Gives whether the answer still counts. Throws a `Refusal`. @param {string} lesson */
  open(lesson) {
    return this.#ask(lesson, []);
  }

  /** As `open`. An action made before the last one is answered is dropped. @param {Wire} action */
  async play(action) {
    if (this.#waiting || !this.standing) return false;
    return this.#ask(this.lesson, [...this.standing.actions, action]);
  }

  /** @param {string} lesson @param {Wire[]} actions */
  async #ask(lesson, actions) {
    const asked = ++this.#asked;
    this.#waiting = true;
    try {
      /** @type {Standing} */
      const standing = await api("/practice", { game: this.game, lesson, actions });
      if (asked !== this.#asked) return false;
      Object.assign(this, { lesson, standing });
      if (!actions.length) this.#revising = this.learnt.length === this.lessons.length;
      if (standing.done) learn(`learnt.${this.game}`, lesson);
      return true;
    } finally {
      if (asked === this.#asked) this.#waiting = false;
    }
  }
}

// One person's connection to a room, and all that it has told them.

import { Socket } from "./socket.js";
import { keepUnanswered, takeUnanswered } from "./outbox.js";

/** @import { Wire } from "../../kit/types.js" */
/** @import { Me, Message, News, Step, View } from "../types.js" */

const KEPT = 400;

/**
 * JSON Merge Patch (RFC 7396). It leaves `target` as it was.
 * @param {any} target
 * @param {any} patch
 * @returns {any}
 */
function merge(target, patch) {
  const isObject = (/** @type {unknown} */ value) =>
    typeof value === "object" && value && !Array.isArray(value);
  if (!isObject(patch)) return patch;
  const merged = isObject(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete merged[key];
    else merged[key] = merge(merged[key], value);
  }
  return merged;
}

export class Session {
  /** @type {View | undefined} */
  view;
  /** @type {Me | undefined} */
  me;
  /** @type {Message[]} */
  chat = [];
  /** @type {Step[]} */
  log = [];
  /** How far the server's clock is ahead of this one. */
  skew = 0;
  /**
   * Given only when the cookie has failed: a `revoke` keeps the credential in use, and no other.
   * @type {string | undefined}
   */
  token;

  /**
   * @param {string} room
   * @param {{person?: string, token?: string}} who By default, the cookie's latest person, or
   *   nobody.
   * @param {{changed: (news: News) => void, refused: (code: number) => void}} listener
   */
  constructor(room, who, { changed, refused }) {
    this.person = who.person;
    /** @returns {Socket} */
    const connect = () =>
      new Socket(room, {
        hello: () => ({ guide: true, person: this.person, token: this.token }),
        changed: () => (this.#keep(), changed({})),
        heard: (message, arrived) => {
          if (message.type === "pong") return;
          const known = this.me;
          const news = this.#learn(message);
          const left =
            !known && this.view && this.me ? takeUnanswered(this.view, this.me.person) : [];
          changed({ ...news, arrived });
          for (const command of left)
            this.line.send(command).then((refusal) => changed({ refusal }));
        },
        refused: (code) => {
          const cookieFailed = !this.me && who.token && !this.token;
          if (!cookieFailed) return refused(code);
          this.token = who.token;
          this.line = connect();
        },
      });
    this.line = connect();
  }

  #keep() {
    const commands = [...this.line.pending.values()].map(({ command }) => command);
    if (this.view && this.me) keepUnanswered(this.view, this.me.person, commands);
  }

  /** @param {Wire} message @returns {News} */
  #learn(message) {
    if (message.type === "snapshot") {
      ({ view: this.view, me: this.me, chat: this.chat, log: this.log } = message);
      this.person = this.me?.person;
      this.skew = message.now - Date.now();
    } else if (message.type === "chat") {
      this.chat = [...this.chat.slice(-KEPT), message.message];
      return { message: message.message };
    } else if (message.type === "update") {
      const { patch, events = [] } = message;
      this.view = merge(this.view, patch);
      const state = this.view?.state;
      if (!state) this.log = [];
      else if (
        events.length &&
        JSON.stringify(this.log.at(-1)) !== JSON.stringify({ ply: state.ply, events })
      ) {
        this.log = [...this.log.slice(-KEPT), { ply: state.ply, events }];
      }
      return { events };
    }
    return {};
  }
}

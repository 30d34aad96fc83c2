// Each seat's latest line, which shows beside its player for a while.

import { h, icon } from "#platform";
import { words } from "./messages.js";

/** @import { Message } from "../types.js" */

const SHOWN_FOR = 8000;

/** @param {() => void} redraw */
export function createSpeech(redraw) {
  /** @type {Map<string | undefined, Message>} */
  const latest = new Map();
  return {
    /** @param {Message} [message] */
    hear(message) {
      if (!message?.seat || message.line || message.wordless || message.to === "spectators") return;
      latest.set(message.seat, message);
      const fade = () => latest.get(message.seat) === message && latest.delete(message.seat) && redraw();
      setTimeout(fade, SHOWN_FOR);
    },

    /**
     * A screen reader has it from the chat.
     * @param {string} seat @param {(message: Message) => boolean} readable
     */
    at(seat, readable) {
      const said = latest.get(seat);
      if (!said || !readable(said)) return undefined;
      return h(
        "span",
        { key: said.seq, class: ["speech", said.recipient && "whisper"], "aria-hidden": true },
        said.recipient && icon("lock"),
        h("bdi", words(said)),
      );
    },
  };
}

/** @typedef {ReturnType<typeof createSpeech>} Speech */

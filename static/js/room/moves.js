// The game in words: the log, what is read aloud, and what a player missed while away.

import { h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { seatName, t } from "../texts.js";
import { announce, token } from "../widgets.js";

/** @import { Game, Wire } from "../kit/types.js" */
/** @import { Room } from "./room.js" */
/** @import { News } from "./types.js" */

/** Fewer steps than this are plain from the mark of the last move. */
const WORTH_TELLING = 3;

/** @param {Room} room */
export function createMoves(room) {
  /** @type {Game} */
  let game;
  /**
   * The last ply seen before an absence, until the player has caught up.
   * @type {number | undefined}
   */
  let since;
  const key = `seen.${room.id}`;

  /** Some events as a text, with the first seat that it names. @param {Wire[]} events */
  function tell(events) {
    /** @type {string | undefined} */
    let seat;
    const nameOf = (/** @type {string} */ named) => ((seat ??= named), room.nameOf(named));
    // Whoever resigns a game that goes on has left the seat, and its name is now a bot's.
    const sentence = (/** @type {Wire} */ event) =>
      event.type === "resign" && room.view.seats[event.seat].bot
        ? t("room.moves.handed_over", { colour: seatName(event.seat) })
        : game.tell(event, nameOf);
    const text = events.map(sentence).filter(Boolean).join(" ");
    return { text, seat };
  }

  const after = (/** @type {number} */ ply) => room.log.filter((step) => step.ply > ply);

  /** @param {boolean} returning */
  function look(returning) {
    const { number, state, status } = room.view;
    if (status !== "playing") since = undefined;
    if (document.hidden || !state || !room.me) return;
    const seen = recall(key, { number: 0, ply: 0 });
    if (
      returning &&
      status === "playing" &&
      seen.number === number &&
      after(seen.ply).length >= WORTH_TELLING
    )
      since ??= seen.ply;
    if (seen.number !== number || seen.ply !== state.ply) remember(key, { number, ply: state.ply });
  }

  document.addEventListener("visibilitychange", () => room.view && (look(true), room.refresh()));

  return {
    /** @param {Game} shown @param {News} news */
    update(shown, { events, arrived }) {
      game = shown;
      look(Boolean(arrived));
      if (events?.length && room.me) announce(tell(events).text);
    },
    latest: () => tell(room.log.at(-1)?.events ?? []).text,
    /** What happened during the absence, a sentence a step. */
    missed: () => (since === undefined ? [] : after(since).map(({ events }) => tell(events).text)),
    caughtUp: () => void (since = undefined),
    items() {
      const lines = room.log.map(({ events }) => tell(events)).filter(({ text }) => text);
      if (!lines.length) return h("li", { class: "muted centred" }, t("room.moves.none"));
      return lines.map(({ text, seat }) =>
        h("li", { class: "move" }, token(seat ?? ""), h("span", null, text)),
      );
    },
  };
}

/** @typedef {ReturnType<typeof createMoves>} Moves */

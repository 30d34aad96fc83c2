// The game in words: the log, what is read aloud, and what a player missed while away.

import { h } from "../../dom.js";
import { recall, remember } from "../../memory.js";
import { seatName, t } from "../../texts.js";
import { announce, token } from "../../widgets.js";

/** @import { Game, Wire } from "../../kit/types.js" */
/** @import { Room } from "../room.js" */
/** @import { News, Step } from "../types.js" */

/** Fewer steps than this are plain from the mark of the last move. */
const WORTH_TELLING = 3;

/** @param {Room} room */
export function createMoveLog(room) {
  /** @type {Game} */
  let game;
  /**
   * The last ply seen before an absence, until the player has caught up.
   * @type {number | undefined}
   */
  let since;
  const key = `seen.${room.id}`;

  /** Whoever resigns a game that goes on leaves the seat to a bot. @param {Wire} event */
  const handsOver = (event) => event.type === "resign" && room.view.seats[event.seat].bot;

  /**
   * Some events as a text, with the first seat that it names.
   * @param {Wire[]} events
   * @param {Set<string>} [left] Seats that a bot has taken since: they go by their colour.
   */
  function tell(events, left) {
    /** @type {string | undefined} */
    let seat;
    const nameOf = (/** @type {string} */ named) => {
      seat ??= named;
      return left?.has(named) ? seatName(named) : room.nameOf(named);
    };
    const sentence = (/** @type {Wire} */ event) =>
      handsOver(event)
        ? t("room.moves.handed_over", { colour: seatName((seat = event.seat)) })
        : game.tell(event, nameOf);
    const text = events.map(sentence).filter(Boolean).join(" ");
    return { text, seat };
  }

  /** The log's latest steps, each with the names of its time. @param {Step[]} steps */
  function recount(steps) {
    /** @type {Set<string>} */
    const left = new Set();
    const latestFirst = [...steps].reverse().map(({ events }) => {
      for (const { seat } of events.filter(handsOver)) left.add(seat);
      return tell(events, left);
    });
    return latestFirst.reverse();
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
    missed: () => (since === undefined ? [] : recount(after(since)).map(({ text }) => text)),
    caughtUp: () => void (since = undefined),
    items() {
      const lines = recount(room.log).filter(({ text }) => text);
      if (!lines.length) return h("li", { class: "muted centred" }, t("room.moves.none"));
      return lines.map(({ text, seat }) =>
        h("li", { class: "move" }, token(seat ?? ""), h("span", null, text)),
      );
    },
  };
}

/** @typedef {ReturnType<typeof createMoveLog>} MoveLog */

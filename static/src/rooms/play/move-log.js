// The game in words: the log, what is read aloud, and what a player missed while away.

import {
  announce, h, recall, remember, sameJson, seatName, t, toastRefusal, token,
} from "#platform";

/** @import { Game, News, Room, Step, Wire } from "../types.js" */

/** Fewer steps than this are plain from the mark of the last move. */
const WORTH_TELLING = 3;
/** The most steps that the board plays again for someone who comes back. */
const REPLAYED = 12;

/** @param {Room} room */
export function createMoveLog(room) {
  /** @type {Game} */
  let game;
  /** The events that were missed, until the board has played them. @type {Wire[]} */
  let unseen = [];
  const key = `seen.${room.id}`;

  /**
   * The last ply seen. `since` is the last before an absence, until the player has caught up.
   * @returns {{number: number, ply: number, since?: number}}
   */
  const seen = () => recall(key, { number: 0, ply: 0 });

  /** Whoever resigns a game that goes on leaves the seat to a bot. @param {Wire} event */
  const leavesToBot = (event) => event.type === "resign" && room.view.seats[event.seat].bot;

  /** After the end, they have it again, but its last moves were not theirs. @param {string} seat */
  function cameBack(seat) {
    const { order, games, number } = room.view;
    return order.length > 2 && games?.find((each) => each.number === number)?.seats[seat].resigned;
  }

  /**
   * Some events as a text, with the first seat that it names.
   * @param {Wire[]} events
   * @param {Set<string>} [left] Seats that have changed hands since: they go by their colour.
   */
  function tell(events, left) {
    /** @type {string | undefined} */
    let seat;
    /** @param {Wire} event */
    function sentence(event) {
      if (leavesToBot(event))
        return t("room.moves.handed_over", { colour: seatName((seat = event.seat)) });
      if (event.type === "handover")
        return events.some(leavesToBot)
          ? ""
          : t("table.event.handover", { colour: seatName((seat = event.seat)) });
      return game.tell(event, (named) => {
        seat ??= named;
        const name = left?.has(named) || cameBack(named) ? seatName(named) : room.nameOf(named);
        return event.standin === named ? t("room.moves.standin", { name }) : name;
      });
    }
    const text = events.map(sentence).filter(Boolean).join(" ");
    return { text, seat };
  }

  /** The log's latest steps, each with the names of its time. @param {Step[]} steps */
  function recount(steps) {
    /** @type {Set<string>} */
    const left = new Set();
    const latestFirst = [...steps].reverse().map(({ events }) => {
      for (const event of events)
        if (["handover", "replaced", "no_show"].includes(event.type) || leavesToBot(event))
          left.add(event.seat);
      return tell(events, left);
    });
    return latestFirst.reverse().filter(({ text }) => text);
  }

  const after = (/** @type {number} */ ply) => room.session.log.filter((step) => step.ply > ply);

  /** On a browser that has never shown this game, all since the player's own last move is news. */
  function lastChoice() {
    const chosen = (/** @type {Step} */ { events: [first] }) =>
      first?.seat === room.view.you && !["roll", "place"].includes(first.type);
    return room.session.log.filter(chosen).at(-1)?.ply ?? 0;
  }

  /** @param {boolean} returning */
  function look(returning) {
    const { number, state, status } = room.view;
    if (document.hidden || !state || !room.me) return;
    const unknown = seen().number !== number && room.view.pace === "slow" && room.view.you;
    /** @type {ReturnType<typeof seen>} */
    const before = unknown ? { number, ply: lastChoice() } : seen();
    const goesOn = status === "playing" && before.number === number;
    if (returning && goesOn)
      unseen = after(before.ply)
        .slice(-REPLAYED)
        .flatMap(({ events }) => events);
    const absence = returning && after(before.ply).length >= WORTH_TELLING ? before.ply : undefined;
    const now = { number, ply: state.ply, since: goesOn ? (before.since ?? absence) : undefined };
    if (!sameJson(now, before)) remember(key, now);
  }

  document.addEventListener("visibilitychange", () => room.view && (look(true), room.refresh()));

  return {
    /** @param {Game} shown @param {News} news */
    update(shown, { events, arrived }) {
      game = shown;
      look(Boolean(arrived));
      if (events?.length && room.inside && room.view.state) announce(tell(events).text);
    },
    /** The last move. A roll doesn't replace it, since the dice are in sight. */
    latest() {
      const steps = room.session.log.slice(-4).reverse();
      const move = steps.find(({ events }) => !events.some(({ type }) => type === "roll"));
      return tell((move ?? steps[0])?.events ?? []).text;
    },
    takeUnseen: () => unseen.splice(0),
    hasMissed: () =>
      room.view.status === "playing" &&
      seen().number === room.view.number &&
      seen().since !== undefined,
    /** All that happened during the absence, a sentence a step. */
    async missed() {
      const [{ session }, { since = 0 }] = [room, seen()];
      try {
        while ((session.earlier.log ?? 0) > since) await session.loadEarlier("log");
      } catch (error) {
        return toastRefusal(error);
      }
      return seen().since === undefined ? undefined : recount(after(since)).map(({ text }) => text);
    },
    caughtUp: () => remember(key, { ...seen(), since: undefined }),
    items() {
      const lines = recount(room.session.log);
      if (!lines.length) return h("li", { class: "muted centred" }, t("room.moves.none"));
      return lines.map(({ text, seat }) =>
        h("li", { class: "move" }, token(seat ?? ""), h("span", text)),
      );
    },
  };
}

/** @typedef {ReturnType<typeof createMoveLog>} MoveLog */

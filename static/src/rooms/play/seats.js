// The players, during a game: who plays, who is there, who is allied, and how far each has got.

import { button, h, icon, seatName, t, token } from "#platform";
import { roundsLeft } from "../chat/terms.js";
import { nameTag } from "../people/name-tag.js";
import { verdict } from "./ending.js";
import { faceToFace, sideOf } from "./facing.js";

/** @import { Child, Game, Room, Seat, Speech } from "../types.js" */
/** @typedef {{speech: Speech, toggleThread: (person: string) => void}} Talk */

/** The age at which an alliance shares a win, under the rule `victory: allies`. */
const ROUNDS_TO_SHARE = 3;

/**
 * A sign, with its words where there is room for them.
 * @param {Child} sign @param {string} words @param {string} [look]
 */
const fact = (sign, words, look) =>
  h("span", { class: ["fact", look], title: words }, sign, h("span", { class: "words" }, words));

/** A sign with a number, which gives way to the words. @param {string} sign @param {number} n */
const figure = (sign, n) => [icon(sign), h("span", { class: "figure", "aria-hidden": true }, n)];

/**
 * A name that may be cut short, and keeps what tells it from the others.
 * @param {Room} room @param {string} seat
 */
function label({ view, nameOf }, seat) {
  const holder = view.seats[seat];
  if (holder.person && (!holder.bot || holder.temper)) return nameTag(holder, Object.values(view.seats));
  return h("span", view.order.length > 2 ? seatName(seat) : nameOf(seat));
}

/** Whom a seat is allied with, what is left of it, and whether they would win together. @param {Room} room @param {string} seat */
function alliance({ view, allyOf, nameOf, curtained }, seat) {
  const ally = allyOf(seat);
  if (!ally) return undefined;
  // Only its two seats know when it ends.
  const known = (seat === view.you || ally === view.you) && !curtained ? roundsLeft(view) : undefined;
  const left = seat === view.you ? known : undefined;
  const shares = view.sharing?.includes(seat);
  const ripe =
    view.rules.victory === "allies" &&
    !shares &&
    (view.allied_since?.[seat] ?? 0) + ROUNDS_TO_SHARE - (view.round ?? 1);
  return [
    fact(
      [icon(shares ? "crown" : "rings"), token(ally)],
      t(shares ? "room.seat.shares" : "room.seat.ally", { name: nameOf(ally) }),
      shares ? "ally shares" : "ally",
    ),
    left !== undefined &&
      fact(figure("clock", left), t(left ? "room.seat.left" : "room.seat.last", { n: left })),
    ripe &&
      fact(null, t((known ?? ripe) < ripe ? "room.seat.shares_never" : "room.seat.shares_in", { n: ripe }), "minor"),
  ];
}

/** @param {Seat} holder */
function word(holder) {
  const { kept = 0, broken = 0 } = holder.word ?? {};
  return [
    kept > 0 && fact(figure("check", kept), t("room.seat.kept", { n: kept }), "kept"),
    broken > 0 && fact(figure("dagger", broken), t("room.seat.broken", { n: broken }), "broken"),
  ];
}

/** @param {Room} room @param {Game} game @param {Talk} talk @param {string} latest The last move. */
export function seatStrip(room, game, { speech, toggleThread }, latest) {
  const { order, seats, state = {}, you, host } = room.view;
  const { offers } = room;
  const { winners } = verdict(room);
  const facing = faceToFace(room);
  return order.map((seat) => {
    const holder = seats[seat];
    const { done, of, extra } = game.score(state, seat);
    const { person = "" } = holder;
    const steps = Array.from({ length: of }, (_, index) =>
      h("i", { class: index < done && "done" }),
    );
    return h(
      "li",
      {
        key: seat,
        class: ["player", seat === you && "own", holder.online === false && "away"],
        "data-seat": seat,
        "data-side": facing && sideOf(room, seat),
        "aria-current": seat === state.actor || undefined,
      },
      token(seat),
      h("b", label(room, seat)),
      h(
        "span",
        { class: "facts" },
        h(
          "span",
          {
            class: "progress",
            role: "img",
            "aria-label": t("room.seat.progress", { colour: seatName(seat), n: done, of }),
          },
          steps,
        ),
        extra && h("span", { class: "fact" }, extra),
        seat === you && fact(null, t("room.seat.you"), "minor"),
        seat === host && room.humanSeats.length > 1 && fact(null, t("room.seat.host"), "minor"),
        winners.includes(seat) && fact(icon("crown"), t("room.seat.winner")),
        !you && room.view.leaders?.includes(seat) && fact(icon("lead"), t("room.seat.leads"), "leads"),
        alliance(room, seat),
        word(holder),
        offers.some(({ from, to }) => from === seat && to === you) &&
          fact(icon("rings"), t("room.seat.offers"), "offer"),
        !room.curtained &&
          room.view.requests?.some(({ from }) => from === seat && from !== you) &&
          fact(icon("chat"), t("room.seat.asks"), "offer"),
        holder.bot && fact(icon(holder.temper ? `bot-${holder.temper}` : "robot"), t(`ui.bot.${holder.bot}`), "bot"),
        holder.temper && fact(null, t(`ui.temper.${holder.temper}`), "minor"),
        holder.standin && fact(icon("robot"), t("room.seat.standin")),
        holder.online === false && fact(icon("away"), t("room.seat.away")),
        holder.wins && fact(null, t("room.seat.wins", { n: holder.wins }), "minor"),
      ),
      facing && !holder.bot && h("p", { class: "latest", "aria-hidden": true }, latest),
      speech.at(seat, (said) => room.session.chat.includes(said) && !(said.recipient && room.session.shared)),
      you &&
        seat !== you &&
        room.view.status === "playing" &&
        button(null, () => toggleThread(person), {
          key: "thread",
          class: "thread",
          "aria-label": t("chat.thread", { name: room.nameOf(seat) }),
          "aria-pressed": !room.curtained && room.session.draft.audience === person,
        }),
    );
  });
}

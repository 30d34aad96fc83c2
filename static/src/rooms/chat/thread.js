// The conversation that the chat shows: one whisperer's, or else all of them, with their cards.

import { button, flexRow, h, icon, listOf, personName, t, token } from "#platform";
import { dealButtons } from "./deal-buttons.js";
import { messageItem } from "./messages.js";
import { safeguards } from "./safeguards.js";

/** @import { Promise as Word } from "#wire.js" */
/** @import { Message, Offers, Pointing, Room } from "../types.js" */

/** The seat of the person whose thread is shown alone. The dock shows them all. @param {Room} room */
export function threadSeat({ view, session, curtained }) {
  const [{ audience }, { classList }] = [session.draft, document.body];
  if (curtained || !audience || (classList.contains("docked") && !classList.contains("talking"))) return undefined;
  return view.order.find((seat) => view.seats[seat].person === audience);
}

/** It has their whispers, and what the table is told. @param {Room} room @param {Message} message */
export function inThread(room, { person, recipient, line }) {
  if (!threadSeat(room)) return true;
  return recipient ? [person, recipient.person].includes(room.session.draft.audience ?? "") : Boolean(line);
}

/** @param {Room} room @param {Word} word */
function promiseCard({ view, nameOf }, word) {
  const { from, to, until } = word;
  const [mine, n] = [from === view.you, until - (view.round ?? 1)];
  const left = t(n ? "room.seat.left" : "room.seat.last", { n });
  const name = nameOf(mine ? to : from);
  const what = t(word.hit ? "chat.promise.to_hit" : "chat.promise.to_spare", { name: nameOf(word.hit ?? word.spare ?? "") });
  return h(
    "li",
    { key: `promise ${from} ${to} ${word.hit} ${word.spare}`, class: "promise-card", "data-seat": mine ? to : from },
    token(mine ? to : from),
    " ",
    word.spare === to
      ? [h("b", t(mine ? "chat.promise.made_peace" : "chat.promise.received_peace", { name })), `, ${left}`]
      : [h("b", t(mine ? "chat.promise.made" : "chat.promise.received", { name })), ` ${what}, ${left}`],
  );
}

/** After a game, its whispers are opened if both their people agree. @param {Room} room */
function revealCard({ view, session, me, curtained }) {
  const result = view.games?.at(-1);
  const seat = Object.keys(result?.seats ?? {}).find((each) => result?.seats[each].person === me?.person);
  const whispered = session.chat.some(({ recipient }) => recipient);
  if (!result || !seat || view.status === "playing" || !whispered || curtained) return undefined;
  const done = result.revealed?.includes(seat);
  const others = (result.revealed ?? []).filter((each) => each !== seat).map((each) => personName(result.seats[each], each));
  const open = () => session.send("reveal", { number: result.number });
  return h(
    "li",
    { key: "reveal", class: "offer-card mine reveal" },
    h("p", { role: "status" }, icon("lock"), " ", t(done ? "chat.reveal.done" : "chat.reveal.why"), " ", others.length > 0 && t("chat.reveal.others", { names: listOf(others), n: others.length })),
    !done && flexRow("end", button(t("chat.reveal.yes"), open, { class: "small" })),
  );
}

/**
 * A promise that stands is a card in place of its line. An offer's card stays last, in sight.
 * @param {Room} room @param {Message[]} chat @param {Offers} offers @param {Pointing} pointing
 * @param {(person: string) => void} replyTo @param {boolean} secrets Whether they may show.
 */
export function threadItems(room, chat, offers, pointing, replyTo, secrets) {
  const other = threadSeat(room);
  const concerns = (/** @type {{from: string, to: string}} */ { from, to }) =>
    secrets && (!other || from === other || to === other);
  const latest = (/** @type {(each: Message) => unknown} */ test) => chat.filter(test).at(-1);
  const standing = secrets ? offers.standing() : [];
  const replaced = standing.map(({ from, to }) =>
    latest((each) => each.line === "offer" && each.seat === from && each.to === to),
  );
  const cards = new Map(
    (room.view.promises ?? []).filter(concerns).map((word) => {
      const made = latest(
        ({ line, seat, to, terms }) =>
          line === "promise" && seat === word.from && to === word.to &&
          terms?.hit === word.hit && terms?.spare === word.spare,
      );
      return [made ?? word, promiseCard(room, word)];
    }),
  );
  const items = chat
    .filter((each) => !replaced.includes(each))
    .map((each) => cards.get(each) ?? messageItem(room, each, pointing, replyTo, [safeguards(room, each), ...[dealButtons(room, each)].flat(2)]));
  return [
    ...new Set([...items, ...cards.values()]),
    ...standing.map((offer) => offers.card(offer, "li")),
    secrets && revealCard(room),
  ].filter((item) => item instanceof Node);
}

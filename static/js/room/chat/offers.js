// An offer that stands, as a card with its answers.

import { h } from "../../dom.js";
import { t } from "../../texts.js";
import { button, token } from "../../widgets.js";
import { onDemand } from "../on-demand.js";
import { confirm } from "../people/identity.js";
import { inPrivate } from "./curtain.js";
import { offerText, roundsLeft, wordFacts } from "./terms.js";

/** @import { Room } from "../room.js" */
/** @import { Commands, Offer } from "../types.js" */

/** Milliseconds for which new terms can't be accepted: the finger was on its way to the old ones. */
const READING = 1200;

const withBargaining = onDemand(() => import("./bargaining.js"));

/** @param {Room} room @param {string} seat @param {Offer} [offer] The one to start from. */
export function bargain(room, seat, offer) {
  const stands = inPrivate(room);
  return withBargaining(({ openTerms }) => stands() && openTerms(room, seat, offer));
}

/**
 * Gives what takes a step in an alliance with the person who holds `seat` now. It asks first if
 * the step would end an alliance before its agreed round, which breaks one's word.
 * @param {Room} room @param {string} op @param {string} seat
 * @param {Partial<Commands["alliance"]>} [fields]
 */
export function step(room, op, seat, fields) {
  const [{ session }, stands] = [room, inPrivate(room)];
  const { person } = session.view.seats[seat];
  const send = () => session.send("alliance", { op, seat, person, ...fields });
  return () => {
    const ally = session.allyOf(session.view.you);
    const leaves = op === "break" || (["offer", "accept"].includes(op) && seat !== ally);
    if (!ally || !leaves || roundsLeft(session.view) === undefined) return send();
    return confirm(session, op === "offer" ? "elsewhere" : "break", send, {
      values: { name: session.nameOf(ally), other: session.nameOf(seat) },
      stands: () => stands() && session.allyOf(session.view.you) === ally,
    });
  };
}

/** @param {Room} room */
export function createOffers(room) {
  /** Whether each offer that is shown has been there long enough. @type {Map<string, boolean>} */
  let readable = new Map();

  const standing = () => room.offers;
  const received = () => standing().filter(({ to }) => to === room.view.you);

  /** @param {Offer} offer */
  function answers(offer) {
    const { session } = room;
    const { from, to, ...terms } = offer;
    /** @param {string} op @param {() => unknown} act @param {object} [props] */
    const answer = (op, act, props) =>
      button(t(`chat.do.${op}`), act, {
        key: op,
        class: "small",
        "aria-describedby": `offer-${from}-${to}`,
        ...props,
      });
    if (from === session.view.you) return answer("withdraw", step(room, "withdraw", to));
    const ready = readable.get(JSON.stringify(offer));
    return [
      answer("decline", step(room, "decline", from)),
      answer("counter", () => bargain(room, from, offer)),
      answer("accept", ready ? step(room, "accept", from, { terms }) : () => {}, {
        class: "small primary",
        "aria-disabled": !ready,
      }),
    ];
  }

  return {
    standing,
    received,
    /** It changes whenever a card would. */
    summary: () => JSON.stringify([standing(), [...readable], room.view.alliances]),
    update() {
      // Any change can move another offer's card under the finger, so all of them wait again.
      const keys = received().map((offer) => JSON.stringify(offer));
      if (String(keys) === String([...readable.keys()])) return;
      readable = new Map(keys.map((key) => [key, false]));
      const waiting = readable;
      if (!keys.length) return;
      setTimeout(() => {
        for (const key of keys) waiting.set(key, true);
        room.refresh();
      }, READING);
    },

    /** @param {Offer} offer @param {"li" | "div"} tag */
    card(offer, tag) {
      const { from, to } = offer;
      const mine = from === room.view.you;
      const [other, ally] = [mine ? to : from, room.allyOf(room.view.you)];
      const kind = mine
        ? "made"
        : ally === other
          ? "renewal"
          : ally
            ? "received_instead"
            : "received";
      const title = t(`chat.alliance.${kind}`, {
        name: room.nameOf(other),
        other: ally && room.nameOf(ally),
      });
      return h(
        tag,
        { key: `offer ${from} ${to}`, class: ["offer-card", mine && "mine"], "data-seat": other },
        h(
          "p",
          { id: `offer-${from}-${to}` },
          h("b", null, token(other), " ", title),
          " ",
          h("q", null, offerText(offer, from, to)),
        ),
        h(
          "div",
          { class: "row end" },
          !mine && h("small", null, wordFacts(room.view.seats[from]).join(", ")),
          answers(offer),
        ),
      );
    },
  };
}

/** @typedef {ReturnType<typeof createOffers>} Offers */

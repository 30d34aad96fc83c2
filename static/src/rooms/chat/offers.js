// An offer that stands, as a card with its answers.

import { button, flexRow, h, t, token } from "#platform";
import { step } from "./alliance-step.js";
import { openTerms } from "./offer-dialog.js";
import { offerText, wordFacts } from "./terms.js";

/** @import { Offer, Room } from "../types.js" */

/** Milliseconds for which new terms can't be accepted: the finger was on its way to the old ones. */
const READING = 1200;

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
      answer("counter", () => openTerms(room, from, offer)),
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
          h("b", token(other), " ", title),
          " ",
          h("q", offerText(offer, from, to)),
        ),
        flexRow(
          "end",
          !mine && h("small", wordFacts(room.view.seats[from]).join(", ")),
          answers(offer),
        ),
      );
    },
  };
}

/** @typedef {ReturnType<typeof createOffers>} Offers */

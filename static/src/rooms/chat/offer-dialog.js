// Choosing the terms of an offer or a counter-offer, with the board in sight.

import { button, h, openDialog, refreshDialogs, seatName, t, token } from "#platform";
import { boundTo } from "../people/identity.js";
import { step } from "./alliance-step.js";
import { USUAL_ROUNDS } from "./deal-words.js";
import { inPrivate } from "./privacy.js";
import { offerText } from "./terms.js";

/** @import { Child, Offer, Room } from "../types.js" */

export const ROUNDS = [1, 2, 3, 5, 10];

/**
 * @template T
 * @param {string} name @param {string} label @param {[T, Child][]} options @param {T} chosen
 * @param {(value: T) => unknown} choose
 */
export const chips = (name, label, options, chosen, choose) =>
  h(
    "div",
    { key: name, class: "chips", role: "radiogroup", "aria-label": label },
    h("span", { "aria-hidden": true }, label),
    options.map(([value, text]) =>
      h(
        "label",
        h("input", {
          type: "radio",
          name,
          value: `${value ?? ""}`,
          checked: value === chosen,
          onclick: () => (choose(value), refreshDialogs()),
        }),
        text,
      ),
    ),
  );

/** @param {Room} room @param {string} seat @param {Offer} [offer] Theirs, to counter. */
export function openTerms(room, seat, offer) {
  const [{ session }, stands] = [room, inPrivate(room)];
  const { you = "", order, seats, terms } = session.view;
  const allied = session.allyOf(you) === seat;
  const name = session.nameOf(seat);
  const strikes = (offer ?? (allied ? terms : undefined))?.strikes ?? {};
  let rounds = offer ? offer.rounds : USUAL_ROUNDS;
  /** @type {(string | undefined)[]} */
  let [mine, theirs] = [strikes[you], strikes[seat]];
  /** In a first offer, what I promise is asked of them too, until their row is touched. */
  let mirrored = !mine && !theirs;

  const spans = [...new Set([...ROUNDS, rounds ?? USUAL_ROUNDS])].sort((a, b) => a - b);
  /** @returns {[string | undefined, Child][]} */
  const targets = () => [
    [undefined, t("chat.bargain.nobody")],
    ...order
      .filter((other) => other !== you && other !== seat)
      .map((other) => /** @type {[string, Child]} */ ([other, [token(other), seatName(other)]])),
  ];

  /** @param {() => void} close */
  function content(close) {
    const promised = { ...(mine && { [you]: mine }), ...(theirs && { [seat]: theirs }) };
    const wished = { rounds, strikes: mine || theirs ? promised : undefined };
    const send = step(room, "offer", seat, wished);
    const unchanged =
      offer && rounds === offer.rounds && mine === strikes[you] && theirs === strikes[seat];
    /** @type {[number | undefined, Child][]} */
    const lengths = spans.map((n) => [n, n]);
    return h(
      "div",
      { class: "bargain stack" },
      chips(
        "rounds",
        t("chat.bargain.rounds"),
        [...lengths, [undefined, t("chat.bargain.no_end")]],
        rounds,
        (n) => (rounds = n),
      ),
      chips("mine", t("chat.bargain.mine"), targets(), mine, (target) => {
        mine = target;
        if (mirrored) theirs = target;
      }),
      chips(
        "theirs",
        t("chat.bargain.theirs", { name }),
        targets(),
        theirs,
        (target) => ([theirs, mirrored] = [target, false]),
      ),
      h("p", { class: "aside", role: "status" }, h("q", offerText(wished, you, seat))),
      button(t("chat.bargain.send"), () => (close(), send()), {
        class: "primary",
        icon: "rings",
        disabled: Boolean(unchanged),
      }),
    );
  }

  const bound = boundTo(
    session,
    () => stands() && session.view.seats[seat].person === seats[seat].person,
  );
  const title = t(offer ? "chat.bargain.counter_title" : "chat.bargain.title", { name });
  openDialog(title, content, bound);
}

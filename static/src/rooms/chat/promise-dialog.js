// Choosing a promise with taps, with the board in sight.

import { button, h, openDialog, seatName, t, token } from "#platform";
import { boundTo } from "../people/identity.js";
import { give } from "./deal-buttons.js";
import { promiseText, USUAL_ROUNDS } from "./deal-words.js";
import { chips, ROUNDS } from "./offer-dialog.js";
import { inPrivate } from "./privacy.js";

/** @import { Child, Room } from "../types.js" */

/** @param {string[]} seats @returns {[string, Child][]} */
const named = (seats) => seats.map((seat) => [seat, [token(seat), seatName(seat)]]);

/** @param {Room} room */
export function openPromise(room) {
  const [{ session }, stands] = [room, inPrivate(room)];
  const { you = "", order, seats } = session.view;
  const others = order.filter((seat) => seat !== you);
  let to = others.find((seat) => seats[seat].person === session.draft.audience) ?? others[0];
  let [kind, target, rounds] = ["spare", to, USUAL_ROUNDS];

  /** @param {() => void} close */
  function content(close) {
    const targets = others.filter((seat) => kind === "spare" || seat !== to);
    if (!targets.includes(target)) [target] = targets;
    const word = { to, [kind]: target, rounds };
    const send = give(room, word);
    /** @type {[string, Child][]} */
    const kinds = ["spare", "hit"].map((each) => [each, t(`chat.promise.${each}`)]);
    /** @type {[number, Child][]} */
    const lengths = ROUNDS.map((n) => [n, n]);
    return h(
      "div",
      { class: "bargain stack" },
      chips("to", t("chat.promise.to"), named(others), to, (seat) => (to = target = seat)),
      chips("kind", t("chat.promise.kind"), kinds, kind, (each) => (kind = each)),
      chips("target", t("chat.promise.whom"), named(targets), target, (seat) => (target = seat)),
      chips("rounds", t("chat.bargain.rounds"), lengths, rounds, (n) => (rounds = n)),
      h("p", { class: "aside", role: "status" }, promiseText(you, word, session.nameOf), ". ", t("chat.promise.binding")),
      button(t("chat.promise.send", { name: session.nameOf(to) }), () => (close(), send()), { class: "primary" }),
    );
  }

  const lasts = () => stands() && session.view.status === "playing";
  openDialog(t("chat.promise.title"), content, boundTo(session, lasts));
}

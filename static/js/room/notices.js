// The one thing, apart from the game, that the table needs from this viewer now.

import { h } from "../dom.js";
import { personName, t } from "../texts.js";
import { button, iconButton, openDialog } from "../widgets.js";

/** @import { Child } from "../dom.js" */
/** @import { Moves } from "./moves.js" */
/** @import { Room } from "./room.js" */

/** @param {string} key @param {string} text @param {Child[]} controls */
const strip = (key, text, ...controls) =>
  h("div", { key, class: "notice" }, h("p", { class: "grow" }, text), ...controls);

/** @param {string} label @param {() => unknown} act */
const yes = (label, act) => button(label, act, { class: "small primary", key: "yes" });

/** @param {Room} room */
function claim(room) {
  const { claim, you } = room.view;
  if (!claim) return undefined;
  const values = { name: personName(claim), other: room.nameOf(claim.seat) };
  const refuse = (/** @type {string} */ label) =>
    button(label, () => room.send("vote", { agree: false }), { class: "small" });
  if (claim.person === room.me?.person)
    return strip("asking", t("room.claim.asked", values), refuse(t("ui.cancel")));
  const voters = room.ownSeats.filter((seat) => !claim.agreed.includes(seat));
  const agree = () => voters.forEach((seat) => room.send("vote", { agree: true }, seat));
  return you && voters.length
    ? strip(
        "claim",
        t("room.claim.asks", values),
        refuse(t("room.claim.no")),
        yes(t("room.claim.yes"), agree),
      )
    : undefined;
}

/** @param {Room} room */
function absence(room) {
  const { you, seats, stalled, state } = room.view;
  const replaced = room.ownSeats.find((seat) => seats[seat].standin);
  if (replaced && state?.actor)
    return strip(
      "resume",
      t("room.standin.plays"),
      yes(t("room.standin.resume"), () => room.send("resume", {}, replaced)),
    );
  const seat = state?.actor;
  if (!you || !stalled || room.ownSeats.includes(seat)) return undefined;
  return strip(
    "stalled",
    t("room.standin.stalled", { name: room.nameOf(seat) }),
    yes(t("room.standin.call"), () => room.send("standin", { seat })),
  );
}

/** @param {Room} room @param {Moves} moves */
function missed(room, moves) {
  const lines = moves.missed();
  const dismiss = () => (moves.caughtUp(), room.refresh());
  const show = () => {
    openDialog(t("room.moves.missed_title"), () =>
      h(
        "ol",
        { class: "plain stack", tabindex: 0 },
        lines.map((line) => h("li", null, line)),
      ),
    );
    dismiss();
  };
  if (!lines.length) return undefined;
  return strip(
    "missed",
    t("room.moves.missed"),
    yes(t("room.moves.see"), show),
    iconButton("close", t("ui.close"), dismiss),
  );
}

/** @param {Room} room @param {Moves} moves */
export const notice = (room, moves) => claim(room) ?? absence(room) ?? missed(room, moves);

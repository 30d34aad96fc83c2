// The head of the chat: the viewer's alliance, and the buttons that offer one or make a promise.

import { button, byId, h, iconButton, t, token } from "#platform";
import { inTeams } from "#games/rule-texts.js";
import { step } from "./alliance-step.js";
import { openTerms } from "./offer-dialog.js";
import { openPromise } from "./promise-dialog.js";
import { standingText } from "./terms.js";

/** @import { Room } from "../types.js" */

/** @param {Room} room @param {string} seat */
function alliance(room, seat) {
  const { session, view, nameOf } = room;
  const name = nameOf(seat);
  const teams = inTeams(view.rules);
  return h(
    "li",
    { key: seat, class: "pact allied", "data-seat": seat },
    token(seat),
    h(
      "span",
      { class: "grow", id: `pact-${seat}` },
      h("b", t(teams ? "chat.alliance.team" : "chat.alliance.allied", { name })),
      " ",
      standingText(session),
    ),
    !teams && [
      iconButton("sliders", t("chat.do.renew", { name }), () => openTerms(room, seat)),
      button(t("chat.do.break"), step(room, "break", seat), {
        key: "break",
        class: "small",
        "aria-describedby": `pact-${seat}`,
      }),
    ],
  );
}

/** @param {Room} room @param {string} seat */
function neighbour(room, seat) {
  const name = room.nameOf(seat);
  const offer = room.offers.find(({ from, to }) => from === seat || to === seat);
  const standing = !offer ? "offer" : offer.from === seat ? "received" : "made";
  const reveal = () =>
    byId("messages")
      .querySelector(`.offer-card[data-seat=${seat}]`)
      ?.scrollIntoView({ block: "nearest" });
  return h(
    "li",
    { key: seat, class: ["pact", standing], "data-seat": seat },
    button(
      [token(seat), h("span", t(`chat.pact.${standing}`, { name }))],
      offer ? reveal : step(room, "offer", seat),
      { class: "small grow" },
    ),
    iconButton("sliders", t("chat.bargain.title", { name }), () =>
      openTerms(room, seat, offer?.from === seat ? offer : undefined),
    ),
  );
}

/** @param {Room} room */
export function alliances(room) {
  const { you, neighbours = [], status, rules } = room.view;
  if (status !== "playing" || room.curtained) return undefined;
  const ally = room.allyOf(you);
  const others = inTeams(rules) ? [] : neighbours.filter((seat) => seat !== ally);
  const promise = button(t("chat.promise.open"), () => openPromise(room), { class: "small" });
  return [
    ally && alliance(room, ally),
    others.map((seat) => neighbour(room, seat)),
    neighbours.length > 0 && h("li", { key: "promise", class: "pact promising" }, promise),
  ];
}

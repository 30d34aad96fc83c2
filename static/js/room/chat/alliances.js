// The buttons, at the head of the chat, that make and break alliances.

import { h } from "../../dom.js";
import { t } from "../../texts.js";
import { button, token } from "../../widgets.js";

/** @import { Room } from "../room.js" */

/** @param {Room} room */
export function alliances(room) {
  const { you, neighbours = [], offers, status } = room.view;
  const { session } = room;
  if (status !== "playing" || room.curtained) return undefined;
  const ally = room.allyOf(you);
  return neighbours.map((seat) => {
    const received = offers.some(({ from }) => from === seat);
    const made = offers.some(({ to }) => to === seat);
    const standing = seat === ally ? "allied" : received ? "received" : made ? "made" : "none";
    const ops = {
      allied: ["break"],
      received: ["decline", "accept"],
      made: ["withdraw"],
      none: ["offer"],
    }[standing];
    const name = room.nameOf(seat);
    const text = t(`chat.alliance.${received && ally ? "received_instead" : standing}`, {
      name,
      other: ally && room.nameOf(ally),
    });
    return h(
      "li",
      { key: seat, class: ["pact", standing], "data-seat": seat },
      token(seat),
      h("span", { class: "grow", id: `pact-${seat}` }, text),
      ops.map((op) =>
        button(
          t(`chat.do.${op}`),
          () => session.send("alliance", { op, seat, person: session.view.seats[seat].person }),
          {
            class: ["small", op === "accept" && "primary"],
            "aria-describedby": `pact-${seat}`,
          },
        ),
      ),
    );
  });
}

// Who is in the room, and what can be done about them: mute, remove, ask for a seat.

import { h } from "../../dom.js";
import { personName, t } from "../../texts.js";
import { askFirst, button, icon, openDialog, refreshDialogs, token } from "../../widgets.js";
import { claimable } from "./claims.js";
import { accessSwitches } from "../lobby/waiting-room.js";

/** @import { Room } from "../room.js" */
/** @import { Person } from "../types.js" */

/** @param {Room} room */
export function openPeople(room) {
  /** @type {(Person & {online: boolean})[]} */
  let spectators = [];
  let counted = -1;

  async function count() {
    counted = room.view.spectators;
    ({ spectators } = await room.ask("spectators").catch(() => ({ spectators })));
    refreshDialogs();
  }

  /** @param {Person & {online?: boolean}} who @param {string} [seat] */
  function row(who, seat) {
    const { me } = room;
    const { person } = who;
    const name = personName(who, seat);
    const muted = me?.muted.some((other) => other.person === person);
    const remove = () =>
      askFirst(t("room.remove", { name }), t("room.remove_why"), t("room.remove_yes"), () =>
        room.send("remove", { person }).then(count),
      );
    const claim = () => (dialog.close(), room.send("claim", { seat }));
    const about = { class: "small", "aria-describedby": `person-${person}` };
    const other = person !== me?.person;
    const deeds = [
      seat &&
        claimable(room).includes(seat) &&
        button(t("room.claim.ask"), claim, { ...about, key: "claim" }),
      other &&
        button(
          t(muted ? "room.people.unmute" : "room.people.mute"),
          () => room.send("mute", { person, muted: !muted }),
          about,
        ),
      other &&
        room.hosting &&
        !seat &&
        who.online !== undefined &&
        button(t("room.remove_yes"), remove, about),
    ];
    return h(
      "li",
      { key: person, class: "place person" },
      seat ? token(seat) : icon("eye"),
      h(
        "div",
        { class: "grow" },
        h("b", { id: `person-${person}` }, name),
        who.online === false && h("p", { class: "muted" }, t("room.seat.away")),
      ),
      h("div", { class: "row end" }, deeds),
    );
  }

  const dialog = openDialog(t("room.people.title"), () => {
    const { view, me } = room;
    if (counted !== view.spectators) count();
    const seated = view.order.filter((seat) => view.seats[seat].person);
    const players = seated.map((seat) => /** @type {Person} */ (view.seats[seat]));
    const among = (/** @type {Person[]} */ group, /** @type {Person} */ who) =>
      group.some(({ person }) => person === who.person);
    const crowd = [
      ...spectators,
      ...(me?.muted ?? []).filter((who) => !among(spectators, who)),
    ].filter((who) => !among(players, who));
    return [
      h(
        "ul",
        { class: "plain" },
        players.map((who, index) => row(who, seated[index])),
      ),
      h("h3", null, t("room.people.spectators")),
      crowd.length
        ? h(
            "ul",
            { class: "plain" },
            crowd.map((who) => row(who)),
          )
        : h("p", { class: "muted" }, t("room.people.nobody")),
      room.hosting && h("div", null, accessSwitches(room)),
    ];
  });
}

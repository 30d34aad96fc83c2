// Among strangers, each message can be muted or reported where it stands.

import { h, iconButton, personName, t, toast } from "#platform";
import { withDialogs } from "../on-demand.js";

/** @import { Message, Room } from "../types.js" */

/** @param {Room} room @param {Message} message */
export function safeguards({ session, view, me }, message) {
  const { person, bot, erased } = message;
  if (!view.listed || !me || person === me.person || bot || erased) return undefined;
  const name = personName(message);
  const mute = async () => (await session.send("mute", { person, muted: true })) && toast(t("room.people.muted", { name }));
  const report = () => withDialogs(({ openReport }) => openReport(session, message));
  return h(
    "span",
    { key: "safeguards", class: "safeguards", onclick: (/** @type {Event} */ event) => event.stopPropagation() },
    iconButton("mute", t("room.people.mute_one", { name }), mute),
    iconButton("alert", t("room.people.report_of", { name }), report),
  );
}

// A ready line for the person whom the table waits for, sent through the player's own messenger.

import { button, field, flexRow, gameName, h, openDialog, refreshDialogs, t } from "#platform";
import { copyFrom, invitationUrl } from "../lobby/links.js";

/** @import { Room } from "../types.js" */

/** The seat of another person who must play. @param {Room} room */
export function awaited({ view, humanSeats, ownSeats }) {
  const seat = view.status === "playing" && view.state?.actor;
  return view.you && humanSeats.includes(seat) && !ownSeats.includes(seat) ? seat : undefined;
}

/** @param {Room} room */
export async function nudge(room) {
  const seat = awaited(room);
  if (!seat) return;
  const name = room.nameOf(seat);
  const line = t("days.nudge.line", { name, game: gameName(room.view.game) });
  const text = () => `${line} ${invitationUrl(room)}`;
  const shared = await navigator.share?.({ text: text() }).then(
    () => true,
    (error) => error.name === "AbortError",
  );
  if (shared) return;
  let said = "";
  const copy = async () => {
    said = await copyFrom(/** @type {HTMLTextAreaElement} */ (dialog.querySelector("textarea")));
    refreshDialogs();
  };
  const onfocus = (/** @type {Event} */ event) => field(event).select();
  const link = (/** @type {string} */ start, /** @type {string} */ label) =>
    h("a", { class: "button", href: start + encodeURIComponent(text()) }, label);
  const dialog = openDialog(t("days.nudge.title", { name }), () => [
    h("p", t("days.nudge.why")),
    h("textarea", { class: "nudge", readonly: true, rows: 4, "aria-label": t("chat.message"), onfocus }, text()),
    flexRow(
      "even",
      button(t("days.nudge.copy"), copy, { icon: "copy", class: "primary" }),
      link("sms:?&body=", t("days.nudge.sms")),
      link("mailto:?body=", t("days.nudge.mail")),
    ),
    h("p", { class: "muted", role: "status" }, said),
  ]);
}

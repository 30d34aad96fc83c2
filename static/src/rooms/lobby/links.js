// Links to hand over, and the invitation.

import { button, canShare, copyBox, field, gameName, h, icon, share, t } from "#platform";

/** @import { Link, Room } from "../types.js" */

/** What became of the last copy of each link. @type {Map<string, string>} */
const copies = new Map();

/** Copy what a box holds, and say how it went. @param {HTMLInputElement | HTMLTextAreaElement} box */
export const copyFrom = async (box) =>
  t((await copyBox(box)) ? "room.link.copied" : "room.link.copy_by_hand");

/** @param {{refresh: () => void}} page @param {Event} event */
async function copyLink(page, event) {
  const input = /** @type {HTMLInputElement} */ (
    field(event).closest(".link")?.querySelector("input")
  );
  copies.set(input.value, await copyFrom(input));
  page.refresh();
}

/**
 * @param {{refresh: () => void}} page @param {Link} link @param {string} label
 * @param {string} [message] Shared with it.
 */
export function linkBox(page, link, label, message) {
  const { url, qr } = link.network ?? link;
  const sharing = Boolean(message) && canShare();
  return h(
    "div",
    { key: url, class: "link" },
    h("input", {
      readonly: true,
      value: url,
      "aria-label": label,
      onfocus: (/** @type {Event} */ event) => field(event).select(),
    }),
    h("img", { class: "qr", src: qr, alt: t("room.link.qr"), width: 132, height: 132 }),
    h(
      "div",
      { class: "stack" },
      sharing &&
        button(t("room.link.share"), () => share({ text: message, url }), { icon: "share", class: "primary" }),
      button(t("room.link.copy"), (event) => copyLink(page, event), {
        icon: "copy",
        class: !sharing && "primary",
      }),
      h("p", { class: "muted", role: "status" }, copies.get(url) ?? t("room.link.scan")),
    ),
    link.loopback &&
      h("p", { class: "aside" }, t(link.network ? "room.link.network" : "room.link.loopback")),
  );
}

/** A code lasts an hour from when it was last asked for, so it is asked for again before that. */
const ASK_AGAIN = 20 * 60_000;
/** @type {Link | undefined} */
let invited;
let askedAt = 0;

/** The room's link, fetched when it is first wanted. @param {Room} room */
function invitationOf(room) {
  if (Date.now() - askedAt >= ASK_AGAIN) {
    askedAt = Date.now();
    const again = () => ((askedAt = 0), room.refresh());
    room.session.ask("invitation").then(
      (link) => ((invited = link), room.refresh(), setTimeout(again, ASK_AGAIN)),
      () => setTimeout(again, 3000),
    );
  }
  return invited;
}

/** The address at which others open the room. @param {Room} room */
export function invitationUrl(room) {
  const link = invitationOf(room);
  return (link?.network ?? link)?.url ?? `${location.origin}/r/${room.id}`;
}

/** @param {Room} room */
export function invitation(room) {
  const link = invitationOf(room);
  if (!link) return h("div", { class: "link", "aria-busy": true });
  const message = t("room.link.message", { game: gameName(room.view.game) });
  return [
    linkBox(room, link, t("room.link.label"), message),
    link.code &&
      h(
        "p",
        { key: "code", class: "short-code" },
        h("span", { class: "muted" }, t("room.link.code", { site: new URL(invitationUrl(room)).host })),
        h("b", { translate: "no" }, link.code.toUpperCase().replace(/^.{3}/, "$& ")),
      ),
    h(
      "a",
      { key: "tv", class: "button quiet small", href: `/r/${room.id}/tv`, target: "_blank" },
      icon("eye"),
      t("room.link.screen"),
    ),
  ];
}

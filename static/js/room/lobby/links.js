// Links to hand over, and the invitation.

import { field, h } from "../../dom.js";
import { gameName, t } from "../../texts.js";
import { button } from "../../widgets.js";

/** @import { Room } from "../room.js" */
/**
 * @typedef {{url: string, qr: string, loopback?: boolean, network?: {url: string, qr: string}}}
 *   Link
 */

/** What became of the last copy of each link. @type {Map<string, string>} */
const copies = new Map();

/**
 * Plain HTTP has no clipboard API; the older way, by selection, works there.
 * @param {Room} room
 * @param {Event} event
 */
async function copy(room, event) {
  const input = /** @type {HTMLInputElement} */ (
    field(event).closest(".link")?.querySelector("input")
  );
  const done = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  if (!done) input.select();
  copies.set(
    input.value,
    t(done || document.execCommand("copy") ? "room.link.copied" : "room.link.copy_by_hand"),
  );
  room.refresh();
}

/**
 * @param {Room} room
 * @param {Link} link
 * @param {string} label
 * @param {string} [message] Shared with it.
 */
export function linkBox(room, link, label, message) {
  const { url, qr } = link.network ?? link;
  const share = () => navigator.share({ title: "Tablée", text: message, url }).catch(() => {});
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
      "share" in navigator &&
        message &&
        button(t("room.link.share"), share, { icon: "share", class: "primary" }),
      button(t("room.link.copy"), (event) => copy(room, event), {
        icon: "copy",
        class: !("share" in navigator && message) && "primary",
      }),
      h("p", { class: "muted", role: "status" }, copies.get(url) ?? t("room.link.scan")),
    ),
    link.loopback &&
      h("p", { class: "aside" }, t(link.network ? "room.link.network" : "room.link.loopback")),
  );
}

/** @type {Link | "asked" | undefined} */
let invited;

/** The room's link, fetched the first time that it is shown. @param {Room} room */
export function invitation(room) {
  if (!invited) {
    invited = "asked";
    room.session.ask("invitation").then(
      (link) => ((invited = link), room.refresh()),
      () => setTimeout(() => ((invited = undefined), room.refresh()), 3000),
    );
  }
  if (invited === "asked") return h("div", { class: "link", "aria-busy": true });
  return linkBox(
    room,
    invited,
    t("room.link.label"),
    t("room.link.message", { game: gameName(room.view.game) }),
  );
}

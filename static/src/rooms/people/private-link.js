// The private link, which moves a person to another device.

import {
  button, h, icon, linkButton, openDialog, refreshDialogs, refusalText, t, toast,
} from "#platform";
import { linkBox } from "../lobby/links.js";
import { boundTo, confirm } from "./identity.js";

/** @import { Link, Room, Session } from "../types.js" */

/** @param {Room} room @param {Session} session */
export function openPrivateLink(room, session) {
  /** @type {Link | undefined} */
  let link;
  let problem = "";

  async function make() {
    try {
      [link, problem] = [await session.ask("link", { body: {} }), ""];
    } catch (error) {
      problem = refusalText(error);
    }
    refreshDialogs();
  }

  /** Where cookies are blocked there is no profile, so the seat itself is all there is to keep. */
  async function revoke() {
    dialog.close();
    if (await session.send("revoke")) toast(t("room.device.revoked"));
  }

  const content = () => [
    h("p", t(session.token ? "room.device.why_cookies" : "room.device.why")),
    link
      ? linkBox(room, link, t("room.device.label"))
      : h("div", { class: "link", "aria-busy": !problem }),
    h("p", { key: "problem", class: "problem", role: "alert" }, problem),
    session.token
      ? button(t("room.revoke.title"), () => confirm(session, "revoke", revoke), { icon: "lock" })
      : linkButton("/me#devices", "", icon("lock"), t("room.device.manage")),
  ];
  const dialog = openDialog(t("room.device.title"), content, boundTo(session));
  make();
}

// The way out of a room that is a table of something larger.

import { h, icon, t } from "#platform";

/** @import { Session } from "../types.js" */

/** Where cookies are blocked, the address carries the entrant's credential. @param {Session} session */
export const standingsPath = ({ view, token }) =>
  `/t/${view.tournament?.id}${token ? `#key=${token}` : ""}`;

/** From a tournament's table. @param {Session} session @param {string} look */
export const standingsLink = (session, look) =>
  session.view.tournament &&
  h("a", { class: look, href: standingsPath(session) }, icon("crown"), t("room.standings"));

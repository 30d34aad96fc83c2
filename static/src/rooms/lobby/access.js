// Who may find the room and watch. The host can change this at any time.

import { t, toggle } from "#platform";

/** @param {import("../connection/session.js").Session} host */
export const accessSwitches = (host) => [
  toggle(t("room.option.listed"), Boolean(host.view.listed), (listed) =>
    host.send("configure", { listed }),
  ),
  toggle(t("room.option.closed"), Boolean(host.view.closed), (closed) =>
    host.send("configure", { closed }),
  ),
];

// The host's question before removing someone.

import { answers, h, openDialog, personName, t, toggle } from "#platform";
import { boundTo } from "./identity.js";

/** @import { Person, Session } from "../types.js" */

/** @param {Session} host @param {Person} who @param {() => unknown} [done] */
export function askToRemove(host, who, done) {
  let hide = false;
  const remove = () => host.send("remove", { person: who.person, hide }).then(done);
  openDialog(
    t("room.remove.title", { name: personName(who) }),
    (close) => [
      h("p", t("room.remove.why")),
      toggle(t("room.remove.hide"), hide, (wanted) => (hide = wanted)),
      answers(close, t("room.remove.yes"), remove),
    ],
    boundTo(host, () => host.hosting),
  );
}

// What the server reads in a draft, shown before it is sent. Its writer can drop it.

import { h, icon, iconButton, joined, t } from "#platform";
import { meaningText, promiseText } from "./deal-words.js";

/** @import { Ack } from "#wire.js" */
/** @import { Session } from "../types.js" */

/** Milliseconds without a key before the server is asked. */
const PAUSE = 120;

/** @param {() => void} redraw */
export function createPreview(redraw) {
  /** The latest question, and what was last answered for that person and audience. */
  let asked = { key: "", scope: "" };
  /** @type {Ack | undefined} */
  let found;
  let timer = 0;

  /** @param {Session} session @param {string | undefined} to */
  function follow(session, to) {
    const { draft, view } = session;
    const text = draft.text.trim();
    const wanted = text && to && view.you && view.status === "playing" && view.order.length > 2;
    const scope = `${session.person} ${to}`;
    const key = JSON.stringify([scope, wanted && text, view.offers, view.requests, view.alliances]);
    if (!text) draft.plain = false;
    if (key === asked.key) return;
    if (!wanted || scope !== asked.scope) found = undefined;
    const question = (asked = { key, scope });
    clearTimeout(timer);
    if (!wanted) return;
    timer = setTimeout(async () => {
      const answer = await session.read(text, to);
      if (question !== asked) return;
      found = answer;
      redraw();
    }, PAUSE);
  }

  /** @param {Session} session @param {string | undefined} to */
  return (session, to) => {
    follow(session, to);
    const { meaning, in_full: full, pledge } = (!session.draft.plain && found) || {};
    const text = joined(
      [
        meaning && meaningText(full ?? meaning, session.nameOf),
        pledge && promiseText(session.view.you ?? "", pledge, session.nameOf),
      ],
      " · ",
    );
    const drop = () => {
      session.draft.plain = true;
      redraw();
      document.querySelector(/** @type {"input"} */ (".entry input"))?.focus();
    };
    return h(
      "p",
      { key: "preview", class: "drafted preview", role: "status" },
      text && [
        icon("rings"),
        h("span", { class: "grow" }, t("chat.deal.read", { text })),
        iconButton("close", t("chat.deal.drop"), drop),
      ],
    );
  };
}

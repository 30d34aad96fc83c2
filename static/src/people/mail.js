// The address to which the server may write.

import { api, button, call, h, Refusal, t, toggle } from "#platform";
import { ADDRESS, oneBox, page, settle } from "./parts.js";

/** @param {string} address */
async function giveAddress(address) {
  if ((await api("/me/email", { address })).enough) throw new Refusal("enough_mails");
}

/** @param {import("#wire.js").Account} account */
export function mailSettings({ email, mail }) {
  if (!email) {
    const words = {
      label: t("profile.mail.address"),
      yes: t("profile.mail.send"),
      done: t("profile.mail.asked"),
    };
    return (
      mail && [
        h("p", { key: "mail", class: "muted" }, t("profile.mail.why")),
        oneBox("address", words, ADDRESS, giveAddress),
      ]
    );
  }
  const choose = (/** @type {boolean} */ turns) => {
    email.turns = turns;
    page.refresh();
    settle(call("PATCH", "/me/email", { turns }));
  };
  const remove = () => settle(call("DELETE", "/me/email"));
  return [
    mail && toggle(t("profile.mail.turns"), Boolean(email.turns), choose),
    h(
      "div",
      { key: "email", class: "row" },
      h("b", { class: "grow" }, email.address),
      button(t("profile.mail.forget"), remove, { class: "small" }),
    ),
  ];
}

// The profile's devices, and exporting or erasing all of it.

import { api, call, codeOf } from "../api.js";
import { h } from "../dom.js";
import { forgetAll } from "../memory.js";
import { choosePush } from "../push.js";
import { linkBox } from "../room/lobby/links.js";
import { errorText, t } from "../texts.js";
import { askFirst, button, icon, openDialog, refreshDialogs, toast } from "../widgets.js";
import { card, day, page, settle } from "./parts.js";

/** @import { Account } from "./parts.js" */

async function openLink() {
  const link = await api("/me/link", {}).catch((error) => void toast(errorText(codeOf(error))));
  if (!link) return;
  openDialog(t("profile.link.title"), () => [
    h("p", null, t("profile.link.why")),
    linkBox({ refresh: refreshDialogs }, link, t("profile.link.label")),
  ]).addEventListener("close", page.load);
}

/** @param {Account["devices"][number]} device @param {boolean} last */
function deviceRow({ id, label, seen, current }, last) {
  const name = label || t("profile.device.unknown");
  const signOut = () =>
    askFirst(
      t("profile.device.title", { name }),
      t(last ? "profile.device.why_last" : "profile.device.why"),
      t("profile.device.out"),
      () => settle(call("DELETE", `/me/devices/${id}`), t("profile.device.done")),
    );
  const when = current ? t("profile.device.this") : t("profile.device.seen", { date: day(seen) });
  return h(
    "li",
    { key: id, class: "place" },
    icon("device"),
    h(
      "div",
      { class: "grow", id: `device-${id}` },
      h("b", null, name),
      h("p", { class: "muted" }, when),
    ),
    button(t("profile.device.out"), signOut, { class: "small", "aria-describedby": `device-${id}` }),
  );
}

const signOutOthers = () =>
  askFirst(t("profile.others.title"), t("profile.others.why"), t("profile.device.out"), () =>
    settle(call("DELETE", "/me/devices"), t("profile.others.done")),
  );

/** @param {Account} account */
export const devicesCard = ({ devices, email }) =>
  card(
    "devices",
    t("profile.devices"),
    h(
      "ul",
      { class: "plain" },
      devices.map((device) => deviceRow(device, devices.length < 2 && !email)),
    ),
    button(t("profile.link.title"), openLink, { icon: "share", class: "primary" }),
    button(t("profile.others.title"), signOutOthers, { icon: "lock" }),
  );

async function erase() {
  await call("DELETE", "/me");
  await choosePush(false);
  forgetAll();
}

/** A seat that came by a private link is erased too, but the rest of its profile is not ours. @param {Account} account */
function askToErase({ linked, parted }) {
  const why = [
    t("profile.erase.why"),
    linked && t("profile.erase.linked", { n: linked }),
    parted && t("profile.erase.parted"),
  ];
  const done = t(linked || parted ? "profile.erase.done_here" : "profile.erase.done");
  askFirst(t("profile.erase.title"), why.filter(Boolean).join(" "), t("profile.erase.yes"), () =>
    settle(erase(), done),
  );
}

/** @param {Account} account */
export const dataCard = (account) =>
  card(
    "data",
    t("profile.data"),
    h("p", { class: "muted" }, t("profile.data_why")),
    h(
      "div",
      { class: "row even" },
      h("a", { class: "button", href: "/api/me/export", download: true }, t("profile.export")),
      button(t("profile.erase.title"), () => askToErase(account), { icon: "erase" }),
    ),
  );

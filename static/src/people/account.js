// The profile's devices, and exporting or erasing all of it.

import {
  api, askFirst, button, call, flexRow, forgetAll, h, icon, joined, muted, openDialog, plainList,
  refreshDialogs, t, toastRefusal,
} from "#platform";
import { choosePush } from "#notices/push.js";
import { linkBox } from "#rooms/lobby/links.js";
import { card, day, page, settle } from "./parts.js";

/** @import { Account } from "#wire.js" */

async function openLink() {
  const link = await api("/me/link", {}).catch(toastRefusal);
  if (!link) return;
  openDialog(t("profile.link.title"), () => [
    h("p", t("profile.link.why")),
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
    h("div", { class: "grow", id: `device-${id}` }, h("b", name), muted(when)),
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
    plainList(devices.map((device) => deviceRow(device, devices.length < 2 && !email))),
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
  askFirst(t("profile.erase.title"), joined(why), t("profile.erase.yes"), () =>
    settle(erase(), done),
  );
}

/** @param {Account} account */
export const dataCard = (account) =>
  card(
    "data",
    t("profile.data"),
    muted(t("profile.data_why")),
    flexRow(
      "even",
      h("a", { class: "button", href: "/api/me/export", download: true }, t("profile.export")),
      button(t("profile.erase.title"), () => askToErase(account), { icon: "erase" }),
    ),
  );

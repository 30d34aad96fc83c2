// The ways by which a profile comes to this browser: a link, a mail, or installing the app.

import {
  api, button, call, flexRow, h, muted, openDialog, recall, refreshDialogs, Refusal, refusalText,
  remember, t, toastRefusal, toggle,
} from "#platform";
import { renewPush } from "#notices/push.js";
import { goBack } from "#site/sign-in-link.js";
import { ADDRESS, card, oneBox, page, settle } from "./parts.js";

const installed = () =>
  Reflect.get(navigator, "standalone") === true || matchMedia("(display-mode: standalone)").matches;

/** The page that is about to be added to a home screen. The app will open at its address. */
const installing = () => new URLSearchParams(location.search).has("install") && !installed();

/**
 * A link does nothing until it is tapped, since scanners open them. If the request is lost, the
 * question stays, so the token is not.
 * @param {"adopt" | "confirm"} topic @param {() => Promise<{signed_in?: boolean}>} send
 */
function askToUse(topic, send) {
  let [problem, busy, lost, used] = ["", false, false, false];
  /** @param {() => void} close */
  async function go(close) {
    if (busy) return;
    busy = true;
    try {
      const signedIn = used || (await send()).signed_in;
      used = Boolean(signedIn);
      if (lost) await call("DELETE", "/me/devices");
      close();
      await settle(Promise.resolve(signedIn && renewPush()), t(signedIn ? "profile.adopt.done" : "profile.mail.confirmed"));
      if (signedIn) goBack();
    } catch (error) {
      problem = refusalText(error);
    }
    busy = false;
    refreshDialogs();
  }
  openDialog(t(`profile.${topic}.title`), (close) => [
    h("p", t(`profile.${topic}.why`)),
    topic === "adopt" && Boolean(page.account?.devices.length) && h("p", t("profile.adopt.merge")),
    h("p", { class: "aside" }, t(`profile.${topic}.warning`)),
    topic === "adopt" && toggle(t("profile.adopt.lost"), lost, (on) => (lost = on)),
    h("p", { key: "problem", class: "problem", role: "alert" }, problem),
    flexRow(
      "end",
      button(t("ui.cancel"), close, { autofocus: true }),
      button(t(`profile.${topic}.yes`), () => go(close), { class: "primary" }),
    ),
  ]);
}

/** @param {string} token */
const askToAdopt = (token) =>
  askToUse("adopt", () => api("/me/adopt", { token }).then(() => ({ signed_in: true })));

/** Bring the card that a link names into sight. @param {string} name */
function show(name) {
  const found = document.querySelector(`[data-card=${name}]`);
  found?.scrollIntoView();
  /** @type {HTMLElement | null | undefined} */ (found?.querySelector("input[type=email]") ?? found?.querySelector("input, button"))?.focus();
}

/** Put a link to this profile in the address, which the installed app will open. */
async function carry() {
  if (!page.account?.devices.length) return;
  try {
    history.replaceState(null, "", `#carry=${(await api("/me/link", {})).token}`);
  } catch (error) {
    toastRefusal(error);
  }
}

/** Act on what the address carries, and take it out. */
export function followLink() {
  if (installing()) return void carry();
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [link, carried, confirm] = ["link", "carry", "confirm"].map((name) => fragment.get(name));
  // An installed app opens at the same address every time, and its link is good once.
  const launched = new URLSearchParams(location.search).has("install");
  if (launched && (!carried || recall("carried", false))) return location.replace("/");
  if (launched) remember("carried", true);
  history.replaceState(null, "", location.pathname);
  const token = link ?? carried;
  if (token) askToAdopt(token);
  if (confirm) askToUse("confirm", () => api("/mail/confirm", { token: confirm }));
  if (fragment.has("sign-in")) show("recovery");
  if (fragment.has("devices")) show("devices");
}

export const installCard = () =>
  installing() &&
  card(
    "install",
    t("profile.install.title"),
    h(
      "ol",
      { class: "stack steps" },
      ["share", "open", "notify"].map((step) => h("li", t(`profile.install.${step}`))),
    ),
    muted(t("profile.install.otherwise")),
  );

/** @param {string} text */
async function paste(text) {
  const token = text.match(/#(?:link|carry)=([\w-]+)/)?.[1];
  if (!token) throw new Refusal("not_a_profile_link");
  askToAdopt(token);
}

/** @param {import("#wire.js").Account} account */
export function recoveryCard({ mail, parted }) {
  const pasting = { label: t("profile.recover.link"), yes: t("profile.recover.use") };
  const mailing = {
    label: t("profile.recover.address"),
    yes: t("profile.mail.send"),
    done: t("profile.recover.asked"),
  };
  return card(
    "recovery",
    t("profile.recover.title"),
    parted && h("p", { key: "parted", class: "aside" }, t("profile.recover.parted")),
    mail && oneBox("signin", mailing, ADDRESS, (address) => api("/mail/signin", { address })),
    muted(t("profile.recover.why")),
    oneBox("paste", pasting, { autocomplete: "off", inputmode: "url" }, paste),
    !parted && muted(t("profile.recover.organiser")),
  );
}

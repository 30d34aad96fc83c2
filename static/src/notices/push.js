// This browser's subscription to Web Push, and the switch that tells the truth about it.
// The switch needs the texts of the section `push`.

import { api, call, codeOf, h, prefers, remember, t, toggle } from "#platform";

/** The server holds this browser's subscription, or will as soon as the browser has a profile. */
let subscribed = false;
let [busy, failed] = [false, false];

const changed = () => dispatchEvent(new Event("tablee:settings"));

/** An iPhone or an iPad takes pushes only in an installed app, which this is not. */
const mustInstall = () => Reflect.get(navigator, "standalone") === false;

/** @returns {"insecure" | "install" | "unsupported" | "denied" | "busy" | "on" | "failed" | "off"} */
export function pushState() {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker))
    return mustInstall() ? "install" : "unsupported";
  if (Notification.permission === "denied") return "denied";
  return busy ? "busy" : subscribed ? "on" : failed ? "failed" : "off";
}

async function subscribe() {
  await navigator.serviceWorker.register("/notifier.js");
  const [{ pushManager }, { key }] = await Promise.all([
    navigator.serviceWorker.ready,
    api("/push"),
  ]);
  const text = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
  const applicationServerKey = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  const old = await pushManager.getSubscription();
  const oldKey = new Uint8Array(old?.options.applicationServerKey ?? new ArrayBuffer(0));
  if (oldKey.join() !== applicationServerKey.join()) await old?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  await api("/me/push", subscription.toJSON()).catch((error) => {
    if (codeOf(error) !== "bad_token") throw error;
  });
}

/** Subscriptions expire, so each visit makes this browser's again. It never asks for permission. */
export async function renewPush() {
  if (!prefers("push") || !["on", "off", "failed"].includes(pushState())) return;
  if (Notification.permission !== "granted") return;
  busy = true;
  changed();
  subscribed = await subscribe().then(
    () => true,
    () => false,
  );
  [busy, failed] = [false, !subscribed];
  changed();
}

/** Browsers ask for permission only in answer to a tap. @param {boolean} wanted */
export async function choosePush(wanted) {
  if (wanted) {
    busy = true;
    changed();
    const granted = (await Notification.requestPermission()) === "granted";
    busy = false;
    remember("push", granted);
    remember("notify", granted);
    await renewPush();
  } else {
    remember("push", false);
    remember("notify", false);
    subscribed = failed = false;
    const worker = await navigator.serviceWorker?.getRegistration();
    const subscription = await worker?.pushManager?.getSubscription();
    // Either is enough: the server ends a subscription that its service no longer knows.
    await Promise.allSettled([subscription?.unsubscribe(), call("DELETE", "/me/push")]);
  }
  changed();
}

export const installLink = () =>
  h("a", { key: "install", class: "button small", href: "/me?install" }, t("push.install_how"));

/** The switch, or why there is none. Draw it again at each `tablee:settings` event. */
export function pushSwitch() {
  const state = pushState();
  const pushed = state === "on" || state === "busy";
  const able = isSecureContext && "Notification" in window && Notification.permission !== "denied";
  // Where pushes can't be had, the same switch has an open page notify.
  const byPage = able && !pushed && Notification.permission === "granted" && prefers("notify");
  return [
    able && toggle(t(byPage || state === "unsupported" ? "ui.notify" : "push.switch"), pushed || byPage, choosePush),
    !pushed &&
      state !== "off" &&
      h("p", { key: "why", class: "muted", role: "status" }, t(`push.why.${state}`)),
    state === "install" && installLink(),
  ];
}

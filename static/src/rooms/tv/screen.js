// What all shared screens do: stay awake, stay connected, and show how to come in.

import { api, byId, clockText, codeOf, errorText, h, muted, t } from "#platform";
import { restartText, Socket } from "../connection/socket.js";

/** @import { Link } from "../types.js" */

const RETRY = 10_000;
/** A code lasts an hour from when it was last asked for. */
const RENEWAL = 5 * 60_000;
/** How long after its time a restart is still announced. */
const LATE = 60_000;
const [RESTARTING, NOT_FOUND] = [1012, 4404];

let clockGap = 0;

/** Until a time of the server's. @param {number} deadline */
export const countdown = (deadline) =>
  clockText(Math.max(0, Math.ceil((deadline - Date.now() - clockGap) / 1000)));

/**
 * Follow a room or a tournament without a name. Even a refusal is tried again, since a closed
 * room may open.
 * @param {"rooms" | "tournaments"} kind @param {string} id @param {(message: any) => void} heard
 */
export function follow(kind, id, heard) {
  /** A `lasting` line must leave the game in sight. */
  function say(/** @type {string} */ text, lasting = false) {
    if (byId("line").textContent !== text) byId("line").textContent = text;
    byId("line").classList.toggle("lasting", lasting);
  }
  let restart = 0;
  const listener = {
    hello: () => ({ nameless: true }),
    heard(/** @type {any} */ message) {
      if (message.now) clockGap = message.now - Date.now();
      if (message.type === "restart") restart = message.at;
      if (Date.now() + clockGap < restart + LATE) say(restartText(restart), true);
      else say("");
      heard(message);
    },
    dropped(/** @type {number} */ code) {
      if (code === RESTARTING) restart = 0;
      say(t("tv.reconnecting"));
    },
    async refused(/** @type {number} */ code) {
      setTimeout(() => follow(kind, id, heard), RETRY);
      const why = code !== NOT_FOUND && (await api(`/${kind}/${id}`).then(() => "", codeOf));
      say(why === false ? t("tv.gone") : why && errorText(why));
    },
  };
  new Socket(id, listener, kind);
}

export function stayAwake() {
  const hold = () => navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", hold);
  hold();
}

/** Keep an invitation's code alive. @param {string} path @param {(link: Link) => void} got */
export function keepInviting(path, got) {
  const again = (/** @type {number} */ wait) => setTimeout(() => keepInviting(path, got), wait);
  api(`${path}/invitation`).then(
    (link) => (again(RENEWAL), got(link)),
    () => again(RETRY),
  );
}

/** The QR code, the address and the code. @param {Link} [link] */
export function poster(link) {
  if (!link) return undefined;
  const { url, qr } = link.network ?? link;
  return h(
    "div",
    { class: "poster" },
    h("img", { src: qr, alt: t("tv.qr") }),
    h("p", t("tv.go_to"), " ", h("b", { class: "address" }, new URL(url).host)),
    h("p", t("tv.type"), " ", h("b", { class: "code" }, link.code)),
    link.loopback && !link.network && muted(t("tv.loopback")),
  );
}

/** The same in one line, for latecomers. @param {Link} [link] */
export const byline = (link) =>
  link &&
  h("p", { class: "byline" }, `${new URL((link.network ?? link).url).host}/j/`, h("b", link.code));

/** The board's module is fetched by this release's address, which an upgrade ends. */
export const reloadSoon = () =>
  void setTimeout(() => fetch("/healthz").then(() => location.reload(), reloadSoon), RETRY);

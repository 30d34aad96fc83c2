// The room's menu.

import { h } from "../../dom.js";
import { remember } from "../../memory.js";
import { openSettings } from "../../settings.js";
import { t } from "../../texts.js";
import { askFirst, button, icon, openDialog, toast } from "../../widgets.js";
import { claimable } from "./claims.js";
import { teachingLinks } from "../lobby/door.js";
import { openRename } from "./naming.js";
import { openPeople } from "./list.js";
import { history } from "../play/score.js";
import { invitation, openPrivateLink } from "../lobby/links.js";

/** @import { Child } from "../../dom.js" */
/** @import { GameScreen } from "../play/game-screen.js" */
/** @import { Room } from "../room.js" */

/** @param {Room} room */
async function erase(room) {
  if (!(await room.send("erase"))) return;
  remember("name", "");
  toast(t("room.erase.done"));
}

/** @param {Room} room */
async function leave(room) {
  const alone = room.ownSeats.length < 2;
  if ((await room.send("leave")) && alone) location.assign("/");
}

/** @param {Room} room */
const seal = ({ view }) => [
  h("p", null, t("room.seal.why")),
  h("p", { class: "seal" }, view.fair.commitment),
  h("a", { href: `/rules/${view.game}#fair`, target: "_blank" }, t("room.seal.how")),
];

/** @param {Room} room @param {GameScreen} play */
export function openMenu(room, play) {
  openDialog(t("room.menu.title"), (close) => {
    const { view } = room;
    const playing = view.status === "playing" && view.you;
    const item = (
      /** @type {string} */ name,
      /** @type {string} */ label,
      /** @type {() => unknown} */ act,
    ) => button(label, () => (close(), act()), { icon: name, class: "quiet", key: label });
    const page = (
      /** @type {string} */ name,
      /** @type {string} */ label,
      /** @type {() => Child} */ content,
    ) => item(name, label, () => openDialog(label, content));
    /** @param {string} name @param {string} topic @param {() => unknown} act */
    const grave = (name, topic, act, why = t(`room.${topic}.why`)) =>
      item(name, t(`room.${topic}.title`), () =>
        askFirst(t(`room.${topic}.title`), why, t(`room.${topic}.yes`), act),
      );
    const others =
      view.status === "waiting" ? [] : room.ownSeats.filter((seat) => seat !== view.you);
    return [
      h(
        "div",
        { class: "menu" },
        others.map((seat) =>
          item("device", t("room.menu.play_as", { name: room.nameOf(seat) }), () =>
            room.playAs(seat),
          ),
        ),
        page("share", t("room.menu.invite"), () => invitation(room)),
        claimable(room).length > 0 && item("undo", t("room.claim.menu"), () => openPeople(room)),
        item("people", t("room.people.title"), () => openPeople(room)),
        view.games && page("crown", t("room.score.title"), () => history(room)),
        play.reading() &&
          page("list", t("room.menu.position"), () =>
            h(
              "ul",
              { class: "plain stack", tabindex: 0 },
              play.reading()?.map((line) => h("li", null, line)),
            ),
          ),
        page("lock", t("room.seal.title"), () => seal(room)),
        teachingLinks(view.game, "button quiet"),
      ),
      h(
        "div",
        { class: "menu" },
        item("sliders", t("ui.settings"), openSettings),
        item("device", t("room.device.title"), () => openPrivateLink(room)),
        !playing && item("pencil", t("room.rename"), () => openRename(room)),
        h("a", { class: "button quiet", href: "/" }, icon("home"), t("ui.home")),
      ),
      h(
        "div",
        { class: "menu" },
        view.status === "waiting" &&
          view.you &&
          item("eye", t("room.menu.stand"), () => room.send("stand")),
        playing &&
          grave(
            "flag",
            "resign",
            () => room.send("resign"),
            t(view.order.length > 2 ? "room.resign.why_bot" : "room.resign.why"),
          ),
        !playing && grave("exit", "leave", () => leave(room)),
        grave("erase", "erase", () => erase(room)),
      ),
    ];
  });
}

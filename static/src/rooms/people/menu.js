// The room's menu.

import {
  button, h, hasText, icon, linkButton, openDialog, recall, remember, t, toast, toggle,
} from "#platform";
import { openSettings } from "#site/start.js";
import { canPause, openControls } from "../hosting/controls.js";
import { teachingLinks } from "../lobby/door.js";
import { openRules } from "../lobby/house-rules.js";
import { invitation } from "../lobby/links.js";
import { canFace, chooseFacing, faceToFace } from "../play/facing.js";
import { choosePlacing, placesFor } from "../play/placing.js";
import { history } from "../play/score.js";
import { standingsLink } from "../play/standings-link.js";
import { hasLeisure, openMoreTime } from "../slow/more-time.js";
import { awaited, nudge } from "../slow/nudge.js";
import { deserted } from "./claims.js";
import { boundTo, confirm, forHolder } from "./identity.js";
import { openPeople } from "./list.js";
import { openRename } from "./naming.js";
import { openPrivateLink } from "./private-link.js";

/** @import { Child, GameScreen, Props, Room, Session } from "../types.js" */

/** @param {Session} session */
const playing = ({ view }) => view.status === "playing" && view.you;

/** @param {Session} session */
const idle = (session) => !playing(session);

/** @param {Session} session */
const canTakeBack = ({ view }) => view.take_back !== undefined && !view.held;

/** @param {Session} session */
const takeBack = (session) => session.send("take_back", { to: session.view.take_back ?? 0 });

/** @param {Session} session */
function resign(session) {
  const { order, seats, you } = session.view;
  const alone = order.every((seat) => seat === you || seats[seat].bot);
  const why = t(`room.resign.${order.length < 3 ? "why" : alone ? "why_alone" : "why_bot"}`);
  confirm(session, "resign", () => session.send("resign"), { why });
}

/** @param {Session} session */
const erase = (session) =>
  confirm(session, "erase", async () => {
    const own = session.me?.name === recall("name", ""); // Or else a guest's, on this device.
    if (!(await session.send("erase"))) return;
    if (own) remember("name", "");
    toast(t("room.erase.done"));
  });

/** @param {Room} room @param {Session} session */
const leave = (room, session) =>
  confirm(session, "leave", async () => {
    const alone = room.people.length < 2;
    if ((await session.send("leave")) && alone) location.assign("/");
  });

/** @param {Session} session */
function openAutoplay(session) {
  function content() {
    const asked = session.waiting.filter((each) => each.type === "autoplay");
    const { roll = false, place } = Object.assign({ ...session.view.autoplay, place: placesFor(session) }, ...asked);
    const placing = `days.auto.place.${session.view.game}`;
    return [
      h("p", t("days.auto.why")),
      h(
        "div",
        toggle(t("days.auto.roll"), roll, (on) => session.send("autoplay", { roll: on })),
        hasText(placing) &&
          toggle(t(placing), place, (on) => choosePlacing(session, on)),
      ),
    ];
  }
  openDialog(t("days.auto.title"), content, boundTo(session));
}

/** @param {Room} room */
const seal = ({ view }) => [
  h("p", t("room.seal.why")),
  h("p", { class: "seal" }, view.fair.commitment),
  h("a", { href: `/rules/${view.game}#fair`, target: "_blank" }, t("room.seal.how")),
];

/**
 * The makers of a menu's entries, each of which closes it.
 * @param {Room} room @param {() => void} close
 */
function entries(room, close) {
  /** @param {string} name @param {string} label @param {() => unknown} act @param {Props} [props] */
  const item = (name, label, act, props) =>
    button(label, () => (close(), act()), { icon: name, class: "quiet", key: label, ...props });
  /** @param {string} name @param {string} label @param {() => Child} content */
  const page = (name, label, content) => item(name, label, () => openDialog(label, content));
  /**
   * Something that one person does, if anyone on this device can.
   * @param {string} name @param {string} label @param {(session: Session) => unknown} act
   * @param {(session: Session) => unknown} [able]
   */
  const personal = (name, label, act, able = () => true) =>
    room.people.some(able) && item(name, label, () => forHolder(room, label, act, able));
  return { item, page, personal };
}

/** @typedef {(room: Room, makers: ReturnType<typeof entries>) => Child[]} Group */

/** @type {Group} */
const help = (room, { item, page, personal }) => [
  item("info", t("room.rules.title"), () => openRules(room)),
  teachingLinks(room.view.game, "button quiet"),
  page("lock", t("room.seal.title"), () => seal(room)),
  personal("alert", t("ui.report"), ({ me }) =>
    location.assign(`/r/${room.id}/report?person=${me?.person}`),
  ),
];

/** @type {Group} */
const preferences = (room, { item, personal }) => [
  item("sliders", t("ui.settings"), openSettings),
  personal("robot", t("days.auto.title"), openAutoplay, (session) => session.view.you),
  personal("device", t("room.device.title"), (session) => openPrivateLink(room, session)),
  !room.view.tournament && personal("pencil", t("room.rename"), openRename, idle),
  linkButton("/me", "quiet", icon("person"), t("ui.profile")),
  personal("erase", t("room.erase.title"), erase),
];

/** @param {Child[]} children */
const block = (...children) => h("div", { class: "menu" }, ...children);

/**
 * What bears on the game in hand comes first. The rest is in two groups, each a menu of its own.
 * @param {Room} room @param {GameScreen} play
 * @param {Group} [left] The group that has just been left, whose entry gets the focus.
 */
export function openMenu(room, play, left) {
  const binding = { lasts: () => Boolean(room.me) };

  /** @param {string} title @param {Group} group */
  function openGroup(title, group) {
    /** @param {() => void} close */
    function content(close) {
      const makers = entries(room, close);
      const back = () => openMenu(room, play, group);
      return [block(...group(room, makers)), block(makers.item("back", t("room.menu.back"), back))];
    }
    openDialog(title, content, binding);
  }

  /** @param {() => void} close */
  function content(close) {
    const { view } = room;
    const { item, page, personal } = entries(room, close);
    /** @param {string} name @param {string} label @param {Group} group */
    const more = (name, label, group) =>
      item(name, label, () => openGroup(label, group), {
        class: "quiet more",
        "aria-haspopup": "dialog",
        autofocus: group === left,
      });
    const others =
      view.status === "waiting"
        ? []
        : room.people.filter((other) => other !== room.session && other.view.you);
    return [
      view.title && h("p", { key: "title", class: "whose" }, view.title),
      block(
        personal("undo", t("hosting.take_back"), takeBack, canTakeBack),
        personal("clock", t("hosting.pause"), (host) => host.send("hold", { held: true }), canPause),
        personal("chat", t("room.hosting"), openControls, ({ ruling }) => ruling),
        standingsLink(room.session, "button quiet"),
        others.map((other) =>
          item("device", t("room.menu.play_as", other), () => room.turnTo(other)),
        ),
        canFace(room) &&
          item("device", t(faceToFace(room) ? "room.menu.side_by_side" : "room.menu.face_to_face"), () =>
            chooseFacing(room, !faceToFace(room)),
          ),
        !view.tournament && page("share", t("room.menu.invite"), () => invitation(room)),
        personal("away", t("days.time.title"), openMoreTime, hasLeisure),
        awaited(room) && item("send", t("days.nudge"), () => nudge(room)),
        personal(
          "undo",
          t("room.claim.menu"),
          openPeople,
          (session) => deserted(session.view).length,
        ),
        personal("people", t("room.people.title"), openPeople),
        view.games && page("crown", t("room.score.title"), () => history(room)),
        play.reading() &&
          page("list", t("room.menu.position"), () =>
            h(
              "ul",
              { class: "plain stack", tabindex: 0 },
              play.reading()?.map((line) => h("li", line)),
            ),
          ),
      ),
      block(
        more("book", t("room.menu.help"), help),
        more("sliders", t("room.menu.preferences"), preferences),
      ),
      block(
        linkButton("/", "quiet", icon("home"), t("ui.home")),
        view.status === "waiting" &&
          personal(
            "eye",
            t("room.menu.stand"),
            (session) => session.send("stand"),
            (session) => session.view.you,
          ),
        personal("flag", t("room.resign.title"), resign, playing),
        !view.tournament &&
          personal("exit", t("room.leave.title"), (session) => leave(room, session), idle),
      ),
    ];
  }

  openDialog(t("room.menu.title"), content, binding);
}

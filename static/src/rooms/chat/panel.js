// The panel of the chat and the moves. It is always there on a wide screen, and docked under the tray
// from a game's start. Elsewhere it opens.

import {
  announce, button, byId, clearToast, h, icon, iconButton, morph, recall, remember, t, toast,
} from "#platform";
import { sound } from "#platform/sound.js";
import { signInLink } from "#site/sign-in-link.js";
import { keepInTab, tabState } from "../connection/tab-state.js";
import { faceToFace } from "../play/facing.js";
import { alliances } from "./alliances.js";
import { createComposer } from "./composer.js";
import { createFeed } from "./feed.js";
import { summary, unsentItem } from "./messages.js";
import { inThread, threadItems, threadSeat } from "./thread.js";

/** @import { Child, Message, MoveLog, News, Offers, Pointing, Room } from "../types.js" */

/** In place of the box to write in, for someone who watches with no name. @param {Room} room */
const waysIn = (room) =>
  h(
    "div",
    { key: "ways-in", class: "row ways-in" },
    button(t("room.door.chat"), () => room.introduce(true), { key: "introduce", class: "small", icon: "chat" }),
    signInLink(),
  );

/**
 * @param {Room} room @param {MoveLog} moves @param {Offers} offers @param {Pointing} pointing
 * @param {() => void} keepDrafts
 */
export function createPanel(room, moves, offers, pointing, keepDrafts) {
  const broad = matchMedia("(min-width: 72rem) and (min-height: 34rem)");
  const wide = () => broad.matches && !faceToFace(room);
  const narrow = matchMedia("(max-width: 34.99rem)");
  const [messages, log] = [createFeed(byId("messages"), "chat"), createFeed(byId("log"), "log")];
  const composer = createComposer(room, pointing, messages.pin, keepDrafts);
  let [tab, open] = ["chat", false];
  /** What the lists were last drawn from. @type {unknown[]} */
  let drawn = [];

  const readKey = () => `read.${room.id}.${room.me?.person}`;

  function badge() {
    const read = recall(readKey(), 0);
    const n = room.session.chat.filter(
      (each) => each.seq > read && each.person !== room.me?.person && !(threadSeat(room) && inThread(room, each)),
    ).length;
    return (
      n > 0 &&
      h("span", { class: "badge" }, n, h("span", { class: "unseen" }, " ", t("chat.unread", { n })))
    );
  }

  /** @param {boolean} opening */
  function show(opening) {
    open = opening;
    tab = "chat";
    if (!open) room.cover();
    clearToast();
    room.refresh();
    document.getElementById(open ? "tab-chat" : "open-chat")?.focus();
  }

  /** The open panel is an entry in the tab's history, so that Back closes it. @param {boolean} opening */
  function setOpen(opening) {
    if (opening && !tabState().chat) history.pushState({ ...tabState(), chat: true }, "");
    else if (!opening && open) history.back();
    show(opening);
  }

  if (tabState().chat) keepInTab({ chat: false });
  addEventListener("popstate", () => open !== Boolean(tabState().chat) && show(!open));
  // Above the open chat, a phone's board is too small to play on, so a tap gives it its size back.
  byId("surface").addEventListener("click", () => {
    if (open && docked() && narrow.matches && !pointing.asked()) setOpen(false);
  });
  broad.addEventListener("change", room.refresh);
  byId("side").addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && open && !wide() && setOpen(false),
  );

  /** @param {string} name @param {Child} label */
  const tabButton = (name, label) =>
    button(label, () => ((tab = name), room.refresh()), {
      id: `tab-${name}`,
      key: name,
      class: "quiet tab",
      "aria-pressed": tab === name,
    });

  function hide() {
    room.cover();
    room.refresh();
    announce(t("ui.hidden_private"));
    byId("tools").querySelector(/** @type {"button"} */ ("[data-key=menu]"))?.focus();
  }

  const docked = () => room.inside && room.view.status !== "waiting" && !wide() && (open || !faceToFace(room));
  /** On a shared device, the dock is public: it shows no secret, and nobody writes there. */
  const whole = () => open || wide() || (docked() && !room.session.shared);

  return {
    /** The chat is in sight. */
    reading: () => whole() && tab === "chat",

    /** Open the thread with a player, or leave it. @param {string} person */
    toggleThread(person) {
      if (!whole()) setOpen(true);
      if (!room.curtained) composer.replyTo(room.session.draft.audience === person ? "table" : person, false);
    },
    /** The bar's buttons: on a shared device, the one that hides its holder's secrets too. */
    opener: () => [
      room.uncovered &&
        iconButton("lock", t("ui.hide_private", room.session), hide, {
          key: "hide",
          class: "round lifted",
        }),
      button(
        [icon("chat"), h("span", { class: "unseen" }, t("chat.title")), badge()],
        () => setOpen(!open),
        {
          key: "chat",
          id: "open-chat",
          class: "quiet round",
          "aria-expanded": open,
          "aria-controls": "side",
        },
      ),
    ],

    /** @param {News} news */
    update({ message }) {
      const { me, view, session, curtained } = room;
      const { chat } = session;
      const secrets = whole() && !curtained;
      const secret = (/** @type {Message} */ each) => !secrets && each.recipient;
      const unsent = (session.socket.live || !secrets ? [] : session.waiting).flatMap(
        (command) => (command.type === "chat" && command.text) || [],
      );
      const visible = room.inside && (whole() || docked());
      document.body.classList.toggle("docked", docked());
      document.body.classList.toggle("talking", visible && open && !wide());
      document.body.classList.toggle("hushed", tab === "chat" && !chat.length);
      byId("side").hidden = !visible;
      byId("chat").hidden = tab !== "chat";
      byId("log").hidden = tab !== "moves";
      const [reading, last] = [visible && tab === "chat", chat.at(-1)?.seq ?? 0];
      const read = recall(readKey(), 0);
      const withheld = chat.some((each) => each.seq > read && (secret(each) || !inThread(room, each)));
      if (reading && !document.hidden && !withheld && last > read) remember(readKey(), last);
      if (me && message && message.person !== me.person) {
        sound("chat");
        const inSight = reading || (message.line === "offer" && offers.received().length === 1);
        if (session.shared && message.recipient && (curtained || !(inSight && (secrets || message.line))))
          toast(t("chat.private_for", session));
        else if (!inSight || (message.announcement && docked()))
          toast(summary(message, pointing));
        else if (secrets && !inThread(room, message)) announce(summary(message, pointing));
      }
      // What is out of sight is not drawn again, so nobody's secrets may stay there.
      if (session.shared && !reading) morph(/** @type {Element} */ (byId("messages").firstElementChild));
      if (session.shared && !whole()) {
        morph(byId("alliances"));
        if (!visible) morph(byId("composer"));
        if (!visible) drawn = [];
      }
      if (!visible) return;
      const crowd = t("room.spectators", { n: view.spectators });
      morph(
        byId("tabs"),
        tabButton("chat", [t("chat.title"), badge()]),
        tabButton("moves", t("room.moves.title")),
        view.spectators > 0 &&
          h(
            "span",
            { key: "crowd", class: "muted crowd", role: "img", "aria-label": crowd, title: crowd },
            icon("eye"),
            " ",
            view.spectators,
          ),
        !wide() && iconButton("close", t("ui.close"), () => setOpen(false), { key: "close" }),
      );
      if (!me) morph(byId("composer"), waysIn(room));
      else if (whole()) {
        morph(byId("alliances"), alliances(room));
        composer.update();
      } else morph(byId("composer"), button(t("chat.write"), () => setOpen(true), { class: "quiet small write", icon: "chat" }));
      const sources = [
        tab,
        reading ? chat : session.log,
        view.seats,
        view.listed,
        unsent.length,
        secrets,
        session,
        session.draft.audience,
        threadSeat(room),
        JSON.stringify([view.promises, view.requests, view.round, view.status, view.games?.at(-1)?.revealed]),
        session.earlier.chat,
        offers.summary(),
        pointing.shown(),
      ];
      if (sources.every((source, index) => source === drawn[index])) return;
      drawn = sources;
      if (!reading) return log.show(session, moves.items());
      const shown = chat.filter((each) => !secret(each) && (!secrets || inThread(room, each)));
      const items = [...threadItems(room, shown, offers, pointing, composer.replyTo, secrets), ...unsent.map(unsentItem)];
      const other = secrets && threadSeat(room);
      const all = () => composer.replyTo("table", false);
      if (other && shown.length < chat.length)
        items.unshift(h("li", { key: "all", class: "all-lines" }, button([t("chat.show_all"), badge()], all, { class: "small" })));
      const empty = other ? t("chat.empty_thread", { name: room.nameOf(other) }) : t("chat.empty");
      messages.show(session, items.length ? items : h("li", { class: "muted centred" }, empty));
    },
  };
}

/** @typedef {ReturnType<typeof createPanel>} Panel */

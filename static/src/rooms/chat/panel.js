// The panel of the chat and the moves. On a wide screen it is always there; elsewhere it opens.

import {
  announce, button, byId, clearToast, h, icon, iconButton, morph, recall, remember, t, toast,
} from "#platform";
import { sound } from "#platform/sound.js";
import { keepInTab, tabState } from "../connection/tab-state.js";
import { alliances } from "./alliances.js";
import { createComposer } from "./composer.js";
import { createFeed } from "./feed.js";
import { messageItem, summary, unsentItem } from "./messages.js";

/** @import { Child, Message, MoveLog, News, Offers, Pointing, Room } from "../types.js" */

/**
 * @param {Room} room @param {MoveLog} moves @param {Offers} offers @param {Pointing} pointing
 * @param {() => void} keepDrafts
 */
export function createPanel(room, moves, offers, pointing, keepDrafts) {
  const wide = matchMedia("(min-width: 72rem) and (min-height: 34rem)");
  const [messages, log] = [createFeed(byId("messages"), "chat"), createFeed(byId("log"), "log")];
  const composer = createComposer(room, pointing, messages.pin, keepDrafts);
  let [tab, open] = ["chat", false];
  /** What the lists were last drawn from. @type {unknown[]} */
  let drawn = [];

  const readKey = () => `read.${room.id}.${room.me?.person}`;

  function badge() {
    const read = recall(readKey(), 0);
    const n = room.session.chat.filter(
      ({ seq, person }) => seq > read && person !== room.me?.person,
    ).length;
    return (
      n > 0 &&
      h("span", { class: "badge" }, n, h("span", { class: "unseen" }, " ", t("chat.unread", { n })))
    );
  }

  /** @param {boolean} opening */
  function show(opening) {
    open = opening;
    if (open) tab = "chat";
    else room.cover();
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
  wide.addEventListener("change", room.refresh);
  byId("side").addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && open && !wide.matches && setOpen(false),
  );

  /** @param {string} name @param {Child} label */
  const tabButton = (name, label) =>
    button(label, () => ((tab = name), room.refresh()), {
      id: `tab-${name}`,
      key: name,
      class: "quiet tab",
      "aria-pressed": tab === name,
    });

  /** The messages. An offer that stands is a card, in place of the line that made it. @param {Message[]} chat */
  function talk(chat) {
    const cards = new Map(
      offers.standing().map((offer) => {
        const made = chat.filter(
          ({ line, seat, to }) => line === "offer" && seat === offer.from && to === offer.to,
        );
        return [made.at(-1) ?? offer, offers.card(offer, "li")];
      }),
    );
    const items = chat.map(
      (each) => cards.get(each) ?? messageItem(room, each, pointing, composer.replyTo),
    );
    return [...new Set([...items, ...cards.values()])];
  }

  function hide() {
    room.cover();
    room.refresh();
    announce(t("ui.hidden_private"));
    byId("tools").querySelector(/** @type {"button"} */ ("[data-key=menu]"))?.focus();
  }

  /** The panel covers the tray, so on the viewer's turn it offers the way back. */
  function closer() {
    const close = () => setOpen(false);
    return room.view.legal.length
      ? button(t("chat.play"), close, { key: "close", class: "small primary" })
      : iconButton("close", t("ui.close"), close, { key: "close" });
  }

  return {
    /** The chat is in sight. */
    reading: () => (open || wide.matches) && tab === "chat",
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
      const secret = (/** @type {Message} */ each) => curtained && each.recipient;
      const unsent = (session.socket.live || curtained ? [] : session.waiting).flatMap(
        (command) => (command.type === "chat" && command.text) || [],
      );
      const visible = Boolean(me) && (open || wide.matches);
      document.body.classList.toggle("talking", visible && !wide.matches);
      document.body.classList.toggle("hushed", tab === "chat" && !chat.length);
      byId("side").hidden = !visible;
      byId("chat").hidden = tab !== "chat";
      byId("log").hidden = tab !== "moves";
      const [reading, last] = [visible && tab === "chat", chat.at(-1)?.seq ?? 0];
      const read = recall(readKey(), 0);
      const withheld = chat.some((each) => each.seq > read && secret(each));
      if (reading && !document.hidden && !withheld && last > read) remember(readKey(), last);
      if (me && message && message.person !== me.person) {
        sound("chat");
        const inSight = reading || (message.line === "offer" && offers.received().length === 1);
        if (secret(message) || (room.uncovered && message.recipient && !inSight))
          toast(t("chat.private_for", session));
        else if (!inSight) toast(summary(message, pointing));
      }
      // What is out of sight is not drawn again, so nobody's secrets may stay there.
      if (session.shared && !reading) morph(/** @type {Element} */ (byId("messages").firstElementChild));
      if (session.shared && !visible) {
        for (const part of ["alliances", "composer"]) morph(byId(part));
        drawn = [];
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
        !wide.matches && closer(),
      );
      morph(byId("alliances"), alliances(room));
      composer.update();
      const sources = [
        tab,
        reading ? chat : session.log,
        view.seats,
        unsent.length,
        curtained,
        session,
        session.earlier.chat,
        offers.summary(),
        pointing.shown(),
      ];
      if (sources.every((source, index) => source === drawn[index])) return;
      drawn = sources;
      if (!reading) log.show(session, moves.items());
      else if (chat.length || unsent.length || offers.standing().length)
        messages.show(session, [
          talk(chat.filter((each) => !secret(each))),
          unsent.map(unsentItem),
        ]);
      else messages.show(session, h("li", { class: "muted centred" }, t("chat.empty")));
    },
  };
}

/** @typedef {ReturnType<typeof createPanel>} Panel */

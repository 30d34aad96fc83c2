// The waiting room: the invitation, the seats, and what the host decides.

import { byId, h } from "../../dom.js";
import { duration, gameName, listOf, seatName, t } from "../../texts.js";
import {
  askFirst,
  button,
  icon,
  iconButton,
  openDialog,
  picker,
  toggle,
  token,
} from "../../widgets.js";
import { teachingLinks } from "./door.js";
import { openRename, openSecondPlayer } from "../people/naming.js";
import { history } from "../play/score.js";
import { invitation } from "./links.js";

/** @import { Room } from "../room.js" */

const LEVELS = ["easy", "medium", "hard"];
const CLOCKS = [5, 15, 30, 60, 120, 300, 900, 3600, 86400, 259200, 604800];

/** @param {Room} room @param {string} seat */
function openSeat(room, seat) {
  openDialog(t("room.lobby.fill_title", { colour: seatName(seat) }), (close) => {
    const choice = (
      /** @type {string} */ label,
      /** @type {string} */ name,
      /** @type {() => unknown} */ act,
    ) => button(label, () => (close(), act()), { icon: name, class: "quiet", key: label });
    return h(
      "div",
      { class: "menu" },
      room.hosting &&
        LEVELS.map((level) =>
          choice(t(`ui.bot.${level}`), "robot", () => room.send("bot", { seat, level })),
        ),
      choice(t("room.lobby.second_player"), "device", () => openSecondPlayer(room, seat)),
      choice(t("room.lobby.move_here"), "play", () => room.send("sit", { seat })),
    );
  });
}

/** @param {Room} room @param {string} seat */
function seatRow(room, seat) {
  const { view } = room;
  const holder = view.seats[seat];
  const name = room.nameOf(seat);
  const own = room.ownSeats.includes(seat);
  const facts = [
    !holder.bot && seatName(seat),
    own && t(room.ownSeats.length > 1 ? "room.seat.here" : "room.seat.you"),
    seat === view.host && t("room.seat.host"),
    holder.bot && t(`ui.level.${holder.bot}`),
    holder.online === false && t("room.seat.away"),
    holder.person && !holder.ready && t("room.seat.not_ready"),
  ];
  const remove = () => room.send("remove", { person: holder.person });
  const askToRemove = () =>
    askFirst(t("room.remove", { name }), t("room.remove_why"), t("room.remove_yes"), remove);
  const described = { "aria-describedby": `seat-${seat}`, class: "small" };
  return h(
    "li",
    { key: seat, class: ["place", !holder.person && "free"], "data-seat": seat },
    token(seat),
    h(
      "div",
      { class: "grow" },
      h("b", null, holder.person ? name : t("room.seat.free")),
      h("p", { class: "muted", id: `seat-${seat}` }, facts.filter(Boolean).join(" · ")),
    ),
    !holder.person &&
      view.you &&
      button(t(room.hosting ? "room.lobby.fill" : "room.lobby.take"), () => openSeat(room, seat), {
        ...described,
        icon: room.hosting ? "robot" : undefined,
      }),
    !holder.person &&
      !view.you &&
      button(t("room.take_seat"), () => room.send("sit", { seat }), {
        ...described,
        class: "small primary",
      }),
    own && iconButton("pencil", t("room.rename"), () => openRename(room, seat), { key: "rename" }),
    holder.person &&
      room.hosting &&
      seat !== view.you &&
      iconButton("close", t("room.remove", { name }), holder.bot ? remove : askToRemove, {
        key: "remove",
      }),
  );
}

/** Who may find the room and watch. The host can change this at any time. @param {Room} room */
export const accessSwitches = (room) => [
  toggle(t("room.option.listed"), Boolean(room.view.listed), (listed) =>
    room.send("configure", { listed }),
  ),
  toggle(t("room.option.closed"), Boolean(room.view.closed), (closed) =>
    room.send("configure", { closed }),
  ),
];

/** What a guest must know before the game starts. @param {Room} room */
function terms({ view, hosting }) {
  const time = view.clock && duration(view.clock.seconds);
  /** @type {[string, string | false | undefined][]} */
  const facts = [
    ["eye", !view.you && t("room.lobby.watching")],
    ["clock", !hosting && time && t("room.option.clock_is", { time })],
    ["bulb", !hosting && view.hints && t("room.option.hints_on")],
  ];
  return facts.map(
    ([sign, text]) => text && h("p", { key: sign, class: "aside" }, icon(sign), " ", text),
  );
}

/** @param {Room} room */
function options(room) {
  const { view } = room;
  const seconds = view.clock?.seconds ?? 0;
  const clockName = (/** @type {number} */ time) =>
    time ? duration(time) : t("room.option.no_clock");
  // A person who plays alone always has hints.
  const alone = room.humanSeats.length < 2;
  const times = [...new Set([0, ...CLOCKS, seconds])].sort((a, b) => a - b);
  return h(
    "section",
    { key: "options", class: "card" },
    h("h2", null, t("room.lobby.options")),
    picker(
      t("room.option.clock"),
      times.map((time) => [`${time}`, clockName(time)]),
      `${seconds}`,
      (time) => room.send("configure", { clock: Number(time) }),
    ),
    !alone &&
      toggle(t("room.option.hints"), Boolean(view.hints), (hints) =>
        room.send("configure", { hints }),
      ),
    accessSwitches(room),
  );
}

function showStart() {
  const start = byId("page").querySelector("[data-key=start]");
  if (!(start instanceof HTMLElement)) return;
  start.scrollIntoView({ block: "nearest" });
  if (document.activeElement === document.body) start.focus();
}

/** @param {Room} room */
export function createWaitingRoom(room) {
  let first = "";
  let wasInviting = false;

  /** What stands between this viewer and the game. @param {string[]} free */
  function launch(free) {
    const { view } = room;
    const unready = view.order.filter((seat) => view.seats[seat].person && !view.seats[seat].ready);
    const mine = unready.filter((seat) => room.ownSeats.includes(seat));
    if (!view.order.includes(first)) first = "";
    const starters = view.order.map(
      (seat) => /** @type {[string, string]} */ ([seat, room.nameOf(seat)]),
    );
    const names = listOf(unready.map(room.nameOf));
    const wait = [
      free.length && t("room.lobby.missing", { n: free.length }),
      mine.length && t("room.lobby.your_answer"),
      unready.length && t("room.lobby.unready", { names, n: unready.length }),
      !room.hosting && view.host && t("room.lobby.host_starts", { name: room.nameOf(view.host) }),
    ].find(Boolean);
    const start = () =>
      room.waiting || room.send("start", { first: (!view.custom && first) || undefined });
    return [
      room.hosting &&
        !view.custom &&
        !free.length && [
          picker(
            t("room.lobby.first"),
            [["", t("room.lobby.lots")], ...starters],
            first,
            (seat) => (first = seat),
          ),
          h("p", { key: "tradition", class: "muted" }, t(`${view.game}.first`)),
        ],
      mine.length > 0 &&
        button(t("room.lobby.ready"), () => mine.forEach((seat) => room.send("ready", {}, seat)), {
          key: "ready",
          class: "primary large",
        }),
      room.hosting &&
        button(t("room.lobby.start"), start, {
          key: "start",
          class: "primary large",
          icon: "play",
          disabled: Boolean(wait),
        }),
      h("p", { key: "wait", class: "muted centred", role: "status" }, wait),
    ];
  }

  return () => {
    const { view } = room;
    const free = view.order.filter((seat) => !view.seats[seat].person);
    // While the host has seats to fill, the link comes first; then the button that starts.
    const inviting = room.hosting && free.length > 0;
    if (wasInviting && !inviting) queueMicrotask(showStart);
    wasInviting = inviting;
    const proposal =
      view.number > 1 &&
      view.host &&
      t("room.lobby.proposal", { name: room.nameOf(view.host), n: view.number });
    const invite = h(
      "section",
      { key: "invite", class: "card stack" },
      h("h2", null, t(free.length ? "room.lobby.invite" : "room.lobby.invite_spectators")),
      invitation(room),
    );
    const seats = h(
      "section",
      { class: "card stack" },
      h("h2", null, t("room.lobby.seats")),
      h(
        "ul",
        { class: "plain" },
        view.order.map((seat) => seatRow(room, seat)),
      ),
      h("div", { key: "terms", class: "terms" }, terms(room)),
      launch(free),
      view.spectators > 0 &&
        h(
          "p",
          { key: "crowd", class: "muted centred" },
          icon("eye"),
          " ",
          t("room.spectators", { n: view.spectators }),
        ),
    );
    const score =
      view.games &&
      h(
        "section",
        { key: "score", class: "card stack" },
        h("h2", null, t("room.score.title")),
        history(room),
      );
    const places = h("div", { key: "places", class: "stack places" }, seats, score);
    return h(
      "div",
      { key: "lobby", class: "lobby" },
      h(
        "div",
        { class: "heading" },
        h("h1", { tabindex: -1 }, gameName(view.game)),
        h(
          "p",
          { class: "muted" },
          proposal || t(view.custom ? "room.lobby.custom" : `ui.pitch.${view.game}`),
        ),
        h("div", { class: "row" }, teachingLinks(view.game, "button quiet small")),
      ),
      inviting ? [invite, places] : [places, invite],
      room.hosting && options(room),
    );
  };
}

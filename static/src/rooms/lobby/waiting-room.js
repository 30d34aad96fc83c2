// The waiting room: the invitation, the seats, and what the host decides.

import {
  button, byId, flexRow, gameName, h, icon, iconButton, joined, listOf, muted, plainList, seatName,
  t, titledCard, token,
} from "#platform";
import { pushState, pushSwitch } from "#notices/push.js";
import { wordFacts } from "../chat/terms.js";
import { forHolder } from "../people/identity.js";
import { history } from "../play/score.js";
import { whenLoaded, withDialogs, withTexts } from "../on-demand.js";
import { teachingLinks } from "./door.js";
import { invitation } from "./links.js";
import { conditions, optionsCard, starterPicker } from "./options.js";

/** @import { Person, Room } from "../types.js" */

/** @param {Room} room @param {string} seat */
function seatRow(room, seat) {
  const { view, session } = room;
  const holder = view.seats[seat];
  const name = room.nameOf(seat);
  const own = room.at(seat);
  const facts = [
    (!holder.bot || holder.temper) && seatName(seat),
    own && t(room.ownSeats.length > 1 ? "room.seat.here" : "room.seat.you"),
    seat === view.host && t("room.seat.host"),
    holder.bot && t(`ui.level.${holder.bot}`),
    holder.temper && t(`ui.temper.${holder.temper}`),
    holder.online === false && t("room.seat.away"),
    holder.person && !holder.ready && t("room.seat.not_ready"),
    ...wordFacts(holder),
  ];
  const remove = () =>
    holder.bot || !session.ruling
      ? session.send("remove", { person: holder.person })
      : withDialogs(({ askToRemove }) => askToRemove(session, /** @type {Person} */ (holder)));
  const fill = () => withDialogs(({ openSeat }) => openSeat(room, session, seat));
  const rename = () => withDialogs(({ openRename }) => own && openRename(own));
  const described = { "aria-describedby": `seat-${seat}`, class: "small" };
  return h(
    "li",
    { key: seat, class: ["place", !holder.person && "free"], "data-seat": seat },
    token(seat),
    h(
      "div",
      { class: "grow" },
      h("b", holder.person ? name : t("room.seat.free")),
      h("p", { class: "muted", id: `seat-${seat}` }, joined(facts, " · ")),
    ),
    !holder.person &&
      (!view.matched || view.number > 1) &&
      (view.you || session.hosting) &&
      button(t(session.hosting ? "room.lobby.fill" : "room.lobby.take"), fill, {
        ...described,
        icon: session.hosting ? "robot" : undefined,
      }),
    !holder.person &&
      !view.you &&
      (!view.matched || view.number > 1) &&
      !session.hosting &&
      button(t("room.take_seat"), () => session.send("sit", { seat }), {
        ...described,
        class: "small primary",
      }),
    own && iconButton("pencil", t("room.rename"), rename, { key: "rename" }),
    holder.person &&
      (session.ruling || (session.hosting && (holder.bot || !holder.ready))) &&
      seat !== view.you &&
      iconButton("close", t("room.remove.title", { name }), remove, {
        key: "remove",
      }),
  );
}

function showStart() {
  const start = byId("page").querySelector("[data-key=start]");
  if (!(start instanceof HTMLElement)) return;
  start.scrollIntoView({ block: "nearest" });
  if (document.activeElement === document.body) start.focus();
}

/** What stands between this viewer and the game. @param {Room} room @param {string[]} free */
function launch(room, free) {
  const { view, session } = room;
  const unready = view.order.filter((seat) => view.seats[seat].person && !view.seats[seat].ready);
  const mine = unready.filter((seat) => room.ownSeats.includes(seat));
  const away = unready.filter((seat) => !view.seats[seat].online);
  const some = (/** @type {string[]} */ seats) => ({
    names: listOf(seats.map(room.nameOf)),
    n: seats.length,
  });
  const absent = room.humanSeats.filter((seat) => !room.ownSeats.includes(seat) && !view.seats[seat].online);
  const gone = absent.length > 0 && t("room.wait.away", some(absent));
  // The view doesn't say whether a host who has no seat is there.
  const starts = !session.hosting && session.hostName && t(gone || !view.host ? "room.wait.host" : "room.lobby.host_starts", { name: session.hostName });
  const wait = [
    mine.length && t("room.lobby.your_answer"),
    free.length && t("room.lobby.missing", { n: free.length }),
    away.length && t(session.hosting ? "room.lobby.away_host" : "room.lobby.away", some(away)),
    unready.length && t("room.lobby.unready", some(unready)),
  ].find(Boolean);
  const accept = () => mine.forEach((seat) => room.at(seat)?.send("ready"));
  const decline = () =>
    forHolder(
      room,
      t("room.lobby.decline"),
      (who) => who.send("decline"),
      (who) => mine.includes(who.view.you ?? ""),
    );
  return [
    session.ruling && !view.matched && !view.custom && !free.length && starterPicker(session),
    mine.length > 0 && [
      button(t("room.lobby.ready"), accept, { key: "ready", class: "primary large" }),
      button(t("room.lobby.decline"), decline, { key: "decline", class: "quiet small" }),
    ],
    session.hosting &&
      !view.matched &&
      button(t("room.lobby.start"), () => session.send("start"), {
        key: "start",
        class: "primary large",
        icon: "play",
        disabled: Boolean(wait),
        "aria-busy": session.waiting.some(({ type }) => type === "start"),
      }),
    h("p", { key: "wait", class: "muted centred", role: "status" }, wait ?? joined([gone, !view.matched && starts])),
  ];
}

/** @param {Room} room */
export function createWaitingRoom(room) {
  let wasInviting = false;
  const houseRules = whenLoaded(() => withTexts(import("./house-rules.js"), "house", "push"), room.refresh);

  const strangers = whenLoaded(async () => (await import("./strangers.js")).createWait(room), room.refresh);

  return () => {
    const { view, session } = room;
    const free = view.order.filter((seat) => !view.seats[seat].person);
    // While the host has seats to fill, the link comes first; then the button that starts.
    const matching = view.matched && view.number === 1;
    const inviting = session.hosting && free.length > 0 && !matching;
    const rules = houseRules();
    if (wasInviting && !inviting) queueMicrotask(showStart);
    wasInviting = inviting;
    const proposal =
      view.number > 1 &&
      session.hostName &&
      t("room.lobby.proposal", { name: session.hostName, n: view.number });
    const invite = !view.tournament && titledCard(
      { key: "invite" },
      t(free.length ? "room.lobby.invite" : "room.lobby.invite_spectators"),
      invitation(room),
      // Its texts come with the rules'. A slow room asks by a notice of its own.
      rules && view.pace === "live" && ["on", "off", "busy", "failed"].includes(pushState()) && pushSwitch(),
    );
    const seats = titledCard(
      { key: "seats" },
      t("room.lobby.seats"),
      plainList(view.order.map((seat) => seatRow(room, seat))),
      h("div", { key: "terms", class: "terms" }, conditions(session)),
      rules?.presetChoice(room),
      matching ? strangers()?.(free) : launch(room, free),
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
      titledCard({ key: "score" }, t("room.score.title"), history(room));
    const places = h("div", { key: "places", class: "stack places" }, seats, rules?.rulesCard(room), score);
    return h(
      "div",
      { key: "lobby", class: "lobby" },
      h(
        "div",
        { class: "heading" },
        h("h1", { tabindex: -1 }, view.title && `${view.title} · `, gameName(view.game)),
        muted(proposal || t(view.custom ? "room.lobby.custom" : `ui.pitch.${view.game}`)),
        flexRow("", teachingLinks(view.game, "button quiet small")),
      ),
      inviting ? [invite, places] : [places, invite],
      session.ruling && !view.matched && optionsCard(room),
    );
  };
}

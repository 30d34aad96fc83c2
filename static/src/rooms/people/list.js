// Who is in the room, and what one person can do about them: mute, remove, ask for a seat.

import {
  button, flexRow, h, icon, joined, muted, openDialog, personName, plainList, refreshDialogs, t,
  token,
} from "#platform";
import { accessSwitches } from "../lobby/access.js";
import { takenSeats } from "../view.js";
import { deserted } from "./claims.js";
import { boundTo, confirm } from "./identity.js";
import { askToRemove } from "./removal.js";
import { openReport } from "./report.js";

/** @import { Child, Person, Session } from "../types.js" */

/** They can take a seat back until the game ends. @param {Session["view"]} view @param {string} person */
const mayReturn = ({ status, seats }, person) =>
  status === "playing" && Object.values(seats).some(({ former }) => former?.person === person);

/** @param {Person} who @param {string | undefined} seat @param {unknown[]} facts @param {Child} deeds */
const row = (who, seat, facts, deeds) =>
  h(
    "li",
    { key: who.person, class: "place person" },
    seat ? token(seat) : icon("eye"),
    h(
      "div",
      { class: "grow" },
      h("b", { id: `person-${who.person}` }, personName(who, seat)),
      facts.some(Boolean) && muted(joined(facts, " · ")),
    ),
    flexRow("end", deeds),
  );

/** @param {Person} who @param {string} label @param {() => unknown} act */
const deed = ({ person }, label, act) =>
  button(label, act, { class: "small", "aria-describedby": `person-${person}` });

/** @param {string} title @param {Node[]} rows */
const section = (title, rows) =>
  rows.length > 0 && [
    h("h3", { key: title }, title),
    h("ul", { key: title, class: "plain" }, rows),
  ];

/** A host may ask, if another player is there to answer. @param {Session} host @param {string} seat */
const replaceable = ({ ruling, view }, seat) =>
  ruling &&
  view.status === "playing" &&
  !view.motion &&
  !view.seats[seat].bot &&
  view.order.some((other) => other !== seat && other !== view.you && view.seats[other].online);

/** @param {Session} host @param {Person} who @param {string} seat */
const askToReplace = (host, who, seat) =>
  confirm(host, "replace", () => host.send("replace", { seat, person: who.person }), {
    values: { name: personName(who) },
  });

/** @param {Session} session */
export function openPeople(session) {
  /** @type {(Person & {online: boolean})[]} */
  let spectators = [];
  let counted = -1;

  async function count() {
    counted = session.view.spectators;
    ({ spectators } = await session.ask("spectators").catch(() => ({ spectators })));
    refreshDialogs();
  }

  /** @param {Person & {online?: boolean, claimable?: boolean}} who @param {string} [seat] */
  function member(who, seat) {
    const { me, view, ruling } = session;
    const { person } = who;
    const isMuted = me?.muted.some((other) => other.person === person);
    const other = person !== session.person;
    const wanted = seat && deserted(view).includes(seat);
    const facts = [
      (seat ? seat === view.host : person === view.organiser?.person) && t("room.seat.host"),
      who.online === false && t("room.seat.away"),
      wanted && !who.claimable && t(`room.claim.wait_${view.pace}`),
    ];
    return row(who, seat, facts, [
      wanted &&
        who.claimable &&
        deed(who, t("room.claim.ask"), () => (dialog.close(), session.send("claim", { seat }))),
      other &&
        deed(who, t(isMuted ? "room.people.unmute" : "room.people.mute"), () =>
          session.send("mute", { person, muted: !isMuted }),
        ),
      other && view.listed && !who.bot && !who.erased && deed(who, t("room.people.report"), () => openReport(session, { ...who, seq: undefined })),
      other &&
        ruling &&
        !seat &&
        !mayReturn(session.view, person) &&
        deed(who, t("room.remove.yes"), () => askToRemove(session, who, count)),
      other &&
        seat &&
        replaceable(session, seat) &&
        deed(who, t("hosting.replace"), () => (dialog.close(), askToReplace(session, who, seat))),
    ]);
  }

  /** @param {Person & {hidden?: boolean, readmitted?: boolean}} who */
  function outcast(who) {
    const { person, hidden, readmitted } = who;
    return row(
      who,
      undefined,
      [],
      [
        deed(who, t(hidden ? "room.people.show" : "room.people.hide"), () =>
          session.send("hide", { person, hidden: !hidden }),
        ),
        !readmitted &&
          deed(who, t("room.people.readmit"), () => session.send("readmit", { person })),
      ],
    );
  }

  function content() {
    const { view, me, chat } = session;
    if (counted !== view.spectators) count();
    const seated = takenSeats(view);
    const players = seated.map((seat) => /** @type {Person} */ (view.seats[seat]));
    const removed = session.ruling ? (view.removed ?? me?.removed ?? []) : [];
    const listed = new Set([...players, ...removed].map(({ person }) => person));
    const unlisted = (/** @type {Person[]} */ group) =>
      group.filter(({ person }) => !listed.has(person) && listed.add(person));
    const crowd = unlisted(spectators);
    const gone = unlisted([
      ...(me?.muted ?? []),
      ...chat.filter(({ bot, erased }) => !bot && !erased),
    ]);
    return [
      plainList(players.map((who, index) => member(who, seated[index]))),
      section(
        t("room.people.spectators"),
        crowd.map((who) => member(who)),
      ) || muted(t("room.people.nobody")),
      section(
        t("room.people.others"),
        gone.map((who) => member(who)),
      ),
      section(t("room.people.removed"), removed.map(outcast)),
      session.ruling && h("div", accessSwitches(session)),
    ];
  }

  const dialog = openDialog(t("room.people.title"), content, boundTo(session));
}

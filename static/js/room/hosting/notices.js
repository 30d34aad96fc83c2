// What a host's or an organiser's doings mean for this viewer: a pause, a vote, a tournament.

import { listOf, personName, t } from "../../texts.js";
import { button } from "../../widgets.js";
import { strip, yes } from "../play/notice-strip.js";

/** @import { Room } from "../room.js" */

/** Milliseconds between the end of a live tournament's game and the return to the standings. */
const LINGER = 8000;

/** @param {Room} room */
function pause({ view, people }) {
  const host = people.find(({ hosting }) => hosting);
  return (
    view.held &&
    strip(
      "held",
      t("hosting.held"),
      host && yes(t("hosting.go_on"), () => host.send("hold", { held: false })),
    )
  );
}

/** @param {Room} room */
function motion(room) {
  const { motion, order, seats } = room.view;
  if (!motion) return undefined;
  const { seat, person, agreed } = motion;
  const undecided = order.filter(
    (other) => other !== seat && seats[other].online && !agreed.includes(other),
  );
  const values = { name: personName(motion), names: listOf(undecided.map(room.nameOf)) };
  const host = room.people.find(({ hosting }) => hosting);
  const own = room.ownSeats.filter((other) => other !== seat);
  const voters = own.filter((other) => undecided.includes(other));
  /** @param {string[]} who @param {boolean} agree */
  const answer = (who, agree) => () =>
    who.forEach((other) => room.at(other)?.send("second", { agree, person }));
  if (voters.length)
    return strip(
      `motion ${person}`,
      t("hosting.motion.asks", values),
      button(t("hosting.motion.no"), answer(voters.slice(0, 1), false), { class: "small" }),
      yes(t("hosting.motion.yes"), answer(voters, true)),
    );
  const withdraw = () => host?.send("second", { agree: false, person });
  return strip(
    "moved",
    t(undecided.length ? "hosting.motion.waiting" : "hosting.motion.open", values),
    host && button(t("ui.cancel"), withdraw, { class: "small" }),
  );
}

/** @param {Room} room */
function arrivals(room) {
  const { tournament, status, title, seats } = room.view;
  if (!tournament || status === "over") return undefined;
  const { expected = [], absent = [], grace, round, table } = tournament;
  const late = room.at(room.ownSeats.find((seat) => absent.includes(seat)));
  // While a stand-in plays, its own notice offers the seat back.
  if (late && !seats[late.view.you ?? ""].standin)
    return strip(
      "late",
      t("hosting.table.late"),
      yes(t("room.standin.resume"), () => late.send("resume")),
    );
  if (!expected.length) return undefined;
  const until = new Date(grace ?? 0).toLocaleString(document.documentElement.lang, {
    weekday: room.view.pace === "slow" ? "long" : undefined,
    hour: "numeric",
    minute: "2-digit",
  });
  const names = listOf(expected.map(room.nameOf));
  return strip(
    "expected",
    [
      t("hosting.table.where", { title, round, table }),
      t("hosting.table.expected", { names, n: expected.length }),
      grace && t("hosting.table.until", { until }),
    ]
      .filter(Boolean)
      .join(" "),
  );
}

/** This page has shown the game being played. Whoever comes later to look is left in peace. */
let played = false;
/** @type {number | undefined} */
let leaving;

/** @param {Room} room */
function wayBack(room) {
  const { tournament, status, pace, you } = room.view;
  if (!tournament || pace !== "live" || !you) return undefined;
  if (status === "playing") played = true;
  if (status !== "over" || !played) return undefined;
  const cancel = () => (clearTimeout(leaving), (played = false));
  leaving ??= setTimeout(() => (cancel(), location.assign(`/t/${tournament.id}`)), LINGER);
  return strip(
    "back",
    t("hosting.table.back"),
    button(t("hosting.table.stay"), () => (cancel(), room.refresh()), { class: "small" }),
  );
}

/** @param {Room} room */
export const notices = (room) => [pause(room), motion(room), arrivals(room), wayBack(room)];

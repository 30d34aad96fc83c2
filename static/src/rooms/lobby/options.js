// What the host decides about a room, and how the others are told of it.

import {
  button, duration, h, icon, picker, sameFields, slowSettings, standardRules, t, titledCard, toggle,
} from "#platform";
import { withDialogs } from "../on-demand.js";
import { accessSwitches } from "./access.js";

/** @import { Room, Session, View } from "../types.js" */

const CLOCKS = [5, 15, 30, 60, 120, 300, 900, 3600, 86400, 172800, 259200, 604800];

/** What a guest must know before the game starts. @param {Session} session */
export function conditions({ view, hosting, nameOf }) {
  const time = view.clock && duration(view.clock.seconds);
  const starter = view.starter && !view.custom && nameOf(view.starter);
  /** @type {[string, string | false | undefined][]} */
  const facts = [
    ["eye", !view.you && t(hosting ? "room.lobby.hosting" : "room.lobby.watching")],
    ["clock", !hosting && time && t("room.option.clock_is", { time })],
    ["away", !hosting && view.pace === "slow" && t("room.option.pace_why_slow")],
    ["bulb", !hosting && view.hints && t("room.option.hints_on")],
    ["play", !hosting && starter && t("room.lobby.starter", { name: starter })],
  ];
  return facts.map(
    ([sign, text]) => text && h("p", { key: sign, class: "aside" }, icon(sign), " ", text),
  );
}

/** The choice names a person, and so follows them to another seat. @param {Session} host */
export function starterPicker(host) {
  const { order, seats, starter, game } = host.view;
  const personAt = (/** @type {string} */ seat) => seats[seat]?.person ?? "";
  const starters = order.map((seat) => [personAt(seat), host.nameOf(seat)]);
  return [
    picker(
      t("room.lobby.first"),
      [["", t("room.lobby.lots")], ...starters],
      personAt(starter ?? ""),
      (person) => host.send("configure", { starter: person }),
    ),
    h("p", { key: "tradition", class: "muted" }, t(`${game}.first`)),
  ];
}

/**
 * A change of pace brings its own clock and rules, in place of those that nobody chose.
 * @param {View} view @param {View["pace"]} pace
 */
function paced({ game, clock, rules }, pace) {
  const [live, slow] = [{ clock: 0, rules: standardRules(game) }, slowSettings(game)];
  const [from, to] = pace === "slow" ? [live, slow] : [slow, live];
  return {
    pace,
    clock: (clock?.seconds ?? 0) === from.clock ? to.clock : undefined,
    rules: sameFields(rules, from.rules) && !sameFields(rules, to.rules) ? to.rules : undefined,
  };
}

/** @param {Room} room */
export function optionsCard({ session: host, view, humanSeats }) {
  const seconds = view.clock?.seconds ?? 0;
  const clockName = (/** @type {number} */ time) =>
    time ? duration(time) : t("room.option.no_clock");
  // A person who plays alone always has hints.
  const alone = humanSeats.length < 2;
  const times = [...new Set([0, ...CLOCKS, seconds])].sort((a, b) => a - b);
  return titledCard(
    { key: "options", class: "card" },
    t("room.lobby.options"),
    picker(
      t("room.option.clock"),
      times.map((time) => [`${time}`, clockName(time)]),
      `${seconds}`,
      (time) => host.send("configure", { clock: Number(time) }),
    ),
    picker(
      [
        t("room.option.pace"),
        h("small", { class: "muted" }, t(`room.option.pace_why_${view.pace}`)),
      ],
      ["live", "slow"].map((pace) => [pace, t(`room.option.pace_${pace}`)]),
      view.pace,
      (pace) => host.send("configure", paced(view, pace)),
    ),
    !alone &&
      toggle(t("room.option.hints"), Boolean(view.hints), (hints) =>
        host.send("configure", { hints }),
      ),
    accessSwitches(host),
    button(t("room.hosting"), () => withDialogs(({ openControls }) => openControls(host)), {
      class: "quiet small",
      icon: "chat",
    }),
  );
}

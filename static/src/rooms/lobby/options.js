// What the host decides about a room, and how the others are told of it.

import {
  button, duration, h, icon, picker, presetRules, sameFields, slowSettings, t, titledCard, toast, toggle,
} from "#platform";
import { withDialogs } from "../on-demand.js";
import { accessSwitches } from "./access.js";

/** @import { Room, Session, View } from "../types.js" */

const CLOCKS = { live: [0, 5, 15, 30, 60, 120, 300, 900], slow: [3600, 86400, 172800, 259200, 604800, 0] };

/** What a guest must know before the game starts. @param {Session} session */
export function conditions({ view, hosting, nameOf }) {
  const time = view.clock && duration(view.clock.seconds);
  const starter = view.starter && !view.custom && nameOf(view.starter);
  /** @type {[string, string | false | undefined][]} */
  const facts = [
    ["eye", !view.you && t(hosting ? "room.lobby.hosting" : "room.lobby.watching")],
    ["clock", (!hosting || view.matched) && time && t("room.option.clock_is", { time })],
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
 * A change of pace brings its own rules, in place of those that nobody chose.
 * @param {View} view @param {string} timing
 */
function timed({ game, rules, order, pace: before }, timing) {
  const [pace, clock] = /** @type {[View["pace"], string]} */ (timing.split(" "));
  const [live, slow] = [presetRules(game, order.length).standard, slowSettings(game, order.length).rules];
  const [from, to] = pace === "slow" ? [live, slow] : [slow, live];
  const on = (/** @type {View["rules"]} */ preset) => ({ ...preset, board: rules.board });
  const follows = pace !== before && sameFields(on(rules), on(from)) && !sameFields(from, to);
  return { pace, clock: Number(clock), rules: follows ? on(to) : undefined };
}

/** The pace and the clock, as one choice. @param {Session} host */
function timePicker(host) {
  const { view } = host;
  const seconds = view.clock?.seconds ?? 0;
  const options = Object.entries(CLOCKS).flatMap(([pace, usual]) =>
    [...new Set(pace === view.pace ? [...usual, seconds] : usual)].map((time) => [
      `${pace} ${time}`,
      time ? duration(time) : t(pace === "slow" ? "room.wait.no_clock_slow" : "room.option.no_clock"),
    ]),
  );
  const note = h("small", { class: "muted" }, t(`room.option.pace_${view.pace}`));
  return picker([t("room.option.clock"), note], options, `${view.pace} ${seconds}`, async (timing) => {
    const change = timed(view, timing);
    // The presets may be out of sight.
    if ((await host.send("configure", change)) && change.rules) toast(t(`room.option.rules_${change.pace}`));
  });
}

/** @param {Room} room */
export function optionsCard({ session: host, view, humanSeats }) {
  // A person who plays alone always has hints.
  const alone = humanSeats.length < 2;
  return titledCard(
    { key: "options", class: "card" },
    t("room.lobby.options"),
    timePicker(host),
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

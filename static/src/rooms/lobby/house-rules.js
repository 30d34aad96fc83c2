// The rules that a table plays by: choosing them, and reading what differs.

import { h, icon, openDialog, picker, t, titledCard } from "#platform";
import { differences, optionsFor, presetOf, presetsFor } from "#games/house-rules.js";

/** @import { Rules, Session, View } from "../types.js" */

/** @param {number} minutes */
const length = (minutes) => h("span", { class: "muted" }, t("room.rules.length", { n: minutes }));

/** @param {string} game @param {Rules} rules */
function differenceList(game, rules) {
  const lines = differences(game, rules);
  return h(
    "ul",
    { key: "differences", class: "differences" },
    (lines.length ? lines : [t("room.rules.unchanged")]).map((line) => h("li", line)),
  );
}

/**
 * A few presets, with the single options behind one more tap.
 * @param {string} game @param {number} players @param {Rules} rules
 * @param {(rules: Rules) => unknown} change
 */
export function rulesChoice(game, players, rules, change) {
  const chosen = presetOf(game, rules);
  const presets = presetsFor(game, players).map(({ name, options, title, about, minutes }) =>
    h(
      "label",
      { key: `${game} ${name}`, class: "preset" },
      h("input", {
        type: "radio",
        name: "preset",
        checked: name === chosen,
        onchange: () => change(options),
      }),
      h("b", title),
      length(minutes),
      h("small", about),
    ),
  );
  const options = optionsFor(game, players, rules).map(
    ({ name, label, default: first, choices }) => {
      const value = rules[name] ?? first;
      return picker(
        label,
        choices.map(([each, text]) => [JSON.stringify(each), text]),
        JSON.stringify(value),
        (picked) => {
          const wanted = { ...rules, [name]: JSON.parse(picked) };
          if (wanted[name] === first) delete wanted[name];
          change(wanted);
        },
      );
    },
  );
  return [
    h(
      "div",
      { key: "presets", class: "presets", role: "radiogroup", "aria-label": t("room.rules.title") },
      presets,
    ),
    !chosen && differenceList(game, rules),
    h("details", { key: "options" }, h("summary", t("room.rules.more")), options),
  ];
}

/** @param {View} view */
function summary({ game, order, rules }) {
  const preset = presetsFor(game, order.length).find(({ name }) => name === presetOf(game, rules));
  return [
    preset && h("p", { key: "preset" }, h("b", preset.title), " ", length(preset.minutes)),
    differenceList(game, rules),
  ];
}

/** The waiting room's card: a choice for the host, and its outcome for the others. @param {Session} session */
export function rulesCard(session) {
  const { view } = session;
  const asked = session.waiting.flatMap((each) =>
    each.type === "configure" && each.rules ? [each.rules] : [],
  );
  return titledCard(
    { key: "rules" },
    t("room.rules.title"),
    session.ruling
      ? rulesChoice(view.game, view.order.length, asked.at(-1) ?? view.rules, (rules) =>
          session.send("configure", { rules }),
        )
      : summary(view),
  );
}

/** @param {{view: View}} room */
export const openRules = (room) =>
  openDialog(t("room.rules.title"), () => [
    summary(room.view),
    h(
      "a",
      { class: "button", href: `/rules/${room.view.game}`, target: "_blank" },
      icon("book"),
      t("room.rules.all"),
    ),
  ]);

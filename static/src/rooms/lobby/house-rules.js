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

/** @typedef {(game: string, players: number, rules: Rules, change: (rules: Rules) => unknown) => (Node | false)[]} Choice */

/** @type {Choice} */
function presetList(game, players, rules, change) {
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
  const label = t("room.rules.title");
  return [h("div", { key: "presets", class: "presets", role: "radiogroup", "aria-label": label }, presets)];
}

/** The single options, behind one more tap. @type {Choice} */
function optionList(game, players, rules, change) {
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
    !presetOf(game, rules) && differenceList(game, rules),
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

/** @type {Choice} */
export const rulesChoice = (...terms) => [...presetList(...terms), ...optionList(...terms)];

/** Nothing for someone who doesn't choose the rules. @param {Session} session @param {Choice} choice */
function offer(session, choice) {
  const { view } = session;
  if (!session.ruling || view.matched) return undefined;
  const asked = session.waiting.flatMap((each) =>
    each.type === "configure" && each.rules ? [each.rules] : [],
  );
  return choice(view.game, view.order.length, asked.at(-1) ?? view.rules, (rules) =>
    session.send("configure", { rules }),
  );
}

/** What the host sees above Start. @param {Session} session */
export const presetChoice = (session) => offer(session, presetList);

/** The waiting room's card: the single options for the host, and their outcome for the others. @param {Session} session */
export const rulesCard = (session) =>
  titledCard({ key: "rules" }, t("room.rules.title"), offer(session, optionList) ?? summary(session.view));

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

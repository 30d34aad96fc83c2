// The rules that a table plays by: choosing them, and reading what differs.

import { h, icon, openDialog, picker, t, titledCard } from "#platform";
import { boardChoice, boardFigure } from "#games/board-choice.js";
import { differences, lengthOf, optionsFor, presetOf, presetsFor, withOption, withPreset } from "#games/house-rules.js";
import { inTeams } from "#games/rule-texts.js";

/** @import { Child, Room, Rules } from "../types.js" */
/** @typedef {{game: string, players: number, bots: number, slow: boolean, rules: Rules, redraw: () => void}} Table */
/** @typedef {(table: Table, change: (rules: Rules) => unknown) => Child} Choice */

/** @param {Room} room @returns {Table} */
export const tableOf = ({ view: { game, order, seats, pace, rules }, refresh }) => ({
  game,
  players: order.length,
  bots: order.filter((seat) => seats[seat].bot).length,
  slow: pace === "slow",
  rules,
  redraw: refresh,
});

/** @param {Table} table @param {Rules} rules */
const length = ({ game, players, bots, slow }, rules) =>
  h("span", { class: "muted" }, !slow && lengthOf(game, rules, players, bots));

/** The board is told by its picture. @param {Table} table */
function differenceList({ game, rules }) {
  const lines = differences(game, Object.fromEntries(Object.entries(rules).filter(([name]) => name !== "board")));
  return h(
    "ul",
    { key: "differences", class: "differences" },
    (lines.length ? lines : [t("room.rules.unchanged")]).map((line) => h("li", line)),
  );
}

/** The second pairing waits until teams are chosen. @type {Choice} */
function presetList(table, change) {
  const { game, players, rules } = table;
  const chosen = presetOf(game, rules);
  const presets = presetsFor(game, players)
    .filter(({ name }) => name !== "other_teams" || inTeams(rules))
    .map(({ name, options, title, about }) => {
      const wanted = name === chosen ? rules : withPreset(game, players, rules, options);
      return h(
        "label",
        { key: `${game} ${name}`, class: "preset" },
        h("input", { type: "radio", name: "preset", checked: name === chosen, onchange: () => change(wanted) }),
        h("b", title),
        length(table, wanted),
        h("small", about),
      );
    });
  const label = t("room.rules.title");
  return h("div", { key: "presets", class: "presets", role: "radiogroup", "aria-label": label }, presets);
}

/** The board, and the single options behind one more tap. @type {Choice} */
function optionList(table, change) {
  const { game, players, rules, redraw } = table;
  const options = optionsFor(game, players, rules).map(({ name, label, default: first, choices }) =>
    name !== "board" &&
    picker(
      label,
      choices.map(([each, text]) => [JSON.stringify(each), text]),
      JSON.stringify(rules[name] ?? first),
      (picked) => change(withOption(game, rules, name, JSON.parse(picked))),
    ),
  );
  return [
    boardChoice(game, rules, change, redraw),
    !presetOf(game, rules) && differenceList(table),
    h("details", { key: "options" }, h("summary", t("room.rules.more")), options),
  ];
}

/** @param {Room} room */
function summary(room) {
  const table = tableOf(room);
  const { game, players, rules, redraw } = table;
  const preset = presetsFor(game, players).find(({ name }) => name === presetOf(game, rules));
  return [
    preset && h("p", { key: "preset" }, h("b", preset.title), " ", length(table, rules)),
    differenceList(table),
    boardFigure(game, rules, redraw),
  ];
}

/** @param {Parameters<Choice>} terms */
export const rulesChoice = (...terms) => [presetList(...terms), optionList(...terms)].flat();

/** Nothing for someone who doesn't choose the rules. @param {Room} room @param {Choice} choice */
function offer(room, choice) {
  const { session, view } = room;
  if (!session.ruling || view.matched) return undefined;
  const asked = session.waiting.flatMap((each) =>
    each.type === "configure" && each.rules ? [each.rules] : [],
  );
  return choice({ ...tableOf(room), rules: asked.at(-1) ?? view.rules }, (rules) =>
    session.send("configure", { rules }),
  );
}

/** What the host sees above Start. @param {Room} room */
export const presetChoice = (room) => offer(room, presetList);

/** The waiting room's card: the single options for the host, and their outcome for the others. @param {Room} room */
export const rulesCard = (room) =>
  titledCard({ key: "rules" }, t("room.rules.title"), offer(room, optionList) ?? summary(room));

/** @param {Room} room */
export const openRules = (room) =>
  openDialog(t("room.rules.title"), () => [
    summary(room),
    h(
      "a",
      { class: "button", href: `/rules/${room.view.game}`, target: "_blank" },
      icon("book"),
      t("room.rules.all"),
    ),
  ]);

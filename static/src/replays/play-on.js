// "Play on from here": opens a new room at the position shown.

import {
  button, h, isEnter, nameField, openDialog, pageData, picker, problemLine, recall, refreshDialogs,
  refusalText, remember, seatName, t,
} from "#platform";
import { openRoom } from "#rooms/create.js";
import { nameOf, players, seats } from "./players.js";

/** @import { Timeline } from "./timeline.js" */

/**
 * The latest step, up to the one shown, from which a game can start; or -1.
 * @param {Timeline} timeline
 */
export const startingStep = ({ frames, at }) =>
  frames
    .slice(0, at + 1)
    .map((frame) => "position" in frame)
    .lastIndexOf(true);

/** @param {Timeline} timeline @param {string} [own] The seat that this browser played. */
export function offerToPlayOn(timeline, own) {
  const step = startingStep(timeline);
  const earlier = step !== timeline.at;
  const { position, state } = timeline.frames[step];
  const level = seats.map((seat) => players[seat].bot).find(Boolean) ?? "medium";
  const wishes = { seat: own ?? state.turn, level };
  let [problem, busy] = ["", false];
  timeline.go(step);

  /** @param {string} [bots] */
  async function create(bots) {
    if (busy) return;
    const name = dialog.querySelector("input")?.value.trim() ?? "";
    problem = name || bots ? "" : t("ui.name_needed");
    if (!problem) {
      busy = true;
      try {
        const { game } = pageData;
        const [{ seat }, { rules = {} }] = [wishes, state];
        await openRoom({ game, name: name || t("home.guest"), seat, position, rules, bots });
        remember("name", name);
        return dialog.close();
      } catch (error) {
        [problem, busy] = [refusalText(error), false];
      }
    }
    refreshDialogs();
  }

  const dialog = openDialog(t("replay.on.title"), () => [
    h(
      "p",
      t(earlier ? "replay.on.earlier" : "replay.on.why", { step }),
      pageData.games[pageData.game].secrets && ` ${t("replay.on.redealt")}`,
      state.rules && ` ${t("replay.on.rules")}`,
    ),
    nameField({ value: recall("name", "") || (own ? players[own].name : "") }),
    h(
      "div",
      picker(
        t("replay.on.seat"),
        seats.map((seat) => [
          seat,
          seatName(seat) + (players[seat].bot ? "" : ` (${nameOf(seat)})`),
        ]),
        wishes.seat,
        (seat) => (wishes.seat = seat),
      ),
      picker(
        t("replay.on.level"),
        pageData.levels.map((/** @type {string} */ level) => [level, t(`ui.bot.${level}`)]),
        wishes.level,
        (level) => (wishes.level = level),
      ),
    ),
    problemLine(problem),
    button(t("replay.on.bots", { n: seats.length - 1 }), () => create(wishes.level), {
      key: "bots",
      class: "primary",
      icon: "robot",
    }),
    button(t("replay.on.friends"), () => create(), { key: "friends", icon: "people" }),
  ]);
  dialog.addEventListener("keydown", (event) => {
    if (isEnter(event) && event.target instanceof HTMLInputElement) create(wishes.level);
  });
}

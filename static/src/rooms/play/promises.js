// Keeping one's word in play: the reminder when a promise is due, and the question before breaking it.

import { listOf, sameJson, seatName, t } from "#platform";
import { onceUncovered } from "../chat/privacy.js";
import { confirm } from "../people/identity.js";

/** @import { Note } from "#games/types.js" */
/** @import { Game, Room, View, Wire } from "../types.js" */

/** More moves than this are left to the board's marks. */
const MOST_NAMED = 2;

/** The moves that keep a promise that is due. @param {View} view */
export const keeping = ({ keeps = [], legal }) => keeps.map((index) => legal[index]);

/** Why an action needs asking first, if it does. @param {View} view @param {Wire} action */
export function treachery({ betrays = {}, legal }, action) {
  return betrays[legal.findIndex((each) => sameJson(each, action))];
}

/** @param {Room} room */
function parties({ view, nameOf, allyOf }) {
  const target = view.terms?.strikes?.[view.you ?? ""];
  return { name: nameOf(allyOf(view.you) ?? ""), colour: target && seatName(target) };
}

/** @param {Room} room @param {Game} game @returns {Note | undefined} */
export function reminder(room, game) {
  const moves = [...new Set(keeping(room.view).map(game.describe))];
  if (!moves.length) return undefined;
  const key = moves.length > MOST_NAMED ? "room.promise.due_many" : "room.promise.due";
  return { kind: "hint", text: t(key, { ...parties(room), moves: listOf(moves, "disjunction") }) };
}

/**
 * @param {Room} room @param {Wire} action @param {() => unknown} proceed
 * @param {() => boolean} stands Whether the decision is still open.
 */
export function askToBetray(room, action, proceed, stands) {
  const { session } = room;
  const stakes = () => `${treachery(session.view, action)} ${room.allyOf(session.view.you)}`;
  const asked = stakes();
  const promise = treachery(session.view, action) === "promise";
  const topic = promise ? "promise" : session.view.rules.victory === "teams" ? "partner" : "betray";
  const open = () => stands() && stakes() === asked;
  const ask = () =>
    confirm(session, topic, proceed, {
      values: parties(room),
      stands: () => open() && !(promise && room.curtained),
    });
  if (promise) onceUncovered(room, ask, open);
  else ask();
}

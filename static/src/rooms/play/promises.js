// Keeping one's word in play: the reminder when a promise is due, and the question before breaking it.

import { listOf, sameJson, seatName, t } from "#platform";
import { inTeams } from "#games/rule-texts.js";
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

/** The actor's own promises that a move of this turn would break. The server says which. @param {View} view */
const atStake = ({ at_stake: words = [] }) => words;

/** @param {Room} room @param {Wire} [action] The words that it breaks, or else any at stake. */
function parties({ view, nameOf, allyOf }, action) {
  const index = view.legal.findIndex((each) => sameJson(each, action));
  const words = atStake(view).filter(({ broken_by: by }) => !action || by.includes(index));
  const word = words.find(({ hit }) => hit && !action) ?? words[0];
  const harms = action && treachery(view, action) === "harm";
  const name = nameOf((harms || !word ? allyOf(view.you) : word.to) ?? "");
  return { word, name, colour: word && (word.allied ? seatName : nameOf)(word.hit ?? word.spare ?? "") };
}

/** Where a move would hit a seat that the actor has promised to spare. @param {View} view */
export function sparedMarks(view) {
  const moves = atStake(view).flatMap(({ spare, broken_by: by }) => (spare ? by : []));
  const spots = new Set(moves.flatMap((index) => view.legal[index].to ?? []));
  return spots.size ? [...spots].map((to) => ({ to })) : undefined;
}

/** @param {Room} room @param {Game} game @returns {Note | undefined} */
export function reminder(room, game) {
  if (!room.view.at_stake) return undefined;
  const [moves, values] = [[...new Set(keeping(room.view).map(game.describe))], parties(room)];
  if (!values.word.hit) return { kind: "hint", text: t(values.word.spare === values.word.to ? "room.promise.peace" : "room.promise.spare", values) };
  const key = moves.length > MOST_NAMED ? "room.promise.due_many" : "room.promise.due";
  return { kind: "hint", text: t(key, { ...values, moves: listOf(moves, "disjunction") }) };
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
  const topic = promise ? "promise" : inTeams(session.view.rules) ? "partner" : "betray";
  const open = () => stands() && stakes() === asked;
  const values = parties(room, action);
  const free = promise && values.word && !values.word.allied;
  const ask = () =>
    confirm(session, topic, proceed, {
      values,
      why: free ? t(values.word.hit ? "room.promise.why_hit" : values.word.spare === values.word.to ? "room.promise.why_peace" : "room.promise.why_spare", values) : undefined,
      stands: () => open() && !(promise && room.curtained),
    }).classList.add("of-the-move");
  if (promise) onceUncovered(room, ask, open);
  else ask();
}

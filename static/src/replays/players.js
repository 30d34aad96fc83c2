// Who played this game.

import { pageData, personName, t } from "#platform";

/** @type {Record<string, import("#wire.js").Player>} */
export const players = pageData.players;

/** In playing order. */
export const seats =
  pageData.games[pageData.game].seatings.find(
    (seating) => String([...seating].sort()) === String(Object.keys(players).sort()),
  ) ?? [];

/** @param {string} seat */
export const nameOf = (seat) => personName(players[seat], seat);

/** Who held a seat at the end: a bot, if its player had left. @param {string} seat */
export function finisher(seat) {
  const { resigned, replaced, absent } = players[seat];
  return resigned || replaced || absent ? personName({ bot: "bot" }, seat) : nameOf(seat);
}

/** Whether a bot played a frame in a person's place. @param {{seat?: string, by?: string}} [frame] */
export const stoodIn = (frame) => frame?.by === "bot" && !!frame.seat && !players[frame.seat].bot;

/**
 * The names in a sentence about one frame: a stand-in's play is not told as its person's.
 * @param {{seat?: string, by?: string}} [frame]
 */
export const namesAt = (frame) => (/** @type {string} */ seat) =>
  seat === frame?.seat && stoodIn(frame) ? t("replay.standin", { name: nameOf(seat) }) : nameOf(seat);

/**
 * Chances in whole hundredths that add up to one: the largest remainders are rounded up.
 * @param {Record<string, number>} chances
 */
export function shares(chances) {
  const hundredths = (/** @type {string} */ seat) => Math.round(chances[seat] * 1000) / 10;
  const order = [...seats].sort((a, b) => (hundredths(b) % 1) - (hundredths(a) % 1));
  const spare = 100 - seats.reduce((sum, seat) => sum + Math.floor(hundredths(seat)), 0);
  return Object.fromEntries(
    order.map((seat, index) => [seat, (Math.floor(hundredths(seat)) + Number(index < spare)) / 100]),
  );
}

/**
 * The costly choices of one seat, or else of all who are not bots, in the order of play.
 * @param {import("./types.js").Analysis} analysis @param {string} [own]
 */
export const toTryAgain = ({ choices }, own) =>
  choices.filter(({ kind, seat }) => kind && (own && seats.includes(own) ? seat === own : !players[seat].bot));

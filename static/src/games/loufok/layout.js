// Where things are. The viewer's worlds line the right of the board and the opponent's the left,
// each from its owner's end; the pile and the réserve take the two corners that are left.

import { CELL, numberOf, ownerOf } from "../kit.js";

/** @import { Context, Geometry, Laying, Loufok, Point, Scene } from "./types.js" */

/**
 * @typedef {object} Draft
 * @property {string} [piece] The Loufok picked up.
 * @property {Laying} [laying] While its card is held out.
 * @property {string[]} [discard] The cards set aside for a pass.
 * @property {boolean} [totals] The player has asked which totals their hand can play.
 */
/** @typedef {Context<ReturnType<typeof layoutOf>, Draft, Loufok>} Now */

/** @type {Point} */
export const SIZE = [11.7 * CELL, 10.7 * CELL];

/** @param {Geometry} geometry @param {Scene} scene */
export function layoutOf(geometry, { facing }) {
  const seats = Object.keys(geometry.sides);
  const near =
    facing && seats.includes(facing)
      ? facing
      : (seats.find((seat) => geometry.sides[seat].forward > 0) ?? "");
  const { forward } = geometry.sides[near];

  /** @param {string} name @returns {Point} */
  function spot(name) {
    const [file, rank] = geometry.spots[name];
    return [
      forward * (file - (geometry.files - 1) / 2) * CELL,
      forward * ((geometry.ranks - 1) / 2 - rank) * CELL,
    ];
  }

  /** @param {string} piece @param {number} x @returns {Point} */
  function beside(piece, x) {
    const index = Number(numberOf(piece)) - 1;
    return ownerOf(piece) === near ? [x, -210 + index * 110] : [-x, -450 + index * 110];
  }

  return {
    key: near,
    size: SIZE,
    near,
    seats,
    spot,
    world: (/** @type {string} */ piece) => beside(piece, 512),
    /** Where a card lies on a world. */
    slot: (/** @type {string} */ piece) => beside(piece, 426),
    pile: /** @type {Point} */ ([-470, 385]),
    reserve: /** @type {Point} */ ([470, -425]),
    /** The edge of the board, in front of a player. @param {string} seat @returns {Point} */
    hand: (seat) => [0, seat === near ? 520 : -520],
  };
}

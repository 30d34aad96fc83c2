// Where things are, on a board turned toward its viewer.

import { CELL, numberOf, ownerOf } from "../kit.js";

/** @import { Context, Geometry, Groove, Point, Scene } from "./types.js" */

/**
 * @typedef {object} Draft
 * @property {string} [pawn] The pawn picked up.
 * @property {boolean} [sacrificing] A GROOVE is being prepared.
 * @property {string} [pending] The spot tapped, while it needs a second word.
 */
/** @typedef {Context<ReturnType<typeof layoutOf>, Draft, Groove>} Now */

const SIZE = 12.7 * CELL;
/** In pixels. Below it, a game for two is drawn without the wings, which nobody can enter. */
const SMALL = 520;
/** Beside the six files that are left: room for a rescue zone and the numbers of the ranks. */
const MARGIN = 150;

/** @param {Geometry} geometry @param {Scene} scene @param {Point} [space] */
export function layoutOf(geometry, { state, facing, seat }, space) {
  const colours = Object.keys(geometry.colours);
  const seats = colours.filter((colour) => geometry.colours[colour].pawns[0] in state.pawns);
  const turns = colours.indexOf(facing && colours.includes(facing) ? facing : seats[0]);
  const upright = seats.length === 2 && seats.includes(colours[turns]);
  const slim = Boolean(upright && space && space[0] < SMALL);
  const fitting = slim && space ? (SIZE * space[0]) / space[1] : SIZE;
  const width = Math.max(6 * CELL + 2 * MARGIN, Math.min(SIZE, 10 * Math.floor(fitting / 10)));
  const pitch = slim ? (width - 2 * MARGIN) / 6 : CELL;
  /** The middle of a margin. */
  const beside = 3 * pitch + 66;

  /** @param {string} name @returns {Point} */
  function spot(name) {
    const [file, rank] = geometry.spots[name];
    let [x, y] = [
      (file - (geometry.files - 1) / 2) * CELL,
      ((geometry.ranks - 1) / 2 - rank) * CELL,
    ];
    for (let turn = 0; turn < turns; turn++) [x, y] = [y, -x];
    const wing = slim && Math.abs(x) > 3 * CELL;
    return [wing ? Math.sign(x) * 2 * SIZE : (x * pitch) / CELL, y];
  }

  /**
   * The middle of a rescue zone, in the corner by its exit.
   * @param {string} colour @returns {Point}
   */
  function dish(colour) {
    const [x, y] = spot(geometry.colours[colour].exit);
    if (slim) return [Math.sign(x) * beside, Math.sign(y) * 4 * CELL];
    return [Math.sign(x) * 4.65 * CELL, Math.sign(y) * 4.65 * CELL];
  }

  /** @param {string} pawn @param {string} where A spot, `rescue` or `taken`. @returns {Point} */
  function place(pawn, where) {
    const index = Number(numberOf(pawn)) - 1;
    if (where === "rescue") {
      const [x, y] = dish(ownerOf(pawn));
      if (slim) return [x, y + (index - 1.5) * CELL];
      return [x + (index % 2 ? 45 : -45), y + (index > 1 ? 45 : -45)];
    }
    if (where !== "taken") return spot(where);
    // Knocked onto the frame, at the end of its start line that is away from the rescue zone.
    const { start } = geometry.colours[ownerOf(pawn)];
    const [[x, y], [dishX, dishY]] = [spot(start[0]), dish(ownerOf(pawn))];
    // The first to be placed is the nearest, and the other waits behind it.
    const queue = (state.taken ?? []).filter((p) => ownerOf(p) === ownerOf(pawn));
    const behind = Math.max(0, queue.indexOf(pawn));
    if (slim) return [-Math.sign(dishX) * beside, y - Math.sign(y) * CELL * behind];
    const far = 3.3 + 0.95 * behind;
    const aside = (/** @type {number} */ from) => -Math.sign(from) * far * CELL;
    return Math.abs(x) > Math.abs(y) ? [x * 1.04, aside(dishY)] : [aside(dishX), y * 1.04];
  }

  return {
    key: `${turns} ${seats} ${seat} ${slim} ${width}`,
    size: /** @type {Point} */ ([width, SIZE]),
    slim,
    pitch,
    /** The colour whose lines stand out. */
    near: seat,
    seats,
    spot,
    /** A slim board leaves its wings out. @param {string} name */
    shows: (name) => Math.abs(spot(name)[0]) < width / 2,
    dish,
    place,
    /** @param {string} pawn @param {string[]} [path] */
    along: (pawn, path = []) => path.map((where) => place(pawn, where)),
  };
}

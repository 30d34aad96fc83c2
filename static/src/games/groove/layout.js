// Where things are, on a board turned toward its viewer.

import { CELL, numberOf, ownerOf } from "../kit.js";

/** @import { Context, Geometry, Groove, Point, Scene } from "./types.js" */

/**
 * @typedef {object} Draft
 * @property {string} [pawn] The pawn picked up.
 * @property {boolean} [sacrificing] A GROOVE is being prepared.
 * @property {string} [pending] The spot tapped, while it needs a second word.
 * @property {string} [bomb] The one that was asked about.
 */
/** @typedef {Context<Layout, Draft, Groove>} Now */

/** In pixels. Below it, a game for two is drawn without the wings, which nobody can enter. */
const SMALL = 520;
/** Beside the squares: room for a long rescue zone and the numbers of the ranks. */
const MARGIN = 150;
/** By how many squares wide the free corners are: the frame, and a round rescue zone's radius. */
const CORNERS = { 2: { frame: 62, radius: 104 }, 3: { frame: 35, radius: 124 } };

/** Anticlockwise on the screen. @param {Point} point @param {number} quarters @returns {Point} */
const turned = ([x, y], quarters) => (quarters % 4 ? turned([y, -x], quarters + 3) : [x, y]);

/** @param {number} n */
const signOf = (n) => (n > 0 ? 1 : -1);

/** @param {Geometry} geometry @param {Pick<Scene, "state" | "facing" | "seat">} scene @param {Point} [space] */
export function layoutOf(geometry, { state, facing, seat }, space) {
  const colours = Object.keys(geometry.colours);
  const seats = colours.filter((colour) => geometry.colours[colour].pawns[0] in state.pawns);
  const turns = colours.indexOf(facing && colours.includes(facing) ? facing : seats[0]);
  const half = geometry.files / 2;
  /** In squares from the middle, with the first colour at the bottom. @param {Point} point @returns {Point} */
  const centred = ([file, rank]) => [file + 0.5 - half, half - 0.5 - rank];
  /** The same, as the viewer sees it. @param {string} name */
  const cell = (name) => turned(centred(geometry.spots[name]), turns);

  const names = Object.keys(geometry.spots);
  const open = new Set(names.filter((name) => seats.some((each) => !geometry.colours[each].closed.includes(name))));
  const reach = Math.max(...[...open].map((name) => Math.abs(cell(name)[0]))) + 0.5;
  const upright = seats.length === 2 && seats.includes(colours[turns]);
  const slim = Boolean(upright && space && space[0] < SMALL && reach <= half - 2);
  const free = half - 0.5 - Math.max(...names.map((name) => Math.min(...cell(name).map(Math.abs))));
  const corner = slim || free < 2 ? undefined : CORNERS[free < 3 ? 2 : 3];
  const height = 2 * (half * CELL + (slim ? CORNERS[3].frame : (corner?.frame ?? MARGIN)));
  const fitting = slim && space ? 10 * Math.floor((height * space[0]) / space[1] / 10) : height;
  const width = slim ? Math.max(2 * (reach * CELL + MARGIN), Math.min(height, fitting)) : height;
  const pitch = slim ? (width / 2 - MARGIN) / reach : CELL;
  /** The middle of a margin. */
  const beside = width / 2 - MARGIN + 66;

  /** A slim board leaves its wings out. @param {string} name */
  const shows = (name) => !slim || Math.abs(cell(name)[0]) < reach;

  /** @param {string} name @returns {Point} */
  function spot(name) {
    const [x, y] = cell(name);
    return [shows(name) ? x * pitch : Math.sign(x) * 2 * height, y * CELL];
  }

  // What lies on the frame is placed for the first colour, by its exit, and turned for the others.
  const exit = centred(geometry.spots[geometry.colours[colours[0]].exit]);
  /** A long rescue zone lies along the nearest edge, which this many quarter turns make a side. */
  const tilt = Number(!slim && !corner && Math.abs(exit[1]) > Math.abs(exit[0]));
  const [across, along] = turned(exit, tilt);
  const [side, end] = [signOf(across), signOf(along)];
  /** @param {string} colour @param {Point} point */
  const own = (colour, point) => turned(point, 8 + turns - tilt - colours.indexOf(colour));
  const inCorner = corner ? height / 2 - corner.radius * 1.37 : 0;
  /** @type {Point} */
  const rescue = corner
    ? [side * inCorner, end * inCorner]
    : [side * beside, end * Math.min(Math.abs(along), half - 2) * CELL];

  /** @param {string} pawn @param {string} where A spot, `rescue` or `taken`. @returns {Point} */
  function place(pawn, where) {
    const [colour, index] = [ownerOf(pawn), Number(numberOf(pawn)) - 1];
    if (where === "rescue") {
      const [x, y] = own(colour, rescue);
      if (corner) return [x + (index % 2 ? 43 : -43), y + (index > 1 ? 43 : -43)];
      const gap = (index - 1.5) * CELL;
      return own(colour, [1, 0])[0] ? [x, y + gap] : [x + gap, y];
    }
    if (where !== "taken") return spot(where);
    // Knocked onto the frame, away from its rescue zone. The first to be placed is the nearest.
    const queue = (state.taken ?? []).filter((each) => ownerOf(each) === colour);
    const behind = Math.max(0, queue.indexOf(pawn));
    if (corner) return own(colour, [-side * (half - free + 0.3 + 0.95 * behind) * CELL, end * (height / 2 - 63)]);
    const far = end * (half - 0.5 - behind) * CELL;
    return own(colour, slim ? [-side * beside, far] : [side * beside, -far]);
  }

  return {
    key: `${turns} ${seats} ${seat} ${slim} ${width}`,
    size: /** @type {Point} */ ([width, height]),
    slim,
    pitch,
    /** The colour whose lines stand out. */
    near: seat,
    seats,
    /** The spots that one of them can come to. */
    open,
    /** The files run from left to right, or back. */
    level: turns % 2 === 0,
    /** That of the rescue zones, if they are round. */
    radius: corner?.radius,
    cell,
    spot,
    shows,
    /** The middle of a rescue zone. @param {string} colour */
    dish: (colour) => own(colour, rescue),
    /** Whether a long one lies on the left or the right. @param {string} colour */
    stands: (colour) => own(colour, [1, 0])[0] !== 0,
    place,
    /** @param {string} pawn @param {string[]} [path] */
    along: (pawn, path = []) => path.map((where) => place(pawn, where)),
  };
}

/** @typedef {ReturnType<typeof layoutOf>} Layout */

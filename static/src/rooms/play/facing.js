// Round one device that lies on the table, each player has a side, and what is theirs faces them.
// facing.css lays the sides out.

import { recall, remember } from "#platform";

/** @import { Room } from "../types.js" */

const tablet = matchMedia("(pointer: coarse) and (min-width: 40rem) and (min-height: 40rem)");
/** The screens that have room for so many sides. @type {Record<number, MediaQueryList>} */
const FITS = {
  2: matchMedia("(min-width: 20rem) and (min-height: 34rem)"),
  4: matchMedia("(min-width: 40rem) and (min-height: 38rem)"),
};

/** All the table's people play here, on a screen that they can sit round. @param {Room} room */
export const canFace = ({ view, ownSeats, humanSeats }) =>
  view.status === "playing" &&
  ownSeats.length > 1 &&
  ownSeats.length === humanSeats.length &&
  FITS[view.order.length].matches;

/** @param {Room} room */
export const faceToFace = (room) => canFace(room) && recall(`facing.${room.id}`, tablet.matches);

/** @param {Room} room @param {boolean} wanted */
export function chooseFacing(room, wanted) {
  remember(`facing.${room.id}`, wanted);
  room.refresh();
}

/** Where a seat's player sits, clockwise from the first of this device. @param {Room} room @param {string} seat */
export function sideOf({ view: { order }, ownSeats }, seat) {
  const steps = (order.indexOf(seat) - order.indexOf(ownSeats[0]) + order.length) % order.length;
  return ["near", "left", "far", "right"][(steps * 4) / order.length];
}

/** Gives what turns the page to the person shown. The open chat is upright, as its keyboard is. @param {Room} room */
export function createFacing(room) {
  for (const query of [tablet, ...Object.values(FITS)]) query.addEventListener("change", room.refresh);
  return () => {
    const { dataset, classList } = document.body;
    const { you, order } = room.view;
    if (!you || !faceToFace(room) || classList.contains("talking")) delete dataset.facing;
    else Object.assign(dataset, { facing: sideOf(room, you), sides: order.length });
  };
}

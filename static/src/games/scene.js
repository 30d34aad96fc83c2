// Reading a scene.

import { seatName, t } from "#platform";

/** @import { BoardModule, Choice, Forms, FullScene, Mark, NameOf, Point, Scene, Wire } from "./types.js" */

/** @param {Scene} scene @param {FullScene} [before] @returns {FullScene} */
export function complete(scene, before) {
  const events = scene.events ?? [];
  const follows = before && before.state.ply <= scene.state.ply;
  const past = scene.past ?? [...(follows ? before.past : []), ...events].slice(-40);
  return {
    ...scene,
    events,
    legal: scene.pending || scene.onMark ? [] : (scene.legal ?? []),
    guide: scene.guide ?? {},
    past: past.slice(past.map(({ type }) => type).lastIndexOf("take_back") + 1),
    facing: scene.facing ?? scene.seat,
    nameOf: scene.nameOf ?? seatName,
  };
}

/**
 * The legal actions of these types.
 * @template {Forms} G
 * @template {string} T
 * @param {FullScene<G>} scene
 * @param {T[]} types
 */
export function choices({ legal, guide }, ...types) {
  /** @type {Choice[]} */
  const found = [];
  legal.forEach((action, index) => {
    if (types.includes(action.type)) found.push({ action, preview: guide.previews?.[index] ?? {} });
  });
  return /** @type {Choice<G["action"] & {type: T}, G["preview"]>[]} */ (found);
}

/** The latest event of one of these types. @param {Wire[]} past @param {string[]} types */
export const latest = (past, ...types) => past.filter((event) => types.includes(event.type)).pop();

/**
 * Whether a half-made choice no longer stands.
 * @param {FullScene} scene @param {FullScene} [before]
 */
export function movedOn(scene, before) {
  const summary = (/** @type {FullScene} */ { state, seat, legal, hint }) =>
    JSON.stringify([state, seat, legal, hint]);
  return !before || summary(scene) !== summary(before);
}

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * The item closest to `point`, if it is within `reach`.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Point} where
 * @param {Point} point
 * @param {number} reach
 */
export function nearest(items, where, point, reach) {
  const gap = (/** @type {T} */ item) => distance(where(item), point);
  return items
    .filter((item) => gap(item) <= reach)
    .sort((a, b) => gap(a) - gap(b))
    .at(0);
}

/** The number of a piece, as in `green3`. @param {string} piece */
export const numberOf = (piece) => piece.replace(/^\D+/, "");

/** The seat of a piece. @param {string} piece */
export const ownerOf = (piece) => piece.replace(/\d+$/, "");

/**
 * The distinct values of one field of these actions.
 * @param {Choice[]} all @param {string} name @returns {string[]}
 */
export const distinct = (all, name) => [...new Set(all.map(({ action }) => action[name]))];

/**
 * A mark in words.
 * @param {BoardModule["occupant"]} occupant @param {Mark} mark @param {Wire | undefined} state
 * @param {NameOf} nameOf
 */
export function tellMark(occupant, mark, state, nameOf) {
  const words = (/** @type {string} */ spot) => {
    const piece = state && occupant(state, spot, nameOf);
    return piece ? t("table.mark.piece", { piece, spot }) : spot;
  };
  const to = words(mark.to);
  return mark.from ? t("table.mark.arrow", { from: words(mark.from), to }) : to;
}

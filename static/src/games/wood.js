// The slab that every board is cut from, and the marks that boards share.

import { asset, s } from "#platform";

/** @import { Child, Point, Props } from "./types.js" */

/**
 * A rounded rectangle about a point.
 * @param {Point} at @param {Point} size @param {number} rx @param {Props} [props]
 */
export const slab = ([x, y], [width, height], rx, props) =>
  s("rect", { x: x - width / 2, y: y - height / 2, width, height, rx, ...props });

/**
 * Drawn about its own origin, and put at a point.
 * @param {Point} at @param {Props} props @param {Child[]} children
 */
export const placed = (at, props, ...children) =>
  s("g", { ...props, transform: `translate(${at})` }, ...children);

export const STAR = "M0-27 7.5-10 26-8.5 12 4 16 22 0 12.5-16 22-12 4-26-8.5-7.5-10z";

let count = 0;

/**
 * A layer of grain, to lay over what is painted. Each call gives its pattern a new id.
 * @param {Point} size
 */
export function grain(size) {
  const id = `grain-${count++}`;
  const tile = { width: size[0], height: 700 };
  const image = s("image", { href: asset("img/grain.webp"), preserveAspectRatio: "none", ...tile });
  return [
    s("pattern", { id, patternUnits: "userSpaceOnUse", x: -size[0] / 2, ...tile }, image),
    slab([0, 0], size, 44, { fill: `url(#${id})` }),
    slab([0, 0], [size[0] - 6, size[1] - 6], 42, { class: "bevel" }),
  ];
}

/** A count of steps, as on a die: a digit is always a piece's number. Those beyond `sure` are hollow. @param {number} count */
export function steps(count, sure = count) {
  const pairs = [[-1, 1], [1, 1], [1, 0], [0, 1]].slice(0, count >> 1);
  const spots = [...pairs.flatMap(([x, y]) => [[x, y], [-x, -y]]), ...(count % 2 ? [[0, 0]] : [])];
  return spots.map(([x, y], index) =>
    s("circle", { cx: 15 * x, cy: 16 * y, r: 6.5, class: ["step", index >= sure && "maybe"] }),
  );
}

/** The ring around what a hint points at. @param {Point} at */
export const hintRing = (at) =>
  placed(
    at,
    { key: `hint ${at}`, class: "hint-ring" },
    s("circle", { r: 56 }),
    s("circle", { r: 56, class: "dashes" }),
    s("path", { d: STAR, transform: "translate(-42 -42)" }),
  );

/** A move that waits for the server's answer: a little clock where it ends. @param {Point[]} points */
export function waitingMove(points) {
  if (!points.length) return undefined;
  const [x, y] = points[points.length - 1];
  return s(
    "g",
    { key: "waiting", class: "waiting-move" },
    placed([x, y], {}, s("circle", { r: 56, class: "unsure" })),
    placed([x + 40, y - 40], {}, s("circle", { r: 25 }), s("path", { d: "M0-13V0l9 7" })),
  );
}

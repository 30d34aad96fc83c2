// Where a pawn can walk. A set of faces of the die is six bits.

import { bySpot, linksOf, pointOf, stepsFrom } from "./geometry.js";

/** @import { Colour, Geometry } from "./types.js" */
/** @typedef {ReturnType<typeof sideOf>} Side */

export const FACES = [1, 2, 3, 4, 5, 6];
/** A path would rather bend so many times than cross itself. */
const LOOP = 10;

/** @param {number} faces */
export const listed = (faces) => FACES.filter((face) => (faces >> (face - 1)) & 1);

/** The board as one colour knows it. @param {Geometry} geometry @param {Colour} colour */
function sideOf(geometry, colour) {
  const links = linksOf([...geometry.centre.lines, ...colour.lines]).set("rescue", [colour.exit]);
  /** @type {Map<string, Map<string, number>>} */
  const known = new Map();
  /** The fewest steps to a spot, on an empty board. @param {string} end */
  function stepsTo(end) {
    const steps = known.get(end) ?? stepsFrom(links, [end]);
    known.set(end, steps);
    return steps;
  }
  const shade = (/** @type {string} */ spot) => (geometry.spots[spot][0] + geometry.spots[spot][1]) % 2;
  const diagonal = colour.far.every((spot) => links.get(spot)?.every((next) => shade(next) === shade(spot)));
  const shades = [0, 1].map((each) => colour.far.filter((spot) => shade(spot) === each));
  const even = shades.every((spots) => colour.finish.filter((star) => spots.includes(star)).length === 2);
  return {
    ...colour,
    links,
    stepsTo,
    safe: new Set([...colour.start, ...colour.finish]),
    /** The far area's chequer colours, if a pawn keeps to one, with two finish spots each. */
    shades: diagonal && even ? shades : [],
  };
}

/** @type {WeakMap<Geometry, Record<string, Side>>} */
const made = new WeakMap();

/** @param {Geometry} geometry */
export function sidesOf(geometry) {
  const sides =
    made.get(geometry) ??
    Object.fromEntries(Object.entries(geometry.colours).map(([name, colour]) => [name, sideOf(geometry, colour)]));
  made.set(geometry, sides);
  return sides;
}

/**
 * By spot, the faces on which a walk that passes no wall ends there.
 * @param {Side} side @param {string} origin @param {Set<string>} walls @param {number} [most]
 * @param {Map<string, number>} [toGo] Leave out the spots that are too far from a goal.
 */
export function walks({ links }, origin, walls, most = 6, toGo) {
  /** @type {Map<string, number>} */
  const faces = new Map();
  /** Each spot, and where the pawn came from if there is only one way. */
  let front = new Map([[origin, ""]]);
  for (let step = 0; step < most; step++) {
    const next = new Map();
    front.forEach((from, here) => {
      if (here !== origin && walls.has(here)) return;
      for (const to of links.get(here) ?? [])
        if (to !== from && !(Number(toGo?.get(to)) >= most - step)) {
          next.set(to, next.has(to) ? "" : here);
          faces.set(to, (faces.get(to) ?? 0) | (1 << step));
        }
    });
    front = next;
  }
  faces.delete(origin);
  return faces;
}

/** @param {Side} side @param {string} origin @param {string} end @param {Set<string>} walls */
export function facesTo(side, origin, end, walls, most = 6) {
  const toGo = side.stepsTo(end);
  const near = Number(toGo.get(origin === "rescue" ? side.exit : origin)) <= most;
  return (near && walks(side, origin, walls, most, toGo).get(end)) || 0;
}

/** @param {Side} side @param {string} origin @param {string} end @param {number} steps @param {Set<string>} walls */
function plainest(side, origin, end, steps, walls) {
  const toGo = side.stepsTo(end);
  const queue = [{ bends: 0, way: [origin] }];
  /** @type {(a: typeof queue[0], b: typeof queue[0]) => number} */
  const order = (a, b) => {
    const fork = a.way.findIndex((spot, index) => spot !== b.way[index]);
    return a.bends - b.bends || b.way.length - a.way.length || bySpot(a.way[fork], b.way[fork]);
  };
  while (queue.length) {
    const best = queue.reduce((a, b) => (order(a, b) < 0 ? a : b));
    queue.splice(queue.indexOf(best), 1);
    const { bends, way } = best;
    const left = steps - way.length;
    if (left < 0) return way;
    const [here, last = "rescue"] = way.slice(-2).reverse();
    for (const spot of side.links.get(here) ?? []) {
      if (spot === last || Number(toGo.get(spot)) > left || (left && spot !== origin && walls.has(spot))) continue;
      const [a, b, c] = [last, here, spot].map(pointOf);
      const bent = last !== "rescue" && (a[0] + c[0] !== 2 * b[0] || a[1] + c[1] !== 2 * b[1]);
      queue.push({ bends: bends + (way.includes(spot) ? LOOP : Number(bent)), way: [...way, spot] });
    }
  }
  return [origin, end];
}

/**
 * The way that the engine will tell: the one with the fewest loops and bends, origin included.
 * @param {Side} side @param {string} origin @param {string} end @param {number} steps @param {Set<string>} walls
 */
export function pathTo(side, origin, end, steps, walls) {
  const way = plainest(side, origin, end, steps, new Set());
  const shut = way.slice(1, -1).some((spot) => spot !== origin && walls.has(spot));
  return shut ? plainest(side, origin, end, steps, walls) : way;
}

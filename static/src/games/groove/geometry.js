// The board that some rules are played on. A brought file is turned four times, as the engine does.

/** @import { BoardFile, BoardModule, Geometry, Groove, Point } from "./types.js" */
/** @typedef {Map<string, string[]>} Links By spot, where one step leads. */

const COLOURS = ["green", "red", "yellow", "blue"];

/** @param {string} spot @returns {Point} */
export const pointOf = (spot) => [spot.charCodeAt(0) - 97, Number(spot.slice(1)) - 1];

/** By file, and then by rank. @param {string} a @param {string} b */
export const bySpot = (a, b) => a.charCodeAt(0) - b.charCodeAt(0) || Number(a.slice(1)) - Number(b.slice(1));

/** @param {string[]} spots */
const inOrder = (spots) => [...new Set(spots)].sort(bySpot);

/** @param {string[][]} lines @returns {Links} */
export function linksOf(lines) {
  /** @type {Links} */
  const links = new Map();
  for (const [a, b] of lines) {
    links.set(a, [...(links.get(a) ?? []), b]);
    links.set(b, [...(links.get(b) ?? []), a]);
  }
  return links;
}

/** The fewest steps from any of these spots, on an empty board. @param {Links} links @param {string[]} spots */
export function stepsFrom(links, spots) {
  const steps = new Map(spots.map((spot) => [spot, 0]));
  for (const [spot, count] of steps)
    for (const next of links.get(spot) ?? []) if (!steps.has(next)) steps.set(next, count + 1);
  return steps;
}

/** @param {BoardFile} file As the server writes it. @returns {Geometry} */
function unfold(file) {
  /** @param {string} spot @param {number} quarters @returns {string} */
  function turned(spot, quarters) {
    const [x, y] = pointOf(spot);
    return quarters ? turned(`${String.fromCharCode(97 + y)}${file.size - x}`, quarters - 1) : spot;
  }
  const words = (/** @type {string} */ text) => text.split(" ").filter(Boolean);
  const spotsOf = (/** @type {string} */ text, /** @type {number} */ quarters) =>
    words(text).map((spot) => turned(spot, quarters));
  const linesOf = (/** @type {string} */ text, /** @type {number} */ quarters) =>
    words(text).map((line) => spotsOf(line.replace("-", " "), quarters).sort(bySpot).join("-"));
  const pairs = (/** @type {string[]} */ lines) =>
    [...new Set(lines)].map((line) => line.split("-")).sort((a, b) => bySpot(a[0], b[0]) || bySpot(a[1], b[1]));

  const shared = COLOURS.flatMap((_, quarters) => linesOf(file.centre, quarters));
  const centre = pairs(shared);
  const middle = new Set(centre.flat());
  const sides = COLOURS.map((colour, quarters) => {
    const [start, finish] = [file.start, file.finish].map((text) => spotsOf(text, quarters));
    const lines = pairs(linesOf(file.lines, quarters).filter((line) => !shared.includes(line)));
    const links = linksOf([...centre, ...lines]);
    const [out, left] = [stepsFrom(links, start), stepsFrom(links, finish)];
    const alone = inOrder([...left.keys()].filter((spot) => !middle.has(spot)));
    const home = alone.filter((spot) => Number(out.get(spot)) <= Number(left.get(spot)));
    const side = {
      pawns: start.map((_, index) => `${colour}${index + 1}`),
      start,
      finish,
      exit: turned(file.exit, quarters),
      home,
      far: alone.filter((spot) => !home.includes(spot)),
      lines: lines.filter(([spot]) => left.has(spot)),
    };
    return { colour, side, left };
  });
  const spots = inOrder(sides.flatMap(({ left }) => [...left.keys()]));
  const exists = (/** @type {string} */ spot) => spots.includes(spot);
  /** @type {Geometry["bombs"]} */
  const bombs = {};
  for (const [bomb, zone] of Object.entries(file.bombs))
    for (const quarters of COLOURS.keys()) {
      const at = turned(bomb, quarters);
      bombs[at] = inOrder([...(bombs[at] ?? []), ...spotsOf(zone, quarters).filter(exists)]);
    }
  return {
    name: file.name,
    files: file.size,
    ranks: file.size,
    spots: Object.fromEntries(spots.map((spot) => [spot, pointOf(spot)])),
    centre: { spots: spots.filter((spot) => middle.has(spot)), lines: centre.filter(([spot]) => exists(spot)) },
    colours: Object.fromEntries(
      sides.map(({ colour, side, left }) => [colour, { ...side, closed: spots.filter((spot) => !left.has(spot)) }]),
    ),
    bombs,
  };
}

/** By their file's text. @type {Map<string, Geometry>} */
const brought = new Map();

/** @type {BoardModule<Groove>["geometryOf"]} */
export function geometryOf(builtIn, { board = "long" } = {}) {
  if (typeof board === "string") return builtIn[board];
  const key = JSON.stringify(board);
  const geometry = brought.get(key) ?? unfold(board);
  brought.set(key, geometry);
  return geometry;
}

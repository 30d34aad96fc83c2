// The edge of any set of squares, with round corners.

/** @import { Point } from "./types.js" */

/** East, south, west and north: the ways along a square's sides, clockwise on the screen. */
const WAYS = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/**
 * The closed lines round some squares. A corner is told by the square that it belongs to, the way
 * from that square's middle toward it, and whether it points outward.
 * @param {Point[]} cells Their middles, a unit apart.
 */
function loopsRound(cells) {
  const held = new Set(cells.map(String));
  const has = (/** @type {number} */ x, /** @type {number} */ y) => held.has(`${x},${y}`);
  const walked = new Set();
  const loops = [];
  for (const cell of cells) {
    if (has(cell[0], cell[1] - 1)) continue;
    const corners = [];
    // Along the top of this square, and on with the outside to the left.
    for (let [x, y] = cell, way = 0; !walked.has(`${x},${y},${way}`); ) {
      walked.add(`${x},${y},${way}`);
      const [dx, dy] = WAYS[way];
      const convex = !has(x + dx, y + dy);
      if (!convex) [x, y] = [x + dx, y + dy];
      if (convex) corners.push({ cell: [x, y], toward: [dx + dy, dy - dx], way, convex });
      else if (has(x + dy, y - dx)) corners.push({ cell: [x, y], toward: [dy - dx, -dx - dy], way, convex });
      else continue;
      if (!convex) [x, y] = [x + dy, y - dx];
      way = (way + (convex ? 1 : 3)) % 4;
    }
    if (corners.length) loops.push(corners);
  }
  return loops;
}

/**
 * An SVG path.
 * @param {Point[]} cells @param {Point} unit The size of a square.
 * @param {Point} margin From the middle of a square to the line.
 * @param {number} radius @param {boolean} [solid] Fill the holes.
 */
export function outline(cells, unit, margin, radius, solid) {
  const isOuter = (/** @type {{convex: boolean}[]} */ loop) =>
    2 * loop.filter(({ convex }) => convex).length > loop.length;
  return loopsRound(cells)
    .filter((loop) => !solid || isOuter(loop))
    .map((loop) => {
      const arcs = loop.map(({ cell, toward, way, convex }) => {
        const at = [0, 1].map((axis) => cell[axis] * unit[axis] + toward[axis] * margin[axis]);
        const [before, after] = [WAYS[way], WAYS[(way + (convex ? 1 : 3)) % 4]];
        const from = at.map((n, axis) => Math.round(n - radius * before[axis]));
        const to = at.map((n, axis) => Math.round(n + radius * after[axis]));
        return `${from}A${radius} ${radius} 0 0 ${Number(convex)} ${to}`;
      });
      return `M${arcs.join("L")}z`;
    })
    .join("");
}

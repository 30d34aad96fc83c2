// A figure game after game, among a few level marks.

import { s } from "#platform";

const [WIDTH, MARGIN] = [320, 10];

/**
 * @param {number[]} values @param {[number, string][]} marks @param {string} label
 * @param {{height: number, labels: number, dots?: boolean}} look `labels` is their width. Without
 *   `dots`, only the last value has one.
 */
export function graph(values, marks, label, { height, labels, dots }) {
  const all = [...values, ...marks.map(([mark]) => mark)];
  const [low, high, last] = [Math.min(...all), Math.max(...all), values.length - 1];
  const y = (/** @type {number} */ value) =>
    height - MARGIN - ((value - low) / (high - low || 1)) * (height - 2 * MARGIN);
  const right = WIDTH - labels;
  const points = values.map((value, n) => [MARGIN + (last ? n / last : 1) * (right - 2 * MARGIN), y(value)]);
  return s(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": label },
    marks.map(([mark, text]) => [
      s("line", { x1: 0, x2: right, y1: y(mark), y2: y(mark) }),
      s("text", { x: right + 6, y: y(mark) + 4 }, text),
    ]),
    s("polyline", { points: points.join(" ") }),
    points.slice(dots ? 0 : last).map(([cx, cy]) => s("circle", { cx, cy, r: dots ? 3 : 4 })),
  );
}

// The board itself: a cross of maple set in walnut, with its lines, bombs and rescue zones.

import { s } from "#platform";
import { CELL, grain, placed, slab, STAR } from "../kit.js";

/** @import { Child, Colour, Now, Point, Props } from "./types.js" */

/**
 * The rectangle around some spots.
 * @param {Point[]} points @param {number} margin @param {number} rx @param {Props} props
 */
export function around(points, margin, rx, props) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, right, top, bottom] = [
    Math.min(...xs),
    Math.max(...xs),
    Math.min(...ys),
    Math.max(...ys),
  ];
  return slab(
    [(left + right) / 2, (top + bottom) / 2],
    [right - left + 2 * margin, bottom - top + 2 * margin],
    rx,
    props,
  );
}

/** @param {Now} now @param {string[][]} pairs @param {Props} props */
const lines = ({ layout }, pairs, props) =>
  s("path", {
    d: pairs.map(([a, b]) => `M${layout.spot(a)}L${layout.spot(b)}`).join(""),
    ...props,
  });

/** @param {Point} at */
const bomb = (at) =>
  placed(
    at,
    { class: "bomb" },
    s("circle", { r: 39, class: "plate" }),
    s("path", { d: "M12-14 17-20Q23-28 30-23", class: "fuse" }),
    s("circle", { cx: -2, cy: 4, r: 24, class: "iron" }),
    s("path", { d: "M-17 2A15 15 0 0 1-6-11", class: "gleam" }),
    s("path", { d: STAR, transform: "translate(31 -24) scale(.45)", class: "spark" }),
  );

/** A lifebuoy, with an arrow to the exit spot. @param {Now} now @param {string} colour */
function rescueZone({ geometry, layout }, colour) {
  const [centre, exit] = [layout.dish(colour), layout.spot(geometry.colours[colour].exit)];
  if (layout.slim) {
    const [way, level] = [-Math.sign(centre[0]), exit[1] - centre[1]];
    const pill = (/** @type {Props} */ props) => slab([0, 0], [100, 408], 50, props);
    return placed(
      centre,
      { class: "rescue slim" },
      pill({ class: "dish" }),
      s("path", { d: "M-26 0h52M0-26v52", class: "cross" }),
      s("path", { d: `M${way * 58} ${level}h${way * 34}m${way * -14}-13 ${way * 14} 13 ${way * -14} 13`, class: "way-out" }),
      pill({ class: "buoy" }),
      pill({ class: "buoy bands", pathLength: 160 }),
    );
  }
  const angle = (Math.atan2(exit[1] - centre[1], exit[0] - centre[0]) * 180) / Math.PI;
  return placed(
    centre,
    { class: "rescue" },
    s("circle", { r: 124, class: "dish" }),
    s("circle", { cy: 11, r: 108, class: "hollow" }),
    s("path", { d: "M-26 0h52M0-26v52", class: "cross" }),
    s("path", {
      d: "M134 0h58m-17-16 17 16-17 16",
      transform: `rotate(${angle})`,
      class: "way-out",
    }),
    s("circle", { r: 124, class: "buoy" }),
    s("circle", { r: 124, class: "buoy bands", pathLength: 80 }),
  );
}

/** @param {Now} now */
function coordinates({ geometry, layout }) {
  const [left, bottom] = [18 - layout.size[0] / 2, layout.size[1] / 2 - 20];
  const names = Object.keys(geometry.spots);
  // In the middle file and the middle rank, each spot names its rank or its file.
  return [0, 1].flatMap((axis) => {
    const row = names.filter((name) => geometry.spots[name][1 - axis] === 5);
    const across = layout.spot(row[0])[1] === layout.spot(row[1])[1];
    return row.filter(layout.shows).map((name) => {
      const [x, y] = layout.spot(name);
      const label = axis ? name.slice(1) : name[0];
      return s(
        "text",
        { x: across ? x : left, y: across ? bottom : y, class: "coordinate" },
        label,
      );
    });
  });
}

/** @param {Now} now */
export function background(now) {
  const { geometry, layout } = now;
  const points = (/** @type {string[]} */ names) => names.map(layout.spot);
  const sides = Object.entries(geometry.colours).filter(([, side]) => layout.shows(side.exit));
  const each = (/** @type {(side: Colour, colour: string) => Child} */ part) =>
    sides.map(([colour, side]) =>
      s(
        "g",
        {
          "data-seat": colour,
          class: [!layout.seats.includes(colour) && "vacant", colour === layout.near && "near"],
        },
        part(side, colour),
      ),
    );
  const arms = (/** @type {number} */ extra, /** @type {string} */ name) => [
    slab([0, 0], [6 * layout.pitch + extra, 12 * CELL + extra], 30, { class: name }),
    !layout.slim && slab([0, 0], [12 * CELL + extra, 6 * CELL + extra], 30, { class: name }),
  ];
  const open = new Set([
    ...geometry.centre.spots,
    ...layout.seats.flatMap((seat) => geometry.colours[seat].home),
  ]);
  const spot = (/** @type {string} */ name, /** @type {number} */ r) => {
    const [[file, rank], [cx, cy]] = [geometry.spots[name], layout.spot(name)];
    return s("circle", {
      cx,
      cy,
      r,
      class: ["spot", (file + rank) % 2 ? "light" : "dark", !open.has(name) && "closed"],
    });
  };
  return [
    arms(8, "inlay"),
    arms(0, "maple"),
    each((side) => around(points(side.home), 44, 26, { class: "home" })),
    Object.values(geometry.bombs).map((zone) => around(points(zone), 42, 30, { class: "zone" })),
    each((_, colour) => rescueZone(now, colour)),
    each((side) => around(points(side.start), 43, 43, { class: "start" })),
    each((side) => around(points(side.finish), 43, 43, { class: "finish" })),
    lines(now, geometry.centre.lines, { class: "lines" }),
    each((side) => lines(now, side.lines, { class: "lines own" })),
    Object.keys(geometry.spots).map((name) => layout.shows(name) && spot(name, 16)),
    each((side) =>
      s(
        "g",
        { class: "stars" },
        side.finish.map((name) => [
          spot(name, 29),
          placed(
            layout.spot(name),
            { class: "star" },
            s("path", { d: STAR, transform: "scale(.8)" }),
          ),
        ]),
      ),
    ),
    grain(layout.size),
    Object.keys(geometry.bombs).map((name) => bomb(layout.spot(name))),
    coordinates(now),
  ];
}

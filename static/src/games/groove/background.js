// The board itself: maple set in walnut, with its lines, bombs and rescue zones.

import { s } from "#platform";
import { CELL, distance, grain, placed, slab, STAR } from "../kit.js";
import { outline } from "./outline.js";

/** @import { Layout } from "./layout.js" */
/** @import { Child, Colour, Geometry, Point, Props } from "./types.js" */
/** @typedef {{geometry: Geometry, layout: Layout}} Plan */

/**
 * The shape around some spots.
 * @param {Layout} layout @param {string[]} spots @param {number} margin @param {number} radius @param {Props} props
 */
export function around({ cell, shows, pitch }, spots, margin, radius, props) {
  return s("path", { d: outline(spots.filter(shows).map(cell), [pitch, CELL], [margin, margin], radius), ...props });
}

/** One slab under all the spots and their lines. @param {Plan} plan */
function maple({ geometry, layout: { cell, shows, pitch } }) {
  const lines = [geometry.centre, ...Object.values(geometry.colours)].flatMap((each) => each.lines);
  const cells = Object.keys(geometry.spots).filter(shows).map(cell);
  const held = new Set(cells.map(String));
  for (const [a, b] of lines.filter((line) => line.every(shows)).map((line) => line.map(cell))) {
    /** @type {Point[]} */
    const sides = [[a[0], b[1]], [b[0], a[1]]];
    if (!sides.some((side) => held.has(String(side)))) cells.push(...sides);
  }
  const d = outline(cells, [pitch, CELL], [pitch / 2, CELL / 2], 28, true);
  return s("path", { d, class: "maple" });
}

/**
 * Where several colours share a line, theirs lie side by side.
 * @param {Plan} plan @returns {(colour: string) => string}
 */
function ownLines({ geometry, layout }) {
  /** @type {Record<string, string[]>} */
  const users = {};
  for (const seat of layout.seats) for (const line of geometry.colours[seat].lines) (users[`${line}`] ??= []).push(seat);
  return (colour) =>
    geometry.colours[colour].lines
      .map((line) => {
        const sharing = users[`${line}`] ?? [colour];
        if (!sharing.includes(colour) || !line.every(layout.shows)) return "";
        const [a, b] = line.map(layout.spot);
        const aside = (8 * (sharing.indexOf(colour) - (sharing.length - 1) / 2)) / distance(a, b);
        const moved = (/** @type {Point} */ [x, y]) =>
          [x + aside * (b[1] - a[1]), y - aside * (b[0] - a[0])].map(Math.round);
        return `M${moved(a)}L${moved(b)}`;
      })
      .join("");
}

/** @param {Point} at @param {Props} look */
const bomb = (at, look) =>
  placed(
    at,
    { class: "bomb", ...look },
    s("circle", { r: 39, class: "plate" }),
    s("path", { d: "M12-14 17-20Q23-28 30-23", class: "fuse" }),
    s("circle", { cx: -2, cy: 4, r: 24, class: "iron" }),
    s("path", { d: "M-17 2A15 15 0 0 1-6-11", class: "gleam" }),
    s("path", { d: STAR, transform: "translate(31 -24) scale(.45)", class: "spark" }),
  );

/** A lifebuoy, with an arrow to the exit spot. @param {Plan} plan @param {string} colour */
function rescueZone({ geometry, layout }, colour) {
  const [centre, exit, r] = [layout.dish(colour), layout.spot(geometry.colours[colour].exit), layout.radius];
  const stands = layout.stands(colour);
  const shape = (/** @type {Props} */ props) =>
    r ? s("circle", { r, ...props }) : slab([0, 0], stands ? [100, 408] : [408, 100], 50, props);
  /** A long one is left by the place that is level with the exit. @type {Point} */
  const from = r ? centre : stands ? [centre[0], exit[1]] : [exit[0], centre[1]];
  const angle = (Math.atan2(exit[1] - from[1], exit[0] - from[0]) * 180) / Math.PI;
  const [rim, tip] = [(r ?? 50) + 8, distance(from, exit) - 36];
  const shaft = Math.max(rim, tip - 50);
  return [
    s(
      "g",
      { class: "way-out", transform: `translate(${from}) rotate(${angle})` },
      shaft > rim && s("path", { d: `M${rim} 0H${shaft}`, class: tip - rim > CELL && "long" }),
      s("path", { d: `M${shaft} 0H${tip}m-15-14 15 14-15 14` }),
    ),
    placed(
      centre,
      { class: ["rescue", !r && "slim"] },
      shape({ class: "dish" }),
      r && s("circle", { cy: 11, r: r - 16, class: "hollow" }),
      s("path", { d: "M-26 0h52M0-26v52", class: "cross" }),
      shape({ class: "buoy" }),
      shape({ class: "buoy bands", pathLength: r ? 80 : 160 }),
    ),
  ];
}

/** Each file and each rank is named once, on the frame. @param {Plan} plan */
function coordinates({ geometry, layout }) {
  const [left, bottom] = [18 - layout.size[0] / 2, layout.size[1] / 2 - 20];
  const labels = new Map();
  for (const name of Object.keys(geometry.spots).filter(layout.shows)) {
    const [[x, y], file, rank] = [layout.spot(name), name[0], name.slice(1)];
    labels.set(layout.level ? file : rank, { x, y: bottom }).set(layout.level ? rank : file, { x: left, y });
  }
  return [...labels].map(([label, at]) => s("text", { ...at, class: "coordinate" }, label));
}

/** @param {Plan} plan */
export function background(plan) {
  const { geometry, layout } = plan;
  const sides = Object.entries(geometry.colours).filter(([colour]) => !layout.slim || layout.seats.includes(colour));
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
  const spot = (/** @type {string} */ name, /** @type {number} */ r) => {
    const [[file, rank], [cx, cy]] = [geometry.spots[name], layout.spot(name)];
    return s("circle", {
      cx,
      cy,
      r,
      class: ["spot", (file + rank) % 2 ? "light" : "dark", !layout.open.has(name) && "closed"],
    });
  };
  const homes = sides.flatMap(([, side]) => side.home);
  const unshared = (/** @type {string} */ name) => homes.indexOf(name) === homes.lastIndexOf(name);
  /** A bomb and its zone have a hue of their own. Zones that meet keep their edges apart. */
  const bombs = Object.entries(geometry.bombs).map(([name, zone], index) => ({
    name,
    zone,
    look: { "data-hue": index % 4, "data-second": index > 3 },
    margin: 45 - 11 * (index % 2) - 4 * (index >> 2),
  }));
  const linesOf = ownLines(plan);
  const centre = geometry.centre.lines.filter((line) => line.every(layout.shows));
  return [
    maple(plan),
    each((side) => around(layout, side.home.filter(unshared), 44, 26, { class: "home" })),
    bombs.map(({ zone, look, margin }) => around(layout, zone, margin, margin - 12, { class: "zone", ...look })),
    each((side) => around(layout, side.start, 43, 43, { class: "start" })),
    each((side) => around(layout, side.finish, 43, 43, { class: "finish" })),
    s("path", { d: centre.map(([a, b]) => `M${layout.spot(a)}L${layout.spot(b)}`).join(""), class: "lines" }),
    each((_, colour) => s("path", { d: linesOf(colour), class: "lines own" })),
    each((side, colour) => [
      rescueZone(plan, colour),
      placed(layout.spot(side.exit), { class: "exit" }, s("circle", { r: 25 }), s("circle", { r: 25, class: "bands", pathLength: 80 })),
    ]),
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
    bombs.map(({ name, look }) => layout.shows(name) && bomb(layout.spot(name), look)),
    coordinates(plan),
  ];
}

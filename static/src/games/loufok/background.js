// The board itself: the chequer with its two camps, the worlds, and the places of the two piles.

import { s, t } from "#platform";
import { CELL, grain, numberOf, placed, slab } from "../kit.js";
import { SIZE } from "./layout.js";

/** @import { Now } from "./types.js" */

/** A little planet, each ringed at its own tilt. @param {Now} now @param {string} piece */
function world({ layout }, piece) {
  const transform = `rotate(${((Number(numberOf(piece)) * 37) % 70) - 35})`;
  return placed(
    layout.world(piece),
    { class: "world" },
    s("ellipse", { rx: 46, ry: 15, transform, class: "ring" }),
    s("circle", { r: 32, class: "globe" }),
    s("path", { d: "M27-17A32 32 0 0 1-17 27 40 40 0 0 0 27-17z", class: "night" }),
    s("text", numberOf(piece)),
  );
}

/** @param {Now} now */
export function background(now) {
  const { geometry, layout } = now;
  const sides = Object.entries(geometry.sides);
  const names = Object.keys(geometry.spots);
  const [width, height] = [geometry.files * CELL, geometry.ranks * CELL];
  const label = (
    /** @type {number} */ x,
    /** @type {number} */ y,
    /** @type {string} */ text,
    name = "coordinate",
  ) => s("text", { x, y, class: name }, text);
  return [
    slab([0, 0], [width + 12, height + 12], 8, { class: "inlay" }),
    slab([0, 0], [width, height], 2, { class: "square light" }),
    names
      .filter((name) => (geometry.spots[name][0] + geometry.spots[name][1]) % 2 === 0)
      .map((name) => slab(layout.spot(name), [CELL, CELL], 0, { class: "square dark" })),
    sides.map(([seat, side]) =>
      s(
        "g",
        { "data-seat": seat },
        slab([0, layout.spot(side.start[0])[1]], [width - 6, CELL - 6], 2, { class: "camp" }),
        side.pieces.map((piece) => {
          const [[slot, y], [planet]] = [layout.slot(piece), layout.world(piece)];
          return [
            slab([(slot + planet) / 2 + Math.sign(slot) * 4, y], [184, 102], 16, { class: "sky" }),
            slab([slot, y], [60, 84], 8, { class: "slot" }),
          ];
        }),
      ),
    ),
    [layout.pile, layout.reserve].map((at) => slab(at, [102, 136], 14, { class: "sky" })),
    grain(SIZE),
    sides.map(([seat, side]) =>
      s(
        "g",
        { "data-seat": seat },
        side.pieces.map((piece) => world(now, piece)),
      ),
    ),
    label(layout.pile[0], layout.pile[1] + 98, t("loufok.pile"), "caption"),
    label(layout.reserve[0], layout.reserve[1] + 98, t("loufok.reserve"), "caption"),
    names
      .filter((name) => name.slice(1) === "1")
      .map((name) => label(layout.spot(name)[0], height / 2 + 19, name[0])),
    names
      .filter((name) => name[0] === "a")
      .map((name) => label(-width / 2 - 19, layout.spot(name)[1], name.slice(1))),
  ];
}

// Groove's board.

import { s } from "#platform";
import { drive } from "../kit.js";
import { journey, perform } from "./animations.js";
import { background } from "./background.js";
import { draw, route } from "./drawing.js";
import { firstDraft, likely, miss, offer, pawnAt } from "./input.js";
import { layoutOf } from "./layout.js";
import { describe, occupant } from "./texts.js";

/** @import { BoardModule, Groove, State } from "./types.js" */

export { geometryOf } from "./geometry.js";
export { guide } from "./guide.js";
export { describe, occupant, read, score, tell } from "./texts.js";

/** @type {BoardModule<Groove>["createBoard"]} */
export const createBoard = drive({
  game: "groove", layout: layoutOf, draft: firstDraft, likely, pieceAt: pawnAt,
  background, draw, route, describe, occupant, offer, miss, journey, perform,
});

/** @type {NonNullable<BoardModule<Groove>["picture"]>} */
export function picture(geometry) {
  const pawns = Object.values(geometry.colours).map((side) => [side.pawns[0], side.start[0]]);
  const layout = layoutOf(geometry, { state: /** @type {State} */ ({ pawns: Object.fromEntries(pawns) }) });
  const [width, height] = layout.size;
  const viewBox = [-width / 2, -height / 2, width, height].join(" ");
  return s("svg", { viewBox, class: "groove", "aria-hidden": true }, background({ geometry, layout }));
}

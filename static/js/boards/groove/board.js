// Groove's board.

import { drive } from "../../kit/driver.js";
import { draw, route } from "./drawing.js";
import { firstDraft, miss, offer, pawnAt } from "./input.js";
import { layoutOf, SIZE } from "./layout.js";
import { perform } from "./performance.js";
import { scenery } from "./scenery.js";
import { describe, occupant } from "./words.js";

/** @import { BoardModule } from "../../kit/types.js" */
/** @import { Groove } from "./types.js" */

export { describe, occupant, read, score, tell } from "./words.js";

/** @type {BoardModule<Groove>["createBoard"]} */
export function createBoard(parts, geometry, onAction) {
  const design = {
    layout: layoutOf,
    draft: firstDraft,
    pieceAt: pawnAt,
    scenery,
    draw,
    route,
    describe,
    occupant,
    offer,
    miss,
    perform,
  };
  return drive({ game: "groove", size: [SIZE, SIZE], ...design }, parts, geometry, onAction);
}

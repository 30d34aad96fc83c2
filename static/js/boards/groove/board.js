// Groove's board.

import { drive } from "../../kit/driver.js";
import { draw, route } from "./drawing.js";
import { firstDraft, miss, needsReasons, offer, pawnAt, unknown } from "./input.js";
import { layoutOf } from "./layout.js";
import { journey, perform } from "./performance.js";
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
    needsReasons,
    unknown,
    journey,
    perform,
  };
  return drive({ game: "groove", ...design }, parts, geometry, onAction);
}

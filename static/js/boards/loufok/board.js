// Loufok's board.

import { drive } from "../../kit/driver.js";
import { draw, route } from "./drawing.js";
import { firstDraft, loufokAt, miss, targets } from "./input.js";
import { layoutOf } from "./layout.js";
import { journey, perform } from "./performance.js";
import { scenery } from "./scenery.js";
import { controls, note, prompt } from "./tray.js";
import { describe, limit, occupant } from "./words.js";

/** @import { BoardModule } from "../../kit/types.js" */
/** @import { Loufok } from "./types.js" */
/** @import { Now } from "./layout.js" */

export { describe, occupant, read, score, tell } from "./words.js";

/** @param {Now} now */
const offer = (now) => ({
  prompt: prompt(now),
  targets: targets(now),
  controls: controls(now),
  note: note(now),
  limit: limit(now.scene.state),
  aside: Boolean(now.draft.laying),
});

/** @type {BoardModule<Loufok>["createBoard"]} */
export function createBoard(parts, geometry, onAction) {
  const design = {
    layout: layoutOf,
    draft: firstDraft,
    pieceAt: loufokAt,
    scenery,
    draw,
    route,
    describe,
    occupant,
    offer,
    miss,
    needsReasons: (/** @type {Now} */ { draft }) => Boolean(draft.piece),
    journey,
    perform,
  };
  return drive({ game: "loufok", ...design }, parts, geometry, onAction);
}

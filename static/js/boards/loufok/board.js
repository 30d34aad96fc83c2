// Loufok's board.

import { drive } from "../../kit/driver.js";
import { draw, route } from "./drawing.js";
import { firstDraft, loufokAt, miss, targets } from "./input.js";
import { layoutOf, SIZE } from "./layout.js";
import { perform } from "./performance.js";
import { scenery } from "./scenery.js";
import { controls, note, prompt } from "./tray.js";
import { describe } from "./words.js";

/** @import { BoardModule } from "../../kit/types.js" */
/** @import { Now } from "./layout.js" */

export { describe, read, score, tell } from "./words.js";

/** @param {Now} now */
const offer = (now) => ({
  prompt: prompt(now),
  targets: targets(now),
  controls: controls(now),
  note: note(now),
  aside: Boolean(now.draft.laying),
});

/** @type {BoardModule["createBoard"]} */
export function createBoard(parts, geometry, onAction) {
  const design = {
    layout: layoutOf,
    draft: firstDraft,
    pieceAt: loufokAt,
    scenery,
    draw,
    route,
    describe,
    offer,
    miss,
    perform,
  };
  return drive({ game: "loufok", size: SIZE, ...design }, parts, geometry, onAction);
}

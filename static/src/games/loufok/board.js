// Loufok's board.

import { drive } from "../kit.js";
import { journey, perform } from "./animations.js";
import { background } from "./background.js";
import { draw, route } from "./drawing.js";
import { firstDraft, loufokAt, miss, targets } from "./input.js";
import { layoutOf } from "./layout.js";
import { describe, limit, occupant } from "./texts.js";
import { controls, note, prompt } from "./tray.js";

/** @import { BoardModule, Loufok, Now } from "./types.js" */

export { guide } from "./guide.js";
export { describe, occupant, read, score, tell } from "./texts.js";

/** @type {BoardModule<Loufok>["geometryOf"]} */
export const geometryOf = (builtIn) => builtIn.standard;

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
export const createBoard = drive({
  game: "loufok", layout: layoutOf, draft: firstDraft, pieceAt: loufokAt,
  background, draw, route, describe, occupant, offer, miss, journey, perform,
});

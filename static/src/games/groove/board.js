// Groove's board.

import { drive } from "../kit.js";
import { journey, perform } from "./animations.js";
import { background } from "./background.js";
import { draw, route } from "./drawing.js";
import { firstDraft, miss, needsReasons, offer, pawnAt, unknown } from "./input.js";
import { layoutOf } from "./layout.js";
import { describe, occupant } from "./texts.js";

/** @import { BoardModule, Groove } from "./types.js" */

export { describe, occupant, read, score, tell } from "./texts.js";

/** @type {BoardModule<Groove>["createBoard"]} */
export const createBoard = drive({
  game: "groove", layout: layoutOf, draft: firstDraft, pieceAt: pawnAt,
  background, draw, route, describe, occupant, offer, miss, needsReasons, unknown, journey, perform,
});

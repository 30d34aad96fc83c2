// Dragging a piece to a spot: the same choice as a tap on each.

import { pin } from "./animation.js";
import { nearest } from "./scene.js";

/** @import { Point, Target } from "./types.js" */

/** Pixels that a pointer must travel before it is a drag and not a tap. */
const SLACK = 10;

/**
 * @param {HTMLElement} board @param {Element} pieces
 * @param {{pointOf: (event: MouseEvent) => Point, targets: () => Target[], reach: number,
 *   trace: (path?: Point[]) => void}} stage
 */
export function allowDragging(board, pieces, { pointOf, targets, reach, trace }) {
  /** @type {{key: string, ply?: string, x: number, y: number, held?: Animation} | undefined} */
  let grip;
  /** The click that follows a drag is not a tap. */
  let dropped = false;

  /** @param {PointerEvent} event */
  function under(event) {
    const target = nearest(targets(), ({ at }) => at, pointOf(event), reach);
    return target?.kind === "spot" ? target : undefined;
  }

  function release() {
    grip?.held?.cancel();
    if (grip?.held) trace();
    grip = undefined;
  }

  board.addEventListener("pointerdown", (event) => {
    const { key, kind } = /** @type {HTMLElement} */ (event.target).dataset;
    release();
    dropped = false;
    if (key && kind === "piece" && event.isPrimary && !event.button)
      grip = { key, ply: board.dataset.ply, x: event.clientX, y: event.clientY };
  });

  board.addEventListener("pointermove", (event) => {
    if (!grip || !event.isPrimary) return;
    const { key, ply, x, y, held } = grip;
    const piece = targets().find((target) => target.key === key);
    if (!piece || ply !== board.dataset.ply || !event.buttons) return release();
    if (!held && Math.hypot(event.clientX - x, event.clientY - y) < SLACK) return;
    if (!held) {
      board.setPointerCapture(event.pointerId);
      piece.choose();
    }
    held?.cancel();
    grip.held = pin(pieces.querySelector(`[data-key="${key}"]`), pointOf(event));
    trace(under(event)?.path);
  });

  board.addEventListener("pointerup", (event) => {
    dropped = Boolean(grip?.held);
    const spot = dropped && grip?.ply === board.dataset.ply && under(event);
    release();
    if (!spot) return;
    pieces.toggleAttribute("data-dropped", true);
    spot.choose();
    pieces.toggleAttribute("data-dropped", false);
  });
  board.addEventListener("pointercancel", release);

  /** @param {MouseEvent} event */
  const swallow = (event) => dropped && event.detail && event.stopImmediatePropagation();
  board.addEventListener("click", swallow, { capture: true });
}

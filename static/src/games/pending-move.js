// A move that is shown before the server has answered. The drawing keeps the true state: only an
// animation holds the piece where it is going.

import { Journeys, pin, settle } from "./animation.js";

/** @import { Journey, Wire } from "./types.js" */

/** @param {Element} layer The pieces. */
export function createPendingMove(layer) {
  /**
   * @type {{action: string, ply: number, journey: Journey, piece: Element, began: number,
   *   length: number, held?: Animation} | undefined}
   */
  let shown;

  /** Gives the time that it takes. @param {Element} piece @param {Journey} journey */
  function travel(piece, { path, flies }) {
    const journeys = new Journeys();
    const length = flies ? journeys.fly(piece, path[0], path[1]) : journeys.walk(piece, path);
    journeys.play(layer);
    return length;
  }

  function forget() {
    shown?.held?.cancel();
    shown = undefined;
  }

  return {
    /** @param {Wire} action @param {number} ply @param {Journey} [journey] */
    begin(action, ply, journey) {
      const piece = journey && layer.querySelector(`[data-key="${journey.piece}"]`);
      if (shown || !journey || !piece) return;
      const held = pin(piece, journey.path[journey.path.length - 1]);
      const length = travel(piece, journey);
      // A piece that was dragged is there already.
      const dropped = layer.hasAttribute("data-dropped");
      if (dropped) settle(layer);
      const began = performance.now() - (dropped ? length : 0);
      shown = { action: JSON.stringify(action), ply, journey, piece, began, length, held };
    },

    /**
     * Let go of a move that no longer waits. If the game has not moved on, it walks back.
     * Gives the milliseconds of its animation that have been seen.
     * @param {Wire | undefined} pending @param {number} ply @param {Wire[]} events
     */
    end(pending, ply, events) {
      if (!shown || (JSON.stringify(pending) === shown.action && ply === shown.ply)) return 0;
      const { journey, piece, began, length } = shown;
      const refused = ply === shown.ply;
      forget();
      if (refused) travel(piece, { ...journey, path: [...journey.path].reverse() });
      const played = events.some((event) => Object.values(event).includes(journey.piece));
      return played ? Math.min(performance.now() - began, length) : 0;
    },

    /** The board has another shape. */
    forget,
  };
}

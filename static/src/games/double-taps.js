// Double taps. A button that appears under a finger which has just tapped sleeps for a moment.

/** How long a slow double tap may take, in milliseconds. */
const DOUBLE_TAP = 900;
/** How far its second half may stray, in pixels. */
const STRAY = 10;

/** @param {Element | null | undefined} button */
export const isAsleep = (button) => Boolean(button?.hasAttribute("data-asleep"));

/** @param {Element} button @param {boolean} asleep */
function setAsleep(button, asleep) {
  button.toggleAttribute("data-asleep", asleep);
  if (asleep) button.setAttribute("aria-disabled", "true");
  else button.removeAttribute("aria-disabled");
}

/**
 * Gives a function to call after each redraw.
 * @param {HTMLElement} board @param {HTMLElement} panel
 */
export function guardTaps(board, panel) {
  /** @type {{x: number, y: number, key?: string, ply?: string} | undefined} */
  let last;
  /** @type {number | undefined} */
  let timer;

  function wake() {
    last = undefined;
    for (const part of [board, panel])
      part.querySelectorAll("[data-asleep]").forEach((button) => setAsleep(button, false));
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    // The keyboard's clicks have no `detail`.
    if (event.detail && isAsleep(button)) return event.stopPropagation();
    if (last && event.detail && !button) return;
    clearTimeout(timer);
    wake();
    if (!event.detail) return;
    last = { x: event.clientX, y: event.clientY, key: button?.dataset.key, ply: board.dataset.ply };
    timer = setTimeout(wake, DOUBLE_TAP);
  }

  for (const part of [board, panel]) part.addEventListener("click", onClick, { capture: true });

  return function lull() {
    if (!last) return;
    const { x, y, key, ply } = last;
    const spots = ply === board.dataset.ply ? [] : board.querySelectorAll("[data-kind=spot]");
    for (const button of [...panel.querySelectorAll("button"), ...spots]) {
      const { left, right, top, bottom } = button.getBoundingClientRect();
      const under = x > left - STRAY && x < right + STRAY && y > top - STRAY && y < bottom + STRAY;
      const isNew = button.getAttribute("data-key") !== key || ply !== board.dataset.ply;
      if (under && isNew && !button.hasAttribute("data-harmless")) setAsleep(button, true);
    }
  };
}

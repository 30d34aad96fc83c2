// A list that follows its end unless the reader has scrolled back, and that loads what came before.

import { button, h, morph, t, toastRefusal } from "#platform";

/** @import { Child, Session } from "../types.js" */

/** @param {HTMLElement} box @param {"chat" | "log"} list */
export function createFeed(box, list) {
  let pinned = true;
  /** Where the list was last put. A box that shrinks leaves it there; a reader moves it. */
  let followed = 0;

  function follow() {
    if (!pinned) return;
    box.scrollTop = box.scrollHeight;
    followed = box.scrollTop;
  }

  function notice() {
    if (!box.clientHeight) return;
    const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 24;
    pinned = atEnd || (pinned && box.scrollTop >= followed);
  }

  box.addEventListener("scroll", notice);
  new ResizeObserver(follow).observe(box);

  /** What was in sight stays there. @param {Session} session */
  async function loadEarlier(session) {
    const below = box.scrollHeight - box.scrollTop;
    box.setAttribute("aria-busy", "true");
    await session.loadEarlier(list).catch(toastRefusal);
    box.removeAttribute("aria-busy");
    box.scrollTop = box.scrollHeight - below;
    box.focus({ preventScroll: true });
  }

  return {
    pin: () => ((pinned = true), follow()),
    /** @param {Session} session @param {Child} items */
    show(session, items) {
      if (box.scrollTop) notice();
      const earlier = button(t(`chat.earlier.${list}`), () => loadEarlier(session), {
        class: "small",
      });
      morph(
        /** @type {Element} */ (box.firstElementChild),
        session.earlier[list] !== undefined &&
          h("li", { key: "earlier", class: "earlier" }, earlier),
        items,
      );
      follow();
    },
  };
}

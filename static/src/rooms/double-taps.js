// A second tap never meets a new button: one that comes under the finger just after a tap is deaf
// for a moment. A board and its tray guard their own buttons.

/** How long a slow double tap takes, in milliseconds, and how far the finger strays, in pixels. */
const DOUBLE_TAP = 700;
const STRAY = 12;

/** @param {Element} control */
const meaning = (control) => control.getAttribute("aria-label") ?? control.textContent;

/** @param {{x: number, y: number}} finger */
const controlsUnder = ({ x, y }) =>
  [...document.querySelectorAll(":is(button, .button):not(.board *, .panel *)")].filter((control) => {
    const { left, top, right, bottom } = control.getBoundingClientRect();
    return x > left - STRAY && x < right + STRAY && y > top - STRAY && y < bottom + STRAY;
  });

export function guardDoubleTaps() {
  let release = () => {};

  /** @param {PointerEvent} finger */
  function guard(finger) {
    release();
    const known = new Map(controlsUnder(finger).map((control) => [control, meaning(control)]));
    const observer = new MutationObserver(() => {
      for (const control of controlsUnder(finger))
        if (known.get(control) !== meaning(control)) control.setAttribute("data-early", "");
    });
    const changes = { subtree: true, childList: true, characterData: true };
    observer.observe(document.body, { ...changes, attributeFilter: ["class", "hidden", "open"] });
    const timer = setTimeout(() => release(), DOUBLE_TAP);
    release = () => {
      clearTimeout(timer);
      observer.disconnect();
      for (const control of document.querySelectorAll("[data-early]"))
        control.removeAttribute("data-early");
    };
  }

  addEventListener(
    "pointerup",
    (finger) => controlsUnder(finger).some((each) => each.matches("[data-early]")) || guard(finger),
    { capture: true },
  );
}

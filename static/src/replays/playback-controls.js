// The slider, the buttons and the keys that move through a replay.

import { button, field, h, s, t } from "#platform";

/** @import { Timeline } from "./timeline.js" */

const GLYPHS = {
  first: "M6 5v14M18 6l-7 6 7 6",
  back: "m15 5-7 7 7 7",
  play: "M8 5v14l11-7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  forward: "m9 5 7 7-7 7",
  last: "M18 5v14M6 6l7 6-7 6",
};

/** @param {keyof typeof GLYPHS} name @param {() => void} press @param {object} [props] */
function control(name, press, props) {
  const label = t(`replay.do.${name}`);
  const glyph = s("path", { d: GLYPHS[name] });
  return button(
    s("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, glyph),
    press,
    { key: name, class: "quiet round", "aria-label": label, title: label, ...props },
  );
}

/** @param {Timeline} timeline @param {Node} extra A last button. */
export function playbackControls(timeline, extra) {
  const { at, last, playing } = timeline;
  // A button that became `disabled` would drop the keyboard's focus.
  const [atStart, atEnd] = [{ "aria-disabled": at === 0 }, { "aria-disabled": at === last }];
  return [
    h("input", {
      type: "range",
      max: last,
      "aria-label": t("replay.slider"),
      "aria-valuetext": t("replay.step_of", { step: at, last }),
      oninput: (/** @type {Event} */ event) => timeline.go(field(event).valueAsNumber),
    }),
    h("span", { class: "count muted", "aria-hidden": true }, `${at} / ${last}`),
    control("first", () => timeline.go(0), atStart),
    control("back", () => timeline.go(timeline.at - 1), atStart),
    control(playing ? "pause" : "play", () => timeline.toggle(), {
      key: "play",
      class: "primary round",
    }),
    control("forward", () => timeline.go(timeline.at + 1), atEnd),
    control("last", () => timeline.go(last), atEnd),
    extra,
  ];
}

/** The left and right arrows step, wherever they have no other use. @param {Timeline} timeline */
export function listenToKeys(timeline) {
  addEventListener("keydown", (event) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const taken = event.target instanceof Element && event.target.closest("dialog, input, select");
    if (!way || taken || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    timeline.go(timeline.at + way);
  });
}

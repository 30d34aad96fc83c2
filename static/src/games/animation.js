// Animations. The drawing always holds the latest state, and these only show how it got there:
// input never waits for one, and the next move cuts it short.
//
// Whatever moves is a sprite: a box of its own, which the browser slides without drawing it again.
// To move a shape inside an SVG would have it laid out and painted at every frame.

import { h, s } from "#platform";
import { sound } from "#platform/sound.js";

/** @import { Child, Point, Props } from "./types.js" */

const STEP = 105;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const calm = () => stillness.matches || document.hidden;

/** A sprite is 100 units wide, so its percentages are the drawing's units. @param {Point} point */
export const translate = ([x, y]) => `translate(${x}%, ${y}%)`;

/** Shapes about their own origin, in a box that can move. @param {Props} props @param {Child[]} shapes */
export const sprite = (props, ...shapes) =>
  h("div", props, s("svg", { viewBox: "-50 -50 100 100" }, ...shapes));

/** The animations of each layer's pieces. To ask the browser would make it work out all styles. */
const underWay = /** @type {WeakMap<Element, Animation[]>} */ (new WeakMap());

/** The `points` of a polyline. @param {Point[]} points */
export const through = (points) => points.map((point) => point.join(",")).join(" ");

/**
 * @param {Element | null | undefined} element @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} options
 */
export function animate(element, frames, options) {
  return calm()
    ? undefined
    : element?.animate(frames, { fill: "backwards", easing: "ease-out", ...options });
}

/**
 * Keep an element looking as it did until the animation reaches what changed it.
 * @param {Element | null | undefined} element @param {Keyframe} look @param {number} duration
 */
export const hold = (element, look, duration) => animate(element, [look, look], { duration });

/**
 * Show a piece at a point until the animation is cancelled, even with reduced motion.
 * @param {Element | null} piece @param {Point} at
 */
export function pin(piece, at) {
  const there = { transform: translate(at) };
  return piece?.animate([there, there], { fill: "both" });
}

/** End the journeys of the pieces in `layer`. @param {Element} layer */
export function settle(layer) {
  for (const animation of underWay.get(layer) ?? []) animation.finish();
  underWay.delete(layer);
}

/** The legs of the journeys that one update shows, played as one animation for each piece. */
export class Journeys {
  /** @type {Map<Element, {time: number, frame: Keyframe}[]>} */
  #stops = new Map();

  /** @param {Element | null} piece @param {number} time @param {Point} at @param {number} scale */
  #stop(piece, time, at, scale = 1) {
    if (!piece) return;
    const frame = { transform: `${translate(at)} scale(${scale})`, easing: "ease-in-out" };
    this.#stops.set(piece, [...(this.#stops.get(piece) ?? []), { time, frame }]);
  }

  /**
   * Hop from spot to spot. Gives the time of arrival.
   * @param {Element | null} piece @param {Point[]} path
   */
  walk(piece, path, start = 0) {
    path.forEach(([x, y], index) => {
      const time = start + index * STEP;
      if (index) {
        this.#stop(
          piece,
          time - STEP / 2,
          [(x + path[index - 1][0]) / 2, (y + path[index - 1][1]) / 2 - 14],
          1.14,
        );
        if (time > 0) sound("step", time);
      }
      this.#stop(piece, time, [x, y]);
    });
    return start + (path.length - 1) * STEP;
  }

  /**
   * Through the air. Gives the time of arrival.
   * @param {Element | null} piece @param {Point} from @param {Point} to
   */
  fly(piece, from, to, start = 0) {
    this.#stop(piece, start, from);
    this.#stop(piece, start + 220, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - 50], 1.7);
    this.#stop(piece, start + 440, to);
    return start + 440;
  }

  /** Cut short the journeys under way in `layer`, and set off. @param {Element} layer */
  play(layer) {
    if (!this.#stops.size) return;
    settle(layer);
    /** @type {Animation[]} */
    const journeys = [];
    underWay.set(layer, journeys);
    for (const [piece, stops] of this.#stops) {
      stops.sort((a, b) => a.time - b.time);
      const [first, last] = [stops[0].time, stops[stops.length - 1].time];
      const frames = stops.map(({ time, frame }) => ({
        ...frame,
        offset: (time - first) / (last - first || 1),
      }));
      const journey = animate(piece, frames, { delay: first, duration: last - first, easing: "linear" });
      if (journey) journeys.push(journey);
    }
  }
}

/**
 * Show `element` for the length of an animation.
 * @param {Element} layer @param {Element} element @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} options
 */
export function flash(layer, element, frames, options) {
  if (calm()) return;
  element.classList.add("fleeting");
  layer.append(element);
  const animation = element.animate(frames, { easing: "ease-out", ...options });
  animation.onfinish = animation.oncancel = () => element.remove();
}

/**
 * A ring and sparks that spread from a point.
 * @param {Element} layer @param {Point} at
 * @param {{radius: number, colours: string[], sparks: number, delay?: number}} look
 */
export function burst(layer, at, { radius, colours, sparks, delay = 0 }) {
  const options = { delay, duration: 420 + radius, easing: "cubic-bezier(.1,.7,.3,1)" };
  const ring = s("circle", {
    r: radius,
    fill: "none",
    stroke: colours[0],
    "stroke-width": radius / 7,
  });
  const rays = Array.from({ length: sparks }, (_, index) =>
    s("path", {
      d: "M0-9 20 0 0 9-20 0z",
      fill: colours[index % colours.length],
      transform: `rotate(${(index * 360) / sparks}) translate(${radius * (index % 2 ? 0.75 : 1.25)})`,
    }),
  );
  const frames = [
    { transform: `${translate(at)} scale(0.2)`, opacity: 1 },
    { opacity: 0.9, offset: 0.75 },
    { transform: `${translate(at)} scale(1)`, opacity: 0 },
  ];
  flash(layer, sprite({}, ring, rays), frames, options);
}

/** A piece has come home. @param {Element} layer @param {Point} at @param {number} delay */
export function cheer(layer, at, delay) {
  burst(layer, at, { radius: 95, colours: ["#ffd75e", "#fff"], sparks: 8, delay });
  sound("arrive", delay);
}

/** @param {Element} element @param {number} [delay] */
export function shake(element, delay = 0) {
  const frames = [0, -5, 5, -3, 2, 0].map((x) => ({ transform: `translate(${x}px, ${-x / 2}px)` }));
  animate(element, frames, { delay, duration: 380 });
}

/** @param {Element} host */
export const clearBanner = (host) => host.querySelector(".banner")?.remove();

/**
 * A banner across the board. A tap goes through it, and ends it. With reduced motion it only fades.
 * @param {Element} host @param {string} text @param {"joy" | "gloom"} mood @param {string} [detail]
 */
export function proclaim(host, text, mood, detail) {
  if (document.hidden) return;
  const banner = h("div", { class: ["banner", mood], "aria-hidden": true }, h("b", text), detail);
  clearBanner(host);
  host.append(banner);
  host.addEventListener("pointerdown", () => banner.remove(), { once: true });
  animate(banner, [{ transform: "scale(.4) rotate(-14deg)" }, {}], {
    duration: 380,
    easing: "cubic-bezier(.2,1.6,.4,1)",
  });
  const fade = [
    { opacity: 0 },
    { opacity: 1, offset: 0.08 },
    { opacity: 1, offset: 0.82 },
    { opacity: 0 },
  ];
  banner.animate(fade, detail ? 2000 : 1200).onfinish = () => banner.remove();
}

/** @param {HTMLElement} host */
export function confetti(host) {
  for (let index = 0; index < 60; index++) {
    const style = {
      left: `${Math.random() * 100}%`,
      background: `hsl(${(index * 67) % 360} 70% 58%)`,
    };
    const fall = `translate(${Math.random() * 80 - 40}px, ${host.clientHeight * 0.9}px)`;
    const frames = [
      { opacity: 1, transform: "none" },
      { opacity: 1, offset: 0.8 },
      { opacity: 0, transform: `${fall} rotate3d(1, ${Math.random()}, .4, ${900 + index * 9}deg)` },
    ];
    const timing = {
      delay: Math.random() * 900,
      duration: 1600 + Math.random() * 1200,
      easing: "ease-in",
    };
    flash(host, h("i", { class: "confetti", style }), frames, timing);
  }
}

// A die: a cube that tumbles and lands on its number.

import { h, s, t } from "#platform";
import { sound } from "#platform/sound.js";
import { animate } from "./animation.js";

/** The pips of each face, on a grid of three by three. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/** @param {number} number */
function drawFace(number) {
  const pips = [...PIPS[number - 1]].map(Number);
  return s(
    "svg",
    { viewBox: "-2 -2 4 4", class: `face of-${number}` },
    pips.map((pip) =>
      s("circle", {
        cx: (pip % 3) - 1,
        cy: Math.floor(pip / 3) - 1,
        r: number === 1 ? 0.56 : 0.37,
      }),
    ),
  );
}

/** A copy is much quicker than a drawing. @type {Node[]} */
const faces = [];
const face = (/** @type {number} */ number) => (faces[number] ??= drawFace(number)).cloneNode(true);

/**
 * @param {number} number
 * @param {"live" | "spent" | "idle"} [role] `spent` is an earlier roll; `idle` is only a picture.
 */
export function die(number, role = "live") {
  const others = [1, 2, 3, 4, 5, 6].filter((other) => other !== number);
  const label =
    role === "live"
      ? { role: "img", "aria-label": t("table.die", { n: number }) }
      : { "aria-hidden": true };
  return h(
    "span",
    { class: ["die", role], ...label },
    h("span", { class: "cube", "aria-hidden": true }, [number, ...others].map(face)),
  );
}

/** A die in the air, whose roll the server has yet to tell. It has no pips. */
export const thrownDie = () =>
  h(
    "span",
    { class: "die thrown", "aria-hidden": true },
    h("span", { class: "cube" }, PIPS.map(() => h("span", { class: "face" }))),
  );

/** Throw the dice that `host` shows. @param {Element} host */
export function tumble(host) {
  sound("roll");
  host.querySelectorAll(".die:not(.idle) .cube").forEach((cube, index) => {
    const way = index ? -1 : 1;
    const frames = [
      {
        transform: `translate(${-18 * way}px, -26px) rotateX(-400deg) rotateY(${290 * way}deg) rotate(40deg)`,
      },
      {
        transform: `translate(0, 2px) rotateX(-70deg) rotateY(${40 * way}deg) rotate(-8deg)`,
        offset: 0.6,
      },
      { transform: "translate(0, -4px) rotateX(12deg) rotateY(0) rotate(3deg)", offset: 0.82 },
      { transform: "translate(0, 0) rotateX(0) rotateY(0) rotate(0)" },
    ];
    animate(cube, frames, { duration: 480 + index * 70 });
  });
}

/** How much of a roll is still to play. @param {number} left @param {number} total */
export function pipsLeft(left, total) {
  const pips = Array.from({ length: total }, (_, index) =>
    h("i", { class: index < left && "left" }),
  );
  return h("div", { class: "pips" }, t("table.left", { n: left }), h("span", pips));
}

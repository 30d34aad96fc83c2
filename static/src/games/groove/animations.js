// What Groove's events look and sound like.

import { s } from "#platform";
import {
  burst, cheer, flash, hold, Journeys, proclaim, shake, sound, sprite, translate, tumble,
} from "../kit.js";

/** @import { Journey, Now, Point, Stage, Wire } from "./types.js" */

const FIRE = ["#fff3c4", "#ffb020", "#e8501c", "#3a2a22"];

/** @param {Stage} stage @param {Point} at @param {number} delay */
function explode({ board, layers }, at, delay) {
  [...FIRE].reverse().forEach((fill, index) => {
    const lobes = Array.from({ length: 7 }, (_, lobe) =>
      s("circle", {
        cx: 62,
        r: 46 + (lobe % 3) * 9,
        transform: `rotate(${lobe * 51.4 + index * 23})`,
      }),
    );
    const size = 1.5 - index * 0.3;
    const frames = [
      { transform: `${translate(at)} scale(0.1)`, opacity: 1 },
      { transform: `${translate(at)} scale(${size})`, opacity: 1, offset: 0.3 },
      { transform: `${translate(at)} scale(${size * 1.15})`, opacity: 0 },
    ];
    flash(layers.effects, sprite({}, s("g", { fill }, s("circle", { r: 50 }), lobes)), frames, {
      delay,
      duration: 900 - index * 90,
    });
  });
  burst(layers.effects, at, { radius: 290, colours: FIRE, sparks: 18, delay });
  shake(board, delay);
  sound("blast", delay);
}

/** @param {Now} now @param {Wire} action @param {Wire} preview @returns {Journey | undefined} */
export const journey = ({ scene, layout }, { pawn, to }, { path }) =>
  pawn && { piece: pawn, path: layout.along(pawn, path ?? [scene.state.pawns[pawn], to]), flies: !path };

/** @param {Now} now @param {Stage} stage @param {number} seen */
export function perform({ scene, layout }, stage, seen) {
  const { under, pieces, effects } = stage.layers;
  const journeys = new Journeys();
  const piece = (/** @type {string} */ pawn) => pieces.querySelector(`[data-key="${pawn}"]`);
  /**
   * Send a pawn to where it now is.
   * @param {string} pawn @param {string} from @param {number} start
   */
  const send = (pawn, from, start) =>
    journeys.fly(
      piece(pawn),
      layout.place(pawn, from),
      layout.place(pawn, scene.state.pawns[pawn]),
      start,
    );
  const captured = new Set();
  let time = -seen;

  for (const event of scene.events) {
    if (event.path)
      time = Math.max(0, journeys.walk(piece(event.pawn), layout.along(event.pawn, event.path), time));
    if (event.finish) cheer(effects, layout.spot(event.path.at(-1)), time);
    if (event.type === "roll") tumble(stage.panel);
    else if (event.type === "capture") {
      burst(effects, layout.spot(event.at), {
        radius: 120,
        colours: ["#fff", "#e8501c"],
        sparks: 10,
        delay: time,
      });
      sound("capture", time);
      send(event.pawn, event.at, time);
      hold(piece(event.pawn)?.querySelector(".body"), { transform: "none" }, time);
      captured.add(event.pawn);
    } else if (event.type === "bomb") {
      const at = event.path.at(-1);
      explode(stage, layout.spot(at), time);
      hold(under.querySelector(".scorch"), { opacity: 0 }, time);
      for (const [pawn, spot] of Object.entries({ ...event.victims, [event.pawn]: at })) {
        const landing = send(pawn, spot, time + 160);
        piece(pawn)
          ?.querySelectorAll(".ice, .frost")
          .forEach((ice) => hold(ice, { opacity: 0 }, landing));
      }
    } else if (event.type === "groove" || event.type === "retreat") {
      send(event.pawn, event.from, time);
      if (event.type === "groove") {
        proclaim(stage.board, "GROOVE", "joy");
        sound("flourish");
      }
    } else if (event.type === "place" && !captured.has(event.pawn))
      sound("step", Math.max(0, send(event.pawn, "taken", time)));
    if (event.pawn) time = Math.max(0, time);
  }
  journeys.play(pieces);
}

// What Loufok's events look and sound like.

import {
  burst, CELL, cheer, distance, flash, hold, Journeys, ownerOf, sound, sprite, translate, tumble,
} from "../kit.js";
import { card } from "./cards.js";

/** @import { Journey, Now, Point, Stage, Wire } from "./types.js" */

const FLIGHT = 340;

/**
 * The squares from one to another, in a line.
 * @param {Point} from @param {Point} to @returns {Point[]}
 */
function squares(from, to) {
  const steps = Math.round(Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])) / CELL);
  return Array.from({ length: steps + 1 }, (_, step) => [
    from[0] + ((to[0] - from[0]) * step) / steps,
    from[1] + ((to[1] - from[1]) * step) / steps,
  ]);
}

/** @param {Now} now @param {Wire} action @returns {Journey | undefined} */
export const journey = ({ scene, layout }, { piece, to }) =>
  to && { piece, path: squares(layout.spot(scene.state.pieces[piece]), layout.spot(to)) };

/** @param {Now} now @param {Stage} stage @param {number} seen */
export function perform({ scene, geometry, layout }, { layers, panel }, seen) {
  const journeys = new Journeys();
  let time = 0;

  /** @param {string} kind @param {Point} from @param {Point} to */
  function toss(kind, from, to, delay = time) {
    const frames = [
      {
        transform: `${translate(from)} rotate(${distance(from, to) / 20}deg) scale(1.6)`,
        opacity: 1,
      },
      { transform: `${translate(to)} rotate(0) scale(1)`, opacity: 1, offset: 0.7 },
      { transform: `${translate(to)} rotate(0) scale(1)`, opacity: 0 },
    ];
    flash(layers.effects, sprite({}, card(kind)), frames, { delay, duration: FLIGHT / 0.7 });
    sound("card", delay);
  }

  for (const event of scene.events) {
    const { type, seat, piece } = event;
    // A card that is in the air is not yet on its world.
    const laid = layers.under.querySelector(`[data-key="laid-${piece}"] > :last-child`);
    hold(laid, { opacity: 0 }, time + FLIGHT);
    if (type === "roll") tumble(panel);
    else if (type === "leg") {
      toss(event.card, layout.hand(ownerOf(piece)), layout.slot(piece));
      const element = layers.pieces.querySelector(`[data-key="${piece}"]`);
      time = journeys.walk(element, squares(layout.spot(event.from), layout.spot(event.to)), time - seen);
      [time, seen] = [Math.max(time, 0), 0];
      const { goal } = geometry.sides[ownerOf(piece)];
      if (goal.includes(event.to) && !goal.includes(event.from))
        cheer(layers.effects, layout.spot(event.to), time);
    } else if (type === "attack" || type === "defend") {
      const attack = type === "attack";
      toss(attack ? "attack" : "defence", layout.hand(seat), layout.slot(piece));
      const look = {
        radius: 110,
        colours: [attack ? "#d8321f" : "#3f9fe0", "#fff"],
        sparks: 10,
        delay: FLIGHT,
      };
      for (const at of [layout.slot(piece), layout.spot(scene.state.pieces[piece])])
        burst(layers.effects, at, look);
      sound(attack ? "capture" : "alliance", FLIGHT);
    } else if (type === "draw" || type === "deal" || type === "pass") {
      const [from, to] =
        type === "pass" ? [layout.hand(seat), layout.reserve] : [layout.pile, layout.hand(seat)];
      for (let index = 0; index < event.count; index++) toss("back", from, to, time + index * 70);
    } else if (type === "shuffle") toss("back", layout.reserve, layout.pile);
  }
  journeys.play(layers.pieces);
}

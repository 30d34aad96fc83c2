// The pieces of a board. Each is drawn again only when its look changes.

import { morph } from "#platform";
import { sprite, translate } from "./animation.js";
import { ownerOf } from "./scene.js";

/** @import { Piece } from "./types.js" */

/** @param {Element} layer */
export function createPieces(layer) {
  /** @type {Map<string, {stamp: string, element: Element}>} */
  let shown = new Map();

  /** @param {Piece} piece @param {string} stamp */
  function element({ name, at, where, looks, draw }, stamp) {
    const known = shown.get(name);
    if (known?.stamp === stamp) return known.element;
    const props = {
      key: name,
      class: ["piece", ...looks],
      "data-seat": ownerOf(name),
      "data-at": where,
      style: { transform: translate(at) },
    };
    return sprite(props, draw());
  }

  /** @param {Piece[]} pieces */
  return function show(pieces) {
    const stamps = pieces.map((piece) => JSON.stringify(piece));
    morph(layer, pieces.map((piece, index) => element(piece, stamps[index])));
    shown = new Map(pieces.map(({ name }, index) => [name, { stamp: stamps[index], element: layer.children[index] }]));
  };
}

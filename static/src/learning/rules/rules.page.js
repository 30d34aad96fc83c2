// A rules page: draws each figure on the game's own board, and plays its moves on request.

import { pageData } from "#platform";
import { loadGame } from "#games/load.js";
import { startPage } from "#site/start.js";
import "#games/table.css";
import "./rules.css";

const [game] = await Promise.all([loadGame(pageData.game), startPage()]);

for (const figure of document.querySelectorAll("figure")) {
  const scene = pageData.scenes[figure.dataset.figure ?? ""];
  const surface = /** @type {HTMLElement} */ (figure.querySelector(".surface"));
  const board = game.createBoard({ surface });
  board.show(scene);
  const drawn = /** @type {HTMLElement} */ (surface.firstElementChild);
  surface.style.setProperty("--ratio", drawn.style.getPropertyValue("--ratio"));
  const watch = figure.querySelector("button");
  if (watch) {
    watch.addEventListener("click", () => board.show({ ...scene, events: scene.past }));
    watch.hidden = false;
  }
}

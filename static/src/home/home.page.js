// The home page: opens a room in one tap, and lists those that are waiting.

import {
  announce, byId, codeOf, errorText, isEnter, recall, remember, slowSettings, t,
} from "#platform";
import { openRoom } from "#rooms/create.js";
import { startPage } from "#site/start.js";
import { keepChoices, overDays } from "./choices.js";
import { wireJoinBox } from "./join.js";
import { watchRooms } from "./rooms.js";
import { suggest } from "./suggestion.js";
import "./home.css";

await startPage();

const nameBox = /** @type {HTMLInputElement} */ (byId("name"));
const games = [...document.forms].filter((form) => form.dataset.game);
/** The button whose room is being opened. @type {HTMLButtonElement | undefined} */
let busy;

/** @param {HTMLButtonElement} [button] */
function showBusy(button) {
  busy?.removeAttribute("aria-busy");
  busy = button;
  busy?.setAttribute("aria-busy", "true");
  if (busy) announce(t("home.opening"));
}

/** @param {string} text @param {HTMLElement} place */
function complain(text, place) {
  for (const problem of document.querySelectorAll(".problem"))
    problem.textContent = problem === place ? text : "";
  nameBox.setAttribute("aria-invalid", String(place.id === "name-problem"));
  if (place.id === "name-problem") nameBox.focus();
}

/** @param {HTMLFormElement} form @param {HTMLButtonElement} button @param {string} [level] Of the one bot to play. */
async function create(form, button, level) {
  const againstBots = Boolean(level) || button.value === "bots";
  const game = form.dataset.game ?? "";
  const choices = new FormData(form);
  const name = nameBox.value.trim();
  if (!name && !againstBots) return complain(t("ui.name_needed"), byId("name-problem"));
  if (busy) return;
  showBusy(button);
  try {
    await openRoom({
      game,
      ...(overDays() && slowSettings(game)),
      name: name || t("home.guest"),
      players: level ? 2 : Number(choices.get("players")),
      bots: againstBots ? (level ?? String(choices.get("level"))) : undefined,
    });
    remember("name", name);
  } catch (error) {
    showBusy();
    const code = codeOf(error);
    complain(errorText(code), byId(code === "bad_name" ? "name-problem" : `${game}-problem`));
  }
}

nameBox.value ||= recall("name", "");
nameBox.addEventListener(
  "keydown",
  (event) => isEnter(event) && setTimeout(() => games[0].querySelector("button")?.focus()),
);
const suggestNext = () =>
  suggest((game, level, button) => create(games.find((form) => form.dataset.game === game) ?? games[0], button, level));
addEventListener("pageshow", ({ persisted }) => (showBusy(), persisted && suggestNext()));
for (const form of games) {
  for (const button of form.querySelectorAll("button")) {
    button.addEventListener("click", () => create(form, button));
    button.disabled = false;
  }
}
keepChoices();
wireJoinBox();
watchRooms();
suggestNext();

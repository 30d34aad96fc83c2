// The home page: what waits for this person, and three ways into a game.

import {
  announce, byId, codeOf, errorText, isEnter, joined, presetRules, recall, remember, sameFields,
  slowSettings, t,
} from "#platform";
import { openRoom } from "#rooms/create.js";
import { playNow } from "#rooms/lobby/play-now.js";
import { startPage } from "#site/start.js";
import { choices, chosenSeat, form, keepChoices } from "./choices.js";
import { wireJoinBox } from "./join.js";
import { openOneDevice } from "./one-device.js";
import { watchRooms } from "./rooms.js";
import { suggest } from "./suggestion.js";
import "./room-list.css";
import "./home.css";

/** @import { Wire } from "#games/types.js" */

await startPage();

const nameBox = /** @type {HTMLInputElement} */ (byId("name"));
/** The button whose room is being opened. @type {HTMLElement | undefined} */
let busy;
/** Other people's listed rooms, once they are known. @type {Wire[] | undefined} */
let listed;

/** @param {HTMLElement} [button] */
function showBusy(button) {
  busy?.removeAttribute("aria-busy");
  busy = button;
  busy?.setAttribute("aria-busy", "true");
  if (busy) announce(t("home.opening"));
}

/** @param {string} text @param {string} id */
function complain(text, id) {
  for (const problem of document.querySelectorAll(".problem")) problem.textContent = problem.id === id ? text : "";
  nameBox.setAttribute("aria-invalid", String(id === "name-problem"));
  if (id === "name-problem") nameBox.focus();
  else byId(id).scrollIntoView({ block: "nearest" });
}

/**
 * @param {HTMLElement} button @param {(name: string) => Promise<unknown>} enter Throws a `Refusal`.
 * @param {string} [nameless] What to call someone who gives no name, where none is needed.
 */
async function go(button, enter, nameless) {
  const name = nameBox.value.trim();
  if (!name && !nameless) return complain(t("ui.name_needed"), "name-problem");
  if (busy) return;
  showBusy(button);
  try {
    await enter(name || (nameless ?? ""));
    remember("name", name);
  } catch (error) {
    showBusy();
    complain(errorText(codeOf(error)), codeOf(error) === "bad_name" ? "name-problem" : "problem");
  }
}

/** @param {string} name @param {{game?: string, players?: number, bots?: string}} [wishes] */
function openChosen(name, wishes) {
  const { slow, game, players } = { ...choices(), ...wishes };
  return openRoom({ game, ...(slow && slowSettings(game, players)), name, players, seat: chosenSeat(game, players), bots: wishes?.bots });
}

/** Each way says what it will do, since some choices are folded away. */
function describeWays() {
  const { game, sizes, players, slow } = choices();
  const size = players > sizes[0] && t("home.players", { n: players });
  const waiting = listed
    ?.filter((room) => room.game === game && room.status === "waiting" && room.pace === "live")
    .filter(({ rules }) => sameFields(rules, presetRules(game, players).standard))
    .map(({ seats }) => /** @type {Wire[]} */ (Object.values(seats)))
    .filter((seats) => seats.length === players && seats.some(({ person }) => !person))
    .flat()
    .filter(({ online }) => online).length;
  byId("now-why").textContent = joined([waiting ? t("home.waiting", { n: waiting }) : t("home.way.now"), size], " · ");
  byId("friends-why").textContent = joined([t("home.way.friends"), size, slow && t("home.over_days")], " · ");
  byId("sizes").hidden = new Set(sizes).size < 2;
  byId("colours").hidden = !chosenSeat(game, players);
  byId("pace-why").hidden = !slow;
  for (const row of document.querySelectorAll("[data-learn]"))
    row.toggleAttribute("hidden", row.getAttribute("data-learn") !== game);
}

/** @type {Record<string, (button: HTMLElement) => unknown>} */
const WAYS = {
  now: (button) => go(button, (name) => playNow({ game: choices().game, players: choices().players, name })),
  friends: (button) => go(button, openChosen),
  bots: (button) => go(button, (name) => openChosen(name, { bots: choices().level }), t("home.guest")),
  device: () => openOneDevice(choices().game),
};

const suggestNext = () =>
  suggest((game, bots, button) => go(button, (name) => openChosen(name, { game, players: 2, bots }), t("home.guest")));

nameBox.value ||= recall("name", "");
// Whichever way is taken, its own form does not ask again.
nameBox.addEventListener("input", () => remember("name", nameBox.value.trim()));
nameBox.addEventListener("keydown", (event) => isEnter(event) && setTimeout(() => byId("now").focus()));
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("pageshow", ({ persisted }) => (showBusy(), persisted && suggestNext()));
for (const [id, take] of Object.entries(WAYS)) {
  byId(id).addEventListener("click", () => take(byId(id)));
  byId(id).removeAttribute("disabled");
}
keepChoices(describeWays);
wireJoinBox();
watchRooms((rooms) => ((listed = rooms), describeWays()));
suggestNext();

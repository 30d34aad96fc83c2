// A game for the people round one device: their names, and one tap.

import {
  apiOnce, duration, errorText, gameName, h, loadTexts, muted, openDialog, pageData, picker,
  problemLine, recall, refreshDialogs, refusalText, remember, sameJson, t, toast,
} from "#platform";
import { createRoom, goToRoom } from "#rooms/create.js";
import { chosenSeat } from "./choices.js";

/** The choices of seconds for a turn. */
const CLOCKS = [0, 15, 30, 60, 120];
const FEWEST = 2;

/** The numbers of seats that a game is played with. @param {string} game */
const sizes = (game) => pageData.games[game].seatings.map((seats) => seats.length);

/**
 * Gives what seats some names at a new table. After a refusal it goes on with the same room, if
 * those already seated are still wanted.
 * @param {string} game
 */
function createSeater(game) {
  let table = { room: "", terms: {}, names: /** @type {string[]} */ ([]), tokens: /** @type {string[]} */ ([]) };
  return async (/** @type {string[]} */ names, /** @type {number} */ clock) => {
    const players = Math.min(...sizes(game).filter((n) => n >= names.length));
    const terms = { players, seat: chosenSeat(game, players), clock: clock || undefined };
    if (!sameJson([table.terms, table.names], [terms, names.slice(0, table.names.length)])) {
      const { room, token } = await createRoom({ game, name: names[0], ...terms });
      table = { room, terms, names: [names[0]], tokens: [token] };
    }
    for (const name of names.slice(table.names.length)) {
      const { token } = await apiOnce(`/rooms/${table.room}/join`, { name, guest: true }, true);
      table.names.push(name);
      table.tokens.push(token);
    }
    return table;
  };
}

/** Ask for the names, then start the game. @param {string} game */
export async function openOneDevice(game) {
  try {
    await loadTexts("device");
  } catch {
    return toast(errorText("part_missing"));
  }
  const [most, seat] = [Math.max(...sizes(game)), createSeater(game)];
  const usual = recall("names", [recall("name", "")]);
  let [problem, busy, clock] = ["", false, 0];

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    const boxes = [...dialog.querySelectorAll("input")];
    const names = boxes.map(({ value }) => value.trim()).filter(Boolean);
    busy = names.length >= FEWEST;
    problem = busy ? "" : t("device.too_few");
    refreshDialogs();
    if (!busy) return boxes.find(({ value }) => !value.trim())?.focus();
    try {
      const { room, tokens } = await seat(names, clock);
      remember("names", names);
      // A screen with a mouse stands upright, and its players sit side by side.
      remember(`facing.${room}`, matchMedia("(pointer: coarse)").matches);
      await goToRoom(room, tokens, true);
      addEventListener("pagehide", () => dialog.close(), { once: true });
    } catch (error) {
      [problem, busy] = [refusalText(error), false];
      refreshDialogs();
    }
  }

  /** @param {unknown} _ @param {number} index */
  const box = (_, index) =>
    h(
      "label",
      { class: "field" },
      h("span", t(index < FEWEST ? "device.player" : "device.optional", { number: index + 1 })),
      h("input", { value: usual[index], autofocus: !usual[index], autocomplete: "off", spellcheck: "false", dir: "auto" }),
    );

  const dialog = openDialog(t("device.title", { game: gameName(game) }), () =>
    h(
      "form",
      { class: "stack", onsubmit },
      Array.from({ length: most }, box),
      most > FEWEST && muted(t("device.order")),
      picker(
        t("device.clock"),
        CLOCKS.map((time) => [`${time}`, time ? duration(time) : t("device.no_clock")]),
        `${clock}`,
        (time) => (clock = Number(time)),
      ),
      problemLine(problem),
      h("button", { class: "primary", "aria-busy": busy }, t("device.start")),
    ),
  );
}

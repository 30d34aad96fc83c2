// The form that makes a tournament.

import {
  api, byId, duration, gameName, h, morph, nameField, pageData, picker, problemLine, refusalText,
  remember, t, typed, withPassword,
} from "#platform";
import { boardChoice } from "#games/board-choice.js";
import { boardOf, lengthOf, presetsFor, withOption } from "#games/house-rules.js";
import { startPage } from "#site/start.js";
import "#games/woods.css";
import "#games/board-choice.css";
import "./tournament.css";

/** In seconds: the clocks offered for a turn, and the break before a round that starts by itself. */
const PACES = {
  live: { clocks: [60, 30, 120, 300], interval: 120 },
  slow: { clocks: [86400, 43200, 172800, 259200], interval: 3600 },
};
const ROUNDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15];

await startPage();

const games = Object.keys(pageData.games);
/** @type {Record<string, string>} */
const chosen = { rounds: "3" };
/** By game, the board that was chosen. Until then, each preset has its own. @type {Record<string, unknown>} */
const boards = {};
let [problem, busy] = ["", false];

/**
 * A list to choose from. A choice that it no longer offers gives way to its first.
 * @param {string} name @param {[string | number, string][]} offered @param {() => string} [note]
 */
function choice(name, offered, note) {
  const options = offered.map(
    ([value, text]) => [String(value), text],
  );
  if (!options.some(([value]) => value === chosen[name])) chosen[name] = options[0][0];
  const label = t(`club.new.${name}`);
  const change = (/** @type {string} */ value) => ((chosen[name] = value), draw());
  return picker(
    [label, note && h("small", { class: "muted" }, note())],
    options,
    chosen[name],
    change,
    { name },
  );
}

const pace = () => PACES[chosen.pace === "slow" ? "slow" : "live"];
const presets = () => presetsFor(chosen.game, Number(chosen.players));
const preset = () => presets().find(({ name }) => name === chosen.preset) ?? presets()[0];
const rules = () =>
  boards[chosen.game] ? withOption(chosen.game, preset().options, "board", boards[chosen.game]) : preset().options;

function length() {
  const time = chosen.pace === "live" && lengthOf(chosen.game, rules(), Number(chosen.players));
  return time ? t("club.new.length", { time }) : "";
}

/** @param {SubmitEvent} event */
async function create(event) {
  event.preventDefault();
  if (busy) return;
  const [title, name] = [typed(event, "title"), typed(event)];
  problem = !title ? t("club.new.title_needed") : !name ? t("ui.name_needed") : "";
  busy = !problem;
  draw();
  if (problem) return;
  try {
    const made = await withPassword((password) =>
      api("/tournaments", {
        password,
        title,
        name,
        circle: new URLSearchParams(location.search).get("circle") ?? undefined,
        game: chosen.game,
        players: Number(chosen.players),
        rounds: Number(chosen.rounds),
        pace: chosen.pace,
        clock: Number(chosen.clock),
        rules: rules(),
        auto: chosen.start === "auto",
        interval: pace().interval,
      }),
    );
    remember("name", name);
    location.replace(`/t/${made.tournament}#key=${made.token}`);
  } catch (error) {
    [problem, busy] = [refusalText(error), false];
    draw();
  }
}

function draw() {
  const sizes = () => pageData.games[chosen.game].seatings.map((seats) => seats.length);
  const settings = [
    choice(
      "game",
      games.map((game) => [game, gameName(game)]),
    ),
    choice(
      "players",
      [...new Set(sizes())].map((n) => [n, t("club.new.seats", { n })]),
    ),
    choice(
      "rounds",
      ROUNDS.map((n) => [n, String(n)]),
    ),
    choice(
      "pace",
      Object.keys(PACES).map((name) => [name, t(`club.pace.${name}`)]),
    ),
    choice(
      "clock",
      pace().clocks.map((seconds) => [seconds, duration(seconds)]),
    ),
    choice(
      "preset",
      presets().map(({ name, title }) => [name, title]),
      length,
    ),
    boardChoice(chosen.game, rules(), (wanted) => ((boards[chosen.game] = boardOf(chosen.game, wanted)), draw()), draw),
    choice(
      "start",
      [
        ["tap", t("club.new.by_tap")],
        ["auto", t("club.new.by_themselves")],
      ],
      () =>
        chosen.start === "auto" ? t("club.new.interval", { time: duration(pace().interval) }) : "",
    ),
  ];
  const title = h("input", { name: "title", maxlength: 60, dir: "auto", autocomplete: "off" });
  morph(
    byId("page"),
    h("p", t("club.pitch")),
    h(
      "form",
      { class: "card stack", onsubmit: create },
      h("label", { class: "field" }, h("span", t("club.new.name")), title),
      nameField(),
      h("div", settings),
      problemLine(problem),
      h("button", { class: "primary large", "aria-busy": busy }, t("club.new.create")),
    ),
  );
}

draw();

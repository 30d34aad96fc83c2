// A finished game's page. The replay, the analysis and the check of the dice each come when ready.

import {
  announce, api, byId, h, icon, morph, pageData, recall, remember, t, token, withRetry,
} from "#platform";
import { differences } from "#games/house-rules.js";
import { loadGame, outcome } from "#games/load.js";
import { startPage } from "#site/start.js";
import { ribbons, story } from "./alliances.js";
import { moments } from "./analysis.js";
import { checks, conclusion, rolls, seal, verdict } from "./dice.js";
import { fetchAnalysis } from "./fetch-analysis.js";
import { graph, legend } from "./graph.js";
import { offerToPlayOn, startingStep } from "./play-on.js";
import { listenToKeys } from "./playback-controls.js";
import { finisher, nameOf, players, seats } from "./players.js";
import { spoken, talkCard } from "./talk.js";
import { Timeline } from "./timeline.js";
import { audit } from "./verify-dice.js";
import { createViewer } from "./viewer.js";
import "#games/table.css";
import "./replay.css";
import "#learning/coach/coach.css";

/** @import { Witnessed } from "#rooms/connection/fairness.js" */
/** @import { Analysis } from "./types.js" */

const { room, number } = pageData;
const address = `/rooms/${room}/games/${number}`;
const seen = recall(`fair.${room}.${number}`, /** @type {Witnessed | undefined} */ (undefined));
const playOn = /** @type {HTMLButtonElement} */ (byId("play-on"));
const [game] = await Promise.all([loadGame(pageData.game), startPage()]);

/** @param {string} path @param {HTMLElement} place Where a refusal is told. */
const fetchPart = (path, place) => withRetry(place, () => api(address + path));

/** @param {{done?: number, total?: number}} progress */
function showProgress({ done, total }) {
  const bar = h("progress", { value: done, max: total });
  morph(byId("chances"), h("label", { class: "stack muted" }, t("replay.analysing"), bar));
}

morph(
  byId("players"),
  seats.map((seat) => {
    const { bot, stood_in: n, resigned, replaced, absent } = players[seat];
    const left = (absent && "table.absent") || (replaced && "table.replaced") || (resigned && "replay.resigned");
    const robot = bot ? t(`ui.level.${bot}`) : n && t("replay.stood_in", { n });
    return h(
      "li",
      h("span", { class: "name" }, token(seat), " ", nameOf(seat), " "),
      left && h("small", t(left), " "),
      robot ? h("small", icon("robot"), " ", robot) : null,
    );
  }),
);
showProgress({});

// The frames come first: they share one worker with the analysis.
const { frames } = await fetchPart("/frames", byId("caption"));
const own = seen?.seat && seen.seat in players ? seen.seat : undefined;
const show = createViewer(game, own);
const chancesNow = h("ul", { class: "plain legend" });
/** @type {Analysis | undefined} */
let analysis;

const timeline = new Timeline(frames, (animate) => {
  show(timeline, animate);
  playOn.disabled = startingStep(timeline) < 0;
  showChances();
  keepStep();
});

/** @type {number | undefined} */
let keeping;

/** The address holds the step, for a reload or a link. Browsers limit how often it may change. */
function keepStep() {
  const write = () =>
    history.replaceState(null, "", timeline.at ? `#step=${timeline.at}` : location.href.split("#")[0]);
  if (keeping === undefined) write();
  clearTimeout(keeping);
  keeping = setTimeout(() => ((keeping = undefined), write()), 350);
}

function askedStep() {
  return Number(/step=(\d+)/.exec(location.hash)?.[1] ?? 0);
}

function showChances() {
  byId("chances").style.setProperty("--now", `${(timeline.at / timeline.last) * 100}%`);
  if (analysis) morph(chancesNow, legend(analysis.chances[timeline.at]));
}

const ending = frames[timeline.last].state;
if (ending.rules) {
  const told = differences(game.name, ending.rules).join(" ");
  playOn.parentElement?.before(h("p", { class: "muted house" }, h("b", t("house.title")), " ", told));
}
// After a resignation, the title and the word "resigned" have said it all.
if (ending.reason === "call") {
  byId("players").append(h("li", { class: "muted" }, outcome(game.name, ending, finisher)));
}

const left = recall("step", { address: "", step: 0 });
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
// On a reload, the step last shown may be a moment newer than the address.
timeline.go(arrival?.type === "reload" && left.address === address ? left.step : askedStep());
addEventListener("hashchange", () => timeline.go(askedStep()));
addEventListener("pagehide", () => remember("step", { address, step: timeline.at }));
listenToKeys(timeline);
playOn.addEventListener("click", () => offerToPlayOn(timeline, own));

const recorded = fetchPart("", byId("dice")).then((record) => {
  const findings = audit(record, frames, seen);
  morph(byId("dice"), checks(findings), seal(record), rolls(frames));
  morph(byId("audited"), verdict(findings));
  if (conclusion(findings) === "altered") byId("audit").toggleAttribute("open", true);
  timeline.dealings = Array.isArray(record?.diplomacy) ? record.diplomacy : [];
  if (timeline.dealings.length) show(timeline, false);
});

fetchPart("/talk", byId("talked")).then(({ talk }) => {
  timeline.talk = spoken(talk, recall(`shared.${room}`, false));
  morph(byId("talked"), timeline.talk.length > 0 && talkCard(timeline));
  if (timeline.talk.length) show(timeline, false);
});

fetchAnalysis(byId("chances"), showProgress).then(async (found) => {
  analysis = found;
  byId("chances").replaceChildren(graph(found, timeline), chancesNow);
  byId("moments").replaceChildren(...moments(game, found, timeline, own));
  showChances();
  announce(t("replay.analysed"));
  await recorded;
  if (!timeline.dealings.length) return;
  chancesNow.before(ribbons(timeline.dealings, timeline));
  byId("moments").prepend(story(game, timeline.dealings, found, timeline));
});

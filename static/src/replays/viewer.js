// The board of a replay, with its caption and controls.

import { announce, button, byId, flexRow, h, linkButton, morph, t } from "#platform";
import { readingButton } from "#games/read-position.js";
import { legend } from "#learning/coach/explain.js";
import { tellDealing } from "./alliances.js";
import { againAt, betterWay, story } from "./analysis.js";
import { playbackControls } from "./playback-controls.js";
import { nameOf, namesAt, seats } from "./players.js";
import { recentLines } from "./talk.js";

/** @import { Game } from "#games/types.js" */
/** @import { Timeline } from "./timeline.js" */

/** How many steps back a board looks, to mark the last move. */
const MEMORY = 24;

/** @param {Game} game @param {string} [facing] The seat drawn at the bottom. */
export function createViewer(game, facing = seats[0]) {
  const board = game.createBoard({ surface: byId("surface"), tray: byId("tray") });
  let said = "";

  /** @param {Timeline} timeline @param {boolean} animate */
  return function show(timeline, animate) {
    const { frames, at, mistake, playing } = timeline;
    const [frame, { lines, marks = [] }] = [frames[at], mistake ?? { lines: undefined }];
    // The game is over, so the hand of whoever is to play lies open.
    const state = { ...frame.state, ...frame.private?.[frame.state.turn] };
    board.show({
      state,
      facing,
      nameOf: namesAt(frames[at + 1]),
      events: animate ? frame.events : [],
      past: lines ? [] : frames.slice(Math.max(0, at - MEMORY), at + 1).flatMap(({ events }) => events),
      hint: lines ? undefined : mistake?.better,
      marks,
    });

    byId("tray").classList.toggle("over", !frame.state.actor);
    const read = readingButton(() => game.read(frame.state, nameOf));
    morph(byId("transport"), playbackControls(timeline, read));
    /** @type {HTMLInputElement} */ (byId("transport").firstElementChild).valueAsNumber = at;

    const dealt = timeline.dealings
      .filter((step) => step.at === at)
      .map((step) => tellDealing(game, step, timeline));
    const text = mistake ? betterWay(game, mistake) : [story(game, frame), ...dealt].join(" ");
    const played = () => {
      timeline.perform(at + 1);
      byId("transport").querySelector("input")?.focus({ preventScroll: true });
    };
    byId("caption").classList.toggle("advice", Boolean(mistake));
    morph(
      byId("caption"),
      h("p", text),
      lines && legend({ facts: [], lines, marks }, "played"),
      mistake &&
        flexRow(
          "",
          button(t("replay.played"), played, { key: "played", class: "small" }),
          linkButton(
            againAt({ seat: mistake.seat, frame: mistake.frame }),
            "small",
            t("coach.again.title"),
          ),
        ),
    );
    morph(byId("said"), recentLines(timeline));
    if (said && said !== `${at} ${text}` && !playing) announce(text);
    said = `${at} ${text}`;
  };
}

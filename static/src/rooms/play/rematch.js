// Proposing the next game.

import {
  button, gameName, h, openDialog, pageData, picker, presetRules, refreshDialogs, seatName, t,
} from "#platform";
import { presetOf, withPreset } from "#games/house-rules.js";
import { rulesChoice, tableOf } from "../lobby/house-rules.js";
import { boundTo } from "../people/identity.js";

/** @import { Room, Session } from "../types.js" */

/** @param {Room} room @param {Session} session */
export function openProposal(room, session) {
  const wish = {
    game: session.view.game,
    players: `${session.view.order.length}`,
    seat: session.view.you ?? "",
  };
  /** The rules wished for each game: those just played, or else its standard ones; and for how many. */
  const wished = { [wish.game]: { rules: session.view.rules, size: session.view.order.length } };
  const people = room.humanSeats.length;

  /**
   * A choice among `values`, which keeps the wish if it still can.
   * @param {keyof wish} name @param {string[]} values @param {(value: string) => string} label
   */
  function choice(name, values, label) {
    if (!values.includes(wish[name])) wish[name] = values[0];
    const options = [...new Set(values)].map(
      (value) => [value, label(value)],
    );
    return (
      options.length > 1 &&
      picker(
        t(`room.next.${name}`),
        options,
        wish[name],
        (value) => ((wish[name] = value), refreshDialogs()),
      )
    );
  }

  /** @param {() => void} close */
  function content(close) {
    const { game } = wish;
    const { seatings, options } = pageData.games[game];
    const table = [
      choice("game", Object.keys(pageData.games), gameName),
      choice(
        "players",
        seatings.map((seats) => `${seats.length}`),
        String,
      ),
      session.view.you &&
        choice(
          "seat",
          seatings.filter((seats) => `${seats.length}` === wish.players).flat(),
          seatName,
        ),
    ];
    const players = Number(wish.players);
    const presets = presetRules(game, players);
    const { rules, size } = wished[game] ?? { rules: presets.standard, size: players };
    const preset = presets[presetOf(game, rules) ?? ""];
    const fitting = Object.fromEntries(
      Object.entries(preset ? withPreset(game, size, rules, preset) : rules).filter(
        ([name]) => (options[name].players ?? players) === players,
      ),
    );
    const proposal = { game, players, seat: wish.seat || undefined, rules: fitting };
    const now = tableOf(room);
    const next = { ...now, game, players, bots: Math.max(0, Math.min(players - people, now.bots)), rules: fitting };
    const propose = () => (close(), session.send("rematch", proposal));
    return [
      h("div", table),
      people > players && h("p", { class: "aside" }, t("room.next.fewer", { n: people - players })),
      ...rulesChoice(next, (chosen) => ((wished[game] = { rules: chosen, size: players }), refreshDialogs())),
      button(t("room.next.propose"), propose, {
        key: "propose",
        class: "primary",
        autofocus: true,
      }),
    ];
  }

  openDialog(t("room.next.title"), content, boundTo(session));
}

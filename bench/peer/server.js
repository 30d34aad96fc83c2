// A four-player dice race on boardgame.io, with a state of Groove's size and far fewer rules.
// Usage: node server.js PORT [FOLDER]. With a folder, it stores matches there.

import { argv } from "node:process";

import core from "boardgame.io/dist/cjs/core.js";
import boardgame from "boardgame.io/dist/cjs/server.js";

/** @typedef {{pawns: Record<string, string>, frozen: string[], die: number}} Race */
/** @typedef {{G: Race, ctx: any, random: any, events: any}} Turn */

const COLOURS = ["green", "red", "yellow", "blue"];
const SPOTS = [..."defghi"].flatMap((file) => [...Array(12).keys()].map((r) => `${file}${r + 1}`));
const PAWNS = COLOURS.flatMap((colour) => [1, 2, 3, 4].map((number) => `${colour}${number}`));

const race = {
  name: "race",
  disableUndo: true,
  /** @returns {Race} */
  setup: () => ({
    pawns: Object.fromEntries(PAWNS.map((pawn, index) => [pawn, SPOTS[index]])),
    frozen: [],
    die: 0,
  }),
  moves: {
    /** @param {Turn} turn */
    roll({ G, random }) {
      if (G.die) return core.INVALID_MOVE;
      G.die = random.D6();
    },
    /** @param {Turn} turn @param {number} number */
    move({ G, ctx, events }, number) {
      const pawn = `${COLOURS[ctx.currentPlayer]}${number}`;
      if (!G.die || !(pawn in G.pawns)) return core.INVALID_MOVE;
      G.pawns[pawn] = SPOTS[(SPOTS.indexOf(G.pawns[pawn]) + G.die) % SPOTS.length];
      G.die = 0;
      events.endTurn();
    },
  },
};

const [port, dir] = argv.slice(2);
const db = dir ? new boardgame.FlatFile({ dir }) : undefined;
const server = boardgame.Server({ games: [race], db, origins: false });
// `run` hands its port to `listen`, which also takes a host in this form.
await server.run({ port: { port: Number(port), host: "127.0.0.1" } });

// What the check of the dice found, and the rolls beside what chance would give.

import { h, icon, language, muted, plainList, t, token } from "#platform";
import { die } from "#games/die.js";
import { nameOf, seats } from "./players.js";
import { facesOf } from "./verify-dice.js";

/** @import { Wire } from "#games/types.js" */
/** @import { Finding, Frame } from "./types.js" */

const FACES = [1, 2, 3, 4, 5, 6];
const ICONS = { sound: "check", wrong: "close", unknown: "info" };

/** @param {number} number */
const decimal = (number) =>
  number.toLocaleString(language, { maximumFractionDigits: 1 });

/** @param {Finding[]} findings */
export function conclusion(findings) {
  if (findings.some(({ result }) => result === "wrong")) return "altered";
  if (findings.some(({ code }) => code === "unseen")) return "consistent";
  return findings.every(({ result }) => result === "sound") ? "honest" : "witnessed";
}

/** @param {Finding[]} findings */
export function verdict(findings) {
  const word = conclusion(findings);
  return h("span", { class: ["verdict", word] }, t(`replay.verdict.${word}`));
}

/** @param {Finding[]} findings */
export const checks = (findings) =>
  plainList(
    findings.map(({ code, result, values }) =>
      h("li", { class: result }, icon(ICONS[result]), t(`replay.check.${code}`, values)),
    ),
    "checks",
  );

/** @param {Wire} record It may be damaged. */
export const seal = (record) =>
  h(
    "details",
    h("summary", t("replay.dice.seal")),
    h("p", { class: "seal" }, String(record?.fair?.commitment ?? "")),
  );

/**
 * The counts of one face that so many fair dice give at least 19 times in 20.
 * @param {number} rolls
 */
export function usualRange(rolls) {
  // The binomial law, in logarithms since (5/6)^rolls underflows in a very long game.
  let [logChance, below, low] = [rolls * Math.log(5 / 6), 0, 0];
  for (let count = 0; count < rolls; count++) {
    below += Math.exp(logChance);
    if (below <= 0.025) low = count + 1;
    if (below >= 0.975) return [low, count];
    logChance += Math.log((rolls - count) / (count + 1) / 5);
  }
  return [low, rolls];
}

/** @param {Frame[]} frames @param {string} seat */
function average(frames, seat) {
  const own = frames.filter((frame) => frame.seat === seat).flatMap(facesOf);
  const mean = decimal(own.reduce((a, b) => a + b, 0) / own.length);
  const text = t("replay.rolls.mean", { name: nameOf(seat), n: own.length, mean });
  return own.length > 0 && h("li", token(seat), " ", text);
}

/** @param {Frame[]} frames */
export function rolls(frames) {
  const all = frames.flatMap(facesOf);
  if (!all.length) return h("p", t("replay.rolls.none"));
  const counts = FACES.map((face) => all.filter((other) => other === face).length);
  const [low, high] = usualRange(all.length);
  const top = Math.max(high * 1.2, ...counts);
  const height = (/** @type {number} */ count) => `${(count / top) * 100}%`;
  const bar = (/** @type {number} */ face) => {
    const n = counts[face - 1];
    return h(
      "li",
      h("span", { class: "column" }, h("i", { style: { height: height(n) } })),
      die(face, "idle"),
      h("b", { "aria-hidden": true }, n),
      h("span", { class: "unseen" }, t("replay.rolls.face", { face, n })),
    );
  };
  const style = { "--low": height(low), "--high": height(high), "--even": height(all.length / 6) };
  return [
    h("h3", t("replay.rolls.title", { n: all.length })),
    h("ol", { class: "plain faces", style }, FACES.map(bar)),
    muted(t("replay.rolls.chance", { even: decimal(all.length / 6), low, high })),
    plainList(seats.map((seat) => average(frames, seat))),
  ];
}

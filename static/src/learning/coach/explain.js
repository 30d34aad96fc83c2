// The coach's comparison of two moves, in words.

import { h, hasText, listOf, t } from "#platform";
import { numberOf, ownerOf } from "#games/scene.js";

/** @import { NameOf, Wire } from "#games/types.js" */
/** @import { Comparison, Fact } from "./types.js" */
/** @typedef {{nameOf: NameOf, worse: "played" | "other"}} Voice What the seats and the worse move are called. */

/** A whole move, such as "pawn 2 to f7". @param {Wire[]} line */
function tellLine(line) {
  const parts = line.map(({ type, pawn, piece, to, dice, discard }, index) => {
    if (piece && to && piece === line[index - 1]?.piece && line[index - 1].to)
      return t("coach.do.then", { to });
    const n = dice ?? discard?.length ?? Number(numberOf(pawn ?? piece ?? ""));
    const kind = piece && to ? "piece" : to === "rescue" ? "rescue" : type;
    return t(kind === "pass" && n ? "coach.do.discard" : `coach.do.${kind}`, { n, to });
  });
  return parts.join(", ");
}

/** @param {string} [spot] */
const where = (spot) => t(spot === "rescue" ? "coach.where.rescue" : "coach.where.spot", { spot });

/**
 * Each sentence is about the move whose number is the greater.
 * @param {Fact} fact @param {Voice} voice @param {Fact} [before]
 */
function tellFact(fact, { nameOf, worse }, before) {
  const { code, played, better, piece, at, instead, still, by = [] } = fact;
  const [high, low] = better > played ? ["better", worse] : [worse, "better"];
  const [most, least] = [Math.max(played, better), Math.min(played, better)];
  const key = `coach.fact.${code}`;
  if (hasText(`${key}.odds`)) {
    const names = listOf(by.map(nameOf), "disjunction");
    const after = t(`coach.after.${high}`);
    const otherwise = instead ? t("coach.after.on", { spot: instead }) : t(`coach.after.${low}`);
    return [
      t(`${key}.odds`, { after, n: most, at, names, piece: piece && numberOf(piece) }),
      t(least ? "coach.odds.fewer" : "coach.odds.none", { after: otherwise, n: least }),
      ...(still ? [t(`coach.odds.still.${code}`, { n: still })] : []),
    ].join(" ");
  }
  const forms = [high === worse && `${key}.less`, !least && `${key}.only`];
  const form = forms.find((each) => each && hasText(each)) || key;
  const same = before && !hasText(`coach.fact.${before.code}.odds`) && before.better > before.played === better > played;
  const named = piece && { piece: numberOf(piece), name: nameOf(ownerOf(piece)), here: where(at), there: where(instead) };
  return t(form, { move: t(`coach.move.${same ? "same" : high}`), n: most - least, ...named });
}

/** Why the better move is better. @param {Comparison} comparison @param {Voice} voice */
export const why = ({ facts }, voice) => facts.map((fact, index) => tellFact(fact, voice, facts[index - 1])).join(" ");

/** Both moves in words, each beside the kind of line that draws it. @param {Comparison} comparison @param {Voice["worse"]} worse */
export function legend({ lines, marks }, worse) {
  const item = (/** @type {string} */ kind, /** @type {Wire[]} */ line = []) =>
    h("li", { "data-kind": kind }, t(`coach.legend.${kind === "played" ? worse : kind}`, { move: tellLine(line) }), " ");
  return h(
    "ul",
    { class: "plain lines" },
    item("better", lines.better),
    lines.played && item("played", lines.played),
    marks.some(({ kind }) => kind === "threat") && item("threat"),
  );
}

// An alliance's terms in words, for those who look on.

import { t } from "#platform";

/** @import { NameOf } from "./types.js" */

/** @param {{rounds?: number, strikes?: Record<string, string>}} terms @param {NameOf} nameOf */
export const termsText = ({ rounds, strikes = {} }, nameOf) =>
  [
    rounds ? t("terms.rounds", { n: rounds }) : t("terms.open"),
    ...Object.entries(strikes).map(([seat, target]) =>
      t("terms.strike", { name: nameOf(seat), other: nameOf(target) }),
    ),
  ].join(" ");

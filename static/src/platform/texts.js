// The reader's language. A page loads only the sections of the catalogue that it needs.

import { codeOf } from "./api.js";
import { language, loadJson } from "./page.js";

/** @type {Record<string, string | string[]>} */
const texts = {};
/** The plural form of each number up to 199, after which gettext's rules repeat. */
let plurals = "";

/** @param {string[]} sections */
export async function loadTexts(...sections) {
  const files = sections.map((section) => loadJson(`texts/${language}/${section}.json`));
  for (const section of await Promise.all(files)) {
    plurals = section.plurals;
    Object.assign(texts, section.texts);
  }
}

/** @param {string} key */
export const hasText = (key) => key in texts;

/**
 * The text of `key`, filled in. The value `n` picks the plural form.
 * @param {string} key @param {Record<string, any>} [values]
 */
export function t(key, values = {}) {
  let text = texts[key];
  if (text === undefined) {
    console.error(`No text for ${key}`);
    return key;
  }
  if (typeof text !== "string") {
    const n = values.n < 200 ? values.n : 100 + (values.n % 100);
    text = text[Number(plurals[n])] ?? text[text.length - 1];
  }
  return text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/** "a, b and c", or "a or b". @param {string[]} items @param {Intl.ListFormatType} [type] */
export const listOf = (items, type) => new Intl.ListFormat(language, { type }).format(items);

/** Those that there are, in one line. @param {unknown[]} parts */
export const joined = (parts, between = " ") => parts.filter(Boolean).join(between);

/** @param {number} share from 0 to 1 */
export const percent = (share) => share.toLocaleString(language, { style: "percent" });

/** @param {string} seat */
export const seatName = (seat) => t(`ui.seat.${seat}`);

/** @param {string} game */
export const gameName = (game) => t(`ui.game.${game}`);

/** A refusal's code in a player's words. @param {string} code */
export const errorText = (code) => t(hasText(`error.${code}`) ? `error.${code}` : "error.unknown");

/** @param {unknown} error What a request threw. */
export const refusalText = (error) => errorText(codeOf(error));

const PILE_OF_ACCENTS = /(\p{M}{5})\p{M}+/gu;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufefc]/;

/**
 * A person's name, fit to stand in a sentence, and told apart from a namesake's.
 * @param {{name?: string, tag?: number, erased?: boolean, bot?: string, temper?: string, program?: boolean}} person
 * @param {string} [seat] A bot that has no name goes by its colour.
 */
export function personName({ name, tag, erased, bot, temper, program }, seat) {
  if (temper) return t("ui.bot_named", { name });
  if (bot && seat) return t("ui.bot_name", { colour: seatName(seat) });
  if (erased || !name) return t("ui.erased");
  const clipped = name.replace(PILE_OF_ACCENTS, "$1");
  const isolated = RIGHT_TO_LEFT.test(name) ? `\u2068${clipped}\u2069` : clipped;
  const told = tag ? `${isolated} (${tag})` : isolated;
  return program ? t("ui.program", { name: told }) : told;
}

/** "4:05", or "2:04:05". @param {number} seconds */
export const clockText = (seconds) =>
  `${Math.floor(seconds / 3600)}:${new Date(seconds * 1000).toISOString().slice(14, 19)}`.replace(/^0:0?/, "");

/** "30 seconds", "2 days". @param {number} seconds @param {"long" | "narrow"} [unitDisplay] */
export function duration(seconds, unitDisplay = "long") {
  /** @type {[string, number][]} */
  const units = [
    ["day", 86400],
    ["hour", 3600],
    ["minute", 60],
  ];
  const [unit, size] = units.find(([, size]) => seconds >= size) ?? ["second", 1];
  const options = {
    style: /** @type {const} */ ("unit"),
    unit,
    unitDisplay,
    maximumFractionDigits: 1,
  };
  return (seconds / size).toLocaleString(language, options);
}

// What this browser remembers. Where storage is refused or full, it lasts as long as the page.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function recall(key, fallback) {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key));
  try {
    return JSON.parse(localStorage.getItem(`tablee.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** Anything else that is found there counts as empty. @param {string} key @returns {string[]} */
export function recallList(key) {
  const kept = recall(key, /** @type {unknown} */ ([]));
  return Array.isArray(kept) ? kept : [];
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`tablee.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** @param {string} key */
export function forget(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(`tablee.${key}`);
  } catch {
    // Then nothing was stored there.
  }
}

export function forgetAll() {
  unsaved.clear();
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith("tablee.")) localStorage.removeItem(key);
  } catch {
    // Then nothing was stored there.
  }
}

/** @param {unknown} one @param {unknown} other */
export const sameJson = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** In any order. @param {object} one @param {object} other */
export const sameFields = (one, other) =>
  sameJson(Object.entries(one).sort(), Object.entries(other).sort());

const DEFAULTS = { sound: true, helps: true, tips: true, place: true, notify: false, push: false };

/** One of the switches of the settings. @param {keyof typeof DEFAULTS} name */
export const prefers = (name) => recall(name, DEFAULTS[name]);

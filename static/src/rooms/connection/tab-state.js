// What the tab's history entry holds. It outlives a reload even where all storage is blocked.

/**
 * @typedef {object} TabState
 * @property {{person: string, token: string}[]} [keys] The people whom no cookie stands for.
 * @property {boolean} [chat] This entry is the open chat, so that Back closes it.
 */

/** @returns {TabState} */
export const tabState = () => history.state ?? {};

/** @param {TabState} changes */
export const keepInTab = (changes) => history.replaceState({ ...tabState(), ...changes }, "");
